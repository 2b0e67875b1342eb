package convert

import (
	"bytes"
	"fmt"
	"io"
	"math/big"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/jsontoken"
	"github.com/taut/taut/internal/token/walk"
)

// A jsonTarget writes each value compactly on a line of its own.
type jsonTarget struct {
	line    []byte
	lossy   bool
	changes []Change

	openTags []int // the depth of each tag whose stand-in is yet to be closed
	afterTag bool  // the next value is the content of the last

	// Of the outermost key that is being written. A key inside it gets no quotes of
	// its own, as each level would double the backslashes.
	inKey              bool
	keyStart, keyDepth int
	keyOffset          int64
}

func (j *jsonTarget) token(t *walk.Token) *fault.Fault {
	switch {
	case t.Kind == head.Ext:
		return j.refuse(t, cannotHold(walk.JSON, "the extension %d", t.Ext))
	case t.Kind == head.Simple:
		return j.refuse(t, cannotHold(walk.JSON, "the simple value %d", t.Arg))
	case t.Kind == head.String && !utf8.Valid(t.Data):
		return j.refuse(t, notUnicode(walk.JSON, t.Data))
	case (t.Kind == head.Float32 || t.Kind == head.Float64) && !jsontoken.Finite(t.Float()):
		return j.refuse(t, cannotHold(walk.JSON, "%v", t.Float()))
	case t.Role == walk.Key && !endsValue(t) && !j.lossy:
		return needsLoss(cannotHold(walk.JSON, "a key that is %s", t.Kind))
	case t.Kind == head.Break:
		j.line = append(j.line, brackets(t.Closes)[1])
		j.end(t)
		return nil
	}

	j.begin(t)
	switch t.Kind {
	case head.Array, head.Map:
		j.line = append(j.line, brackets(t.Kind)[0])
		return nil
	case head.Undefined:
		j.note(t, changedUndefined)
		fallthrough
	case head.Nil:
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
		start := len(j.line)
		if j.line = jsontoken.AppendFloat64(j.line, t.Float()); !bytes.ContainsAny(j.line[start:], ".e") {
			j.line = append(j.line, ".0"...)
		}
	case walk.Numeral:
		j.line = append(j.line, t.Data...)
	case head.String:
		if j.text(t.Data); j.lossy && t.WasMended() {
			j.note(t, changedText)
		}
	case head.Bytes:
		j.note(t, changedBytes)
		j.line = jsontoken.AppendBytes(j.line, t.Data)
	}
	j.end(t)
	return nil
}

func (j *jsonTarget) text(text []byte) {
	j.line = escapeControls(jsontoken.AppendText(j.line, text, false), len(j.line))
}

func brackets(container head.Kind) string {
	if container == head.Map {
		return "{}"
	}
	return "[]"
}

// begin writes what stands before the value that starts with t.
func (j *jsonTarget) begin(t *walk.Token) {
	switch {
	case j.afterTag:
		j.afterTag = false
		return
	case t.Role == walk.Value:
		j.line = append(j.line, ':')
	case t.Index > 0:
		j.line = append(j.line, ',')
	}
	if t.Role == walk.Key && !j.inKey {
		j.inKey, j.keyStart, j.keyDepth, j.keyOffset = true, len(j.line), t.Depth, t.Offset
	}
}

// end follows a value, and is given a token at its depth. It closes the value's
// tags, and makes a string of it if it is a key.
func (j *jsonTarget) end(t *walk.Token) {
	for n := len(j.openTags); n > 0 && j.openTags[n-1] == t.Depth; n-- {
		j.line, j.openTags = append(j.line, '}'), j.openTags[:n-1]
	}
	if !j.inKey || t.Depth != j.keyDepth {
		return
	}
	if j.inKey = false; j.line[j.keyStart] != '"' {
		j.noteAt(j.keyOffset, changedKey)
		key := bytes.Clone(j.line[j.keyStart:])
		j.line = jsontoken.AppendText(j.line[:j.keyStart], key, false)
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
	text, err := v.MarshalJSON()
	if err != nil {
		return cannotHold(walk.JSON, "the time %v, which RFC 3339 has no text for", v)
	}
	j.note(t, changedTime)
	j.value(t, text)
	return nil
}

func (j *jsonTarget) bignum(t *walk.Token, v *big.Int) *fault.Fault {
	j.value(t, v.Append(nil, 10))
	return nil
}

func (j *jsonTarget) fraction(t *walk.Token, number []byte) *fault.Fault {
	j.value(t, number)
	return nil
}

func (j *jsonTarget) value(t *walk.Token, text []byte) {
	j.begin(t)
	j.line = append(j.line, text...)
	j.end(t)
}

func (j *jsonTarget) finish(out io.Writer) error {
	j.line = append(j.line, '\n')
	_, err := out.Write(j.line)
	j.line = j.line[:0]
	return err
}
