package counted

import (
	"encoding"
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// hook appends what the method of v that form names gives.
func (e *encoder) hook(b []byte, form model.Form, v any) ([]byte, *fault.Fault) {
	var data []byte
	var err error
	switch form {
	case model.OwnHook:
		data, err = e.format.Marshal(v)
	case model.TextHook:
		data, err = v.(encoding.TextMarshaler).MarshalText()
	default:
		data, err = v.(encoding.BinaryMarshaler).MarshalBinary()
	}
	switch {
	case err != nil:
		return b, fault.Wrap(err, fault.NoOffset)
	case form == model.OwnHook:
		return e.syntax.AppendRaw(b, data, e.depth, e.strict)
	case form == model.TextHook:
		return e.text(b, block.Borrow(data))
	case form == model.ExtHook:
		return e.syntax.AppendExt(b, e.format.ExtNumber(v), data), nil
	}
	return e.syntax.AppendBytes(b, data), nil
}

// Hook reads one value and gives it to the method of v that form names. Only
// the format's own hook is called for nil.
func (d *Decoder) Hook(form model.Form, v any) (isNil bool, f *fault.Fault) {
	var t head.Token
	start := d.Pos
	switch form {
	case model.OwnHook:
		t.Data, f = d.Raw()
	case model.ExtHook:
		f = d.ExtensionOf(d.format.ExtNumber(v), &t)
	default:
		if form == model.TextHook && d.AtInteger() {
			// So libraries that keep text hooks for JSON write an enumeration.
			if enum := reflect.ValueOf(v).Elem(); enum.CanInt() {
				return false, d.ReadInt(memory.In(v), enum.Type().Size())
			} else if enum.CanUint() {
				return false, d.ReadUint(memory.In(v), enum.Type().Size())
			}
		}
		f = d.Text(&t)
	}
	if f != nil || t.IsNil() {
		return t.IsNil(), f
	}

	// A copy for each hook would cost depth times size in a recursive type.
	data := t.Lend()
	var err error
	switch form {
	case model.OwnHook:
		err = d.format.Unmarshal(v, data)
	case model.TextHook:
		err = v.(encoding.TextUnmarshaler).UnmarshalText(data)
	default:
		err = v.(encoding.BinaryUnmarshaler).UnmarshalBinary(data)
	}
	if err != nil {
		return false, fault.Wrap(err, start)
	}
	return false, nil
}
