package counted

import (
	"encoding"
	"slices"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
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
	if form != model.OwnHook {
		return d.standardHook(form, v)
	}
	start := d.Pos
	raw, f := d.Raw()
	if f != nil {
		return false, f
	}
	// A copy for each hook would cost depth times size in a recursive type.
	if err := d.format.Unmarshal(v, slices.Clip(raw)); err != nil {
		return false, fault.Wrap(err, start)
	}
	return false, nil
}
