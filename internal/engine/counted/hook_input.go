package counted

import (
	"encoding"
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// standardHook is Hook for the methods of package encoding. Another program may
// have written a type in another form than taut does, so what arrives decides
// which method is called.
func (d *Decoder) standardHook(form model.Form, v any) (isNil bool, f *fault.Fault) {
	text, _ := v.(encoding.TextUnmarshaler)
	var binary encoding.BinaryUnmarshaler
	if form != model.TextHook {
		binary = v.(encoding.BinaryUnmarshaler)
	}

	var t head.Token
	var second []byte
	start, mayBeBytes := d.Pos, d.Syntax.TextMayBeBytes && !d.Strict && !d.exact && d.AtString()
	switch {
	case form == model.ExtHook:
		f = d.ExtensionOf(d.format.ExtNumber(v), &t)
	case text == nil:
		f = d.Binary(&t)
	default:
		if d.SkipSelfDescribed(); d.AtInteger() {
			// So libraries that keep text hooks for JSON write an enumeration.
			if enum := reflect.ValueOf(v).Elem(); enum.CanInt() {
				return false, d.ReadInt(memory.In(v), enum.Type().Size())
			} else if enum.CanUint() {
				return false, d.ReadUint(memory.In(v), enum.Type().Size())
			}
		}
		second, f = d.Spell(&t, binary != nil)
	}
	if f != nil || t.IsNil() {
		return t.IsNil(), f
	}

	data := t.Lend()
	var err error
	if text == nil || binary != nil && t.Kind != head.String {
		err = binary.UnmarshalBinary(data)
	} else if err = text.UnmarshalText(data); err != nil {
		if second != nil && text.UnmarshalText(second) == nil || binary != nil && mayBeBytes && binary.UnmarshalBinary(data) == nil {
			return false, nil
		}
	}
	if err != nil && (len(data) > 0 || !restoreZero(v, t.Kind == head.String)) {
		return false, fault.Wrap(err, start)
	}
	return false, nil
}

// restoreZero serves a type that writes no bytes when it is unset, and then refuses
// to read them. If the zero value of *v is written so, it makes *v that.
func restoreZero(v any, isText bool) (done bool) {
	defer func() { _ = recover() }() // not every method works on the zero value
	target := reflect.ValueOf(v).Elem()
	zero := reflect.New(target.Type()).Interface()

	var data []byte
	var err error
	if m, ok := zero.(encoding.BinaryMarshaler); ok && !isText {
		data, err = m.MarshalBinary()
	} else if m, isTextHook := zero.(encoding.TextMarshaler); isTextHook && isText && !ok {
		data, err = m.MarshalText()
	} else {
		return false
	}
	if done = err == nil && len(data) == 0; done {
		target.SetZero()
	}
	return done
}
