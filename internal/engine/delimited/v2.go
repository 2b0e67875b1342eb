package delimited

import (
	"bytes"
	"encoding"
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// From Go 1.27, encoding/json stands on encoding/json/v2, and that changes some of
// its rules. The files named v2 hold those changes.

// DialectV2 returns the data model of that encoding/json. Unless [JSONv2] holds, it
// lacks MarshalJSONTo and UnmarshalJSONFrom, whose arguments do not exist.
func DialectV2() model.Dialect {
	d := Go126
	d.JSONv2, d.Rules = true, codingV2
	return d
}

func codingV2(d *model.Dialect, t schema.Type, addressable bool) model.Coding {
	c := d.Standard(t, addressable)
	if c.Encode.IsNative() {
		return c
	}
	if c.Encode != model.OwnHook && appendsText(t, addressable) {
		c = c.Wrap(&Coder{Append: appendText}, true, false)
		c.CodesItself = true
	}
	return withStreamHooks(c, t, addressable)
}

// appendsText reports whether AppendText writes a t. A type that cannot read text
// may have that method for its logs, and is written as before, so that it reads back.
func appendsText(t schema.Type, addressable bool) bool {
	return model.Has(t, reflect.TypeFor[encoding.TextAppender](), addressable) &&
		model.Has(t, reflect.TypeFor[encoding.TextUnmarshaler](), true)
}

// appendText has the text put at the end of b, writes the string after it, and then
// moves that down.
func appendText(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault) {
	start := len(b)
	text, err := p.Receiver(ptr).(encoding.TextAppender).AppendText(b[start:])
	if err != nil {
		return b, hookFailed(p.Type, "AppendText", err)
	}
	b = append(b, text...)
	b, f := e.string(b, block.Borrow(b[start:]))
	return append(b[:start], b[start+len(text):]...), f
}

// followsV2 reports whether this call follows the newer rules.
func (d *Decoder) followsV2() bool { return JSONv2 && d.planner.Dialect.JSONv2 }

func (e *encoder) followsV2() bool { return JSONv2 && e.planner().Dialect.JSONv2 }

// escapeLineSeparators escapes U+2028 and U+2029, as version 2 does in what a hook gives
// even when it leaves HTML alone.
func escapeLineSeparators(raw []byte) []byte {
	if !bytes.Contains(raw, []byte("\xe2\x80")) {
		return raw
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(raw, []byte("\u2028"), []byte(`\u2028`)), []byte("\u2029"), []byte(`\u2029`))
}

// quotedV2 reads the value of a member with the option "string", where version 2
// differs from version 1, and reports whether it did.
func (d *Decoder) quotedV2(p *engine.Plan, ptr memory.Pointer) bool {
	form := pointee(p).Decode
	if form.IsHook() || form == model.Custom { // which is written with no quotes added
		d.value(p, ptr)
		return true
	}
	if d.Peek() != '"' || !form.IsNumeric() && form != model.Number {
		return false
	}
	start := d.Pos()
	text, ok := d.Text()
	switch {
	case !ok:
	case string(text) == "null" && p.Decode == model.Pointer:
		ptr.SetNil()
	case form == model.Number && !jsontoken.IsNumber(block.Borrow(text)):
		d.Refuse(fault.ErrMismatch, start, "found %.60q, want a number inside a string", text)
	case form == model.Number:
		if _, ptr = p.Pointee(ptr, &d.pool); d.spend(0) {
			*ptr.Text() = d.Keep(text)
		}
	case string(text) != "null": // all that strconv takes, such as "+1" and "NaN"
		if p, ptr = p.Pointee(ptr, &d.pool); d.spend(0) {
			n := d.KeyNumeral(block.Borrow(text), start)
			storeNumeral(&n, p.Decode, p.Size, ptr)
		}
	}
	return true
}
