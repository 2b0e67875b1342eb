package convert

import (
	"bytes"
	"fmt"
	"io"
	"math/big"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/jsontoken"
	"github.com/taut/taut/internal/token/walk"
)

// A jsonTarget writes each value compactly on a line of its own.
type jsonTarget struct{ line []byte }

func (j *jsonTarget) token(t *walk.Token) *fault.Fault {
	if t.Kind == head.Break {
		j.line = append(j.line, brackets(t.Closes)[1])
		return nil
	}
	start := j.separate(t)
	switch t.Kind {
	case head.Array, head.Map:
		if t.Role == walk.Key {
			return cannotHold(walk.JSON, "a key that is %s", t.Kind)
		}
		j.line = append(j.line, brackets(t.Kind)[0])
	case head.Nil, head.Undefined:
		j.line = jsontoken.AppendNull(j.line)
	case head.Bool:
		j.line = jsontoken.AppendBool(j.line, t.Arg != 0)
	case head.Uint:
		j.line = jsontoken.AppendUint(j.line, t.Arg)
	case head.Negative:
		j.line = append(j.line, t.NumberText()...)
	case head.Float32, head.Float64:
		// A narrow float is widened, and not printed by its own shortest digits:
		// CBOR narrows every float that it can, so those would be another number.
		if !jsontoken.Finite(t.Float()) {
			return cannotHold(walk.JSON, "%v", t.Float())
		}
		if j.line = jsontoken.AppendFloat64(j.line, t.Float()); !bytes.ContainsAny(j.line[start:], ".e") {
			j.line = append(j.line, ".0"...)
		}
	case walk.Numeral:
		j.line = append(j.line, t.Data...)
	case head.String:
		if !utf8.Valid(t.Data) {
			return notUnicode(walk.JSON, t.Data)
		}
		j.line = escapeControls(jsontoken.AppendText(j.line, t.Data, false), start)
	case head.Bytes:
		j.line = jsontoken.AppendBytes(j.line, t.Data)
	default:
		return cannotHold(walk.JSON, "the extension %d", t.Ext)
	}
	j.quoteKey(t, start)
	return nil
}

func brackets(container head.Kind) string {
	if container == head.Map {
		return "{}"
	}
	return "[]"
}

// separate writes what stands before t, and returns where t will start.
func (j *jsonTarget) separate(t *walk.Token) int {
	if t.Role == walk.Value {
		j.line = append(j.line, ':')
	} else if t.Index > 0 {
		j.line = append(j.line, ',')
	}
	return len(j.line)
}

// quoteKey makes a string of a key that is a number or a literal.
func (j *jsonTarget) quoteKey(t *walk.Token, start int) {
	if t.Role == walk.Key && j.line[start] != '"' {
		j.line = append(slices.Insert(j.line, start, '"'), '"')
	}
}

// escapeControls escapes the characters in b[start:] that JSON allows, but on
// which a terminal would act.
func escapeControls(b []byte, start int) []byte {
	i := bytes.IndexFunc(b[start:], isControl)
	if i < 0 {
		return b
	}
	rest := string(b[start+i:])
	b = b[:start+i]
	for _, r := range rest {
		if isControl(r) {
			b = fmt.Appendf(b, `\u%04x`, r)
		} else {
			b = utf8.AppendRune(b, r)
		}
	}
	return b
}

func isControl(r rune) bool {
	return r >= unicode.MaxASCII && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

func (j *jsonTarget) time(t *walk.Token, v time.Time) *fault.Fault {
	if _, offset := v.Zone(); offset%60 != 0 { // RFC 3339 would drop the seconds
		v = v.UTC()
	}
	j.separate(t)
	line, err := v.AppendText(append(j.line, '"'))
	if err != nil {
		return cannotHold(walk.JSON, "the time %v, which RFC 3339 has no text for", v)
	}
	j.line = append(line, '"')
	return nil
}

func (j *jsonTarget) bignum(t *walk.Token, v *big.Int) *fault.Fault {
	start := j.separate(t)
	j.line = v.Append(j.line, 10)
	j.quoteKey(t, start)
	return nil
}

func (j *jsonTarget) finish(out io.Writer) error {
	j.line = append(j.line, '\n')
	_, err := out.Write(j.line)
	j.line = j.line[:0]
	return err
}
