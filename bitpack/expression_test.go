package bitpack_test

import (
	"errors"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

// plainArithmetic is what Go reads as a tag does: ! and octal are left out, and
// shifts are small.
var (
	plainArithmetic = regexp.MustCompile(`^[AB0-9()+*/%&|<>-]+$`)
	readsOtherwise  = regexp.MustCompile(`\b0\d|<-|--|\+\+|&&|\|\||//|/\*`)
)

// FuzzExpression gives any text to the parser. What both it and Go take must have
// the value that Go's constants have.
func FuzzExpression(f *testing.F) {
	for _, text := range []string{
		"A+B*2", "(A+B)*2", "A-B-1", "A<<2|B&3", "A/B", "A%B", "B>>1", "A*A*A", "A+1<<3", "A&B+1", "A==B||!A&2&&B", "'ab'", "^A", "((", "1<<70",
	} {
		f.Add(text, uint8(200), int8(-7))
	}
	f.Fuzz(func(t *testing.T, text string, a uint8, b int8) {
		wire, err := bitpack.Marshal(tagged("8", a, "8", b, "64,equals="+text, int64(0)))
		if _, ok := errors.AsType[*taut.Error](err); err != nil && !ok {
			t.Fatalf("%q: %v", text, err)
		}
		if err != nil || !plainArithmetic.MatchString(text) || readsOtherwise.MatchString(text) {
			return
		}
		source := strings.NewReplacer("A", "("+strconv.Itoa(int(a))+")", "B", "("+strconv.Itoa(int(b))+")").Replace(text)
		want, err := types.Eval(token.NewFileSet(), nil, token.NoPos, source)
		if err != nil || want.Value == nil || want.Value.Kind() != constant.Int {
			return
		}
		var got struct {
			A, B uint8
			X    int64
		}
		if err := bitpack.Unmarshal(wire, &got); err != nil || strconv.FormatInt(got.X, 10) != want.Value.ExactString() {
			t.Errorf("%s is %d, %v; Go says %s", source, got.X, err, want.Value)
		}
	})
}
