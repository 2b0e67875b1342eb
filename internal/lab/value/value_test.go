package value

import (
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestCompareTellsNotesFromLosses(t *testing.T) {
	type row struct{ Tags map[string][]int }
	noon := time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		want, got  any
		note, loss string
	}{
		{want: math.NaN(), got: math.NaN()},
		{want: json.RawMessage(`[1, 2]`), got: json.RawMessage(`[1,2]`)},
		{want: big.NewInt(0), got: new(big.Int).Sub(big.NewInt(5), big.NewInt(5))},
		{want: []int(nil), got: []int{}, note: NilToEmpty},
		{want: map[int]int{}, got: map[int]int(nil), note: EmptyToNil},
		{want: new(0), got: (*int)(nil), note: PointerToNil},
		{want: map[string]any{"a": int64(3)}, got: map[any]any{"a": 3.0}, note: OtherType},
		{want: noon, got: noon.In(time.FixedZone("", 3600)), note: OtherZone},
		{want: new(1), got: (*int)(nil), loss: "is 0, want 1"},
		{want: int64(1<<53 + 1), got: float64(1 << 53), loss: "want 9007199254740993"},
		{want: noon.Add(1), got: noon, loss: "want 2020-01-01T12:00:00.000000001Z"},
		{want: big.NewInt(7), got: new(big.Int), loss: "is 0, want 7"},
		{want: []any{"a"}, got: []any{nil}, loss: "value[0] is nil"},
		{want: json.RawMessage(`[1]`), got: json.RawMessage(`[2]`), loss: "value[1]"},
		{want: row{map[string][]int{"a": {1, 2}}}, got: row{map[string][]int{"a": {1, 3}}}, loss: `value.Tags["a"][1] is 3, want 2`},
		{want: row{map[string][]int{"a": nil}}, got: row{map[string][]int{"b": nil}}, loss: `value.Tags["a"] is missing`},
	} {
		var comparison Comparison
		err := comparison.Compare(reflect.ValueOf(c.want), reflect.ValueOf(c.got))
		if c.loss != "" {
			if err == nil || !strings.Contains(err.Error(), c.loss) {
				t.Errorf("%v against %v: got %v, want %q", c.want, c.got, err, c.loss)
			}
		} else if notes := strings.Join(comparison.Notes, ";"); err != nil || notes != c.note {
			t.Errorf("%v against %v: got %q, %v; want %q", c.want, c.got, notes, err, c.note)
		}
	}
}

func TestCopyCrossesToAMirrorAndBack(t *testing.T) {
	type (
		level int
		base  struct{ ID int }
		tree  struct {
			base
			hidden   bool
			Children map[level][]*tree
		}
		Level int
		Base  struct{ ID int }
		Tree  struct {
			Base
			Children map[Level][]*Tree
		}
	)
	want := tree{base: base{1}, hidden: false, Children: map[level][]*tree{2: {nil, {base: base{3}}}}}
	mirrored := As(reflect.TypeFor[Tree](), reflect.ValueOf(want))
	if got := As(reflect.TypeFor[tree](), mirrored).Interface(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSizeFollowsPointers(t *testing.T) {
	v := []*string{new("abc"), nil}
	word := int(reflect.TypeFor[uintptr]().Size())
	if got, want := Size(reflect.ValueOf(v)), (3+2+2)*word+3; got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}
