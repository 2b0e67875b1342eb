package delimited

import (
	"encoding"
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// Version 2 takes any map key that it would write as a string or a number: a float
// too, and what a pointer or an interface leads to.

// keyName returns the name of the key v.
func (s *sorting) keyName(v reflect.Value) (string, *ValueFault) {
	t, addressable := v.Type(), false
	if v.Kind() == reflect.Pointer && v.IsNil() && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return "", nil
	}
	for hops := 0; hops < options.DefaultMaxDepth && (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && !v.IsNil(); hops++ {
		v, addressable = v.Elem(), v.Kind() == reflect.Pointer
	}

	receiver := v
	if addressable {
		receiver = v.Addr()
	}
	switch held := schema.Of(v.Type()); {
	case v.Kind() == reflect.String:
		return v.String(), nil
	case appendsText(held, addressable):
		text, err := receiver.Interface().(encoding.TextAppender).AppendText(nil)
		if err != nil {
			return "", hookFailed(v.Type(), "AppendText", err)
		}
		return string(text), nil
	case model.Has(held, reflect.TypeFor[encoding.TextMarshaler](), addressable):
		return KeyText(v.Type(), receiver.Interface().(encoding.TextMarshaler))
	case v.CanInt():
		return s.Int(v.Int()), nil
	case v.CanUint():
		return s.Uint(v.Uint()), nil
	case v.CanFloat() && !jsontoken.Finite(v.Float()):
		return "", notFinite(v.Interface())
	case v.Kind() == reflect.Float32:
		return s.spelled(jsontoken.AppendFloat32(s.digits, float32(v.Float()))), nil
	case v.Kind() == reflect.Float64:
		return s.spelled(jsontoken.AppendFloat64(s.digits, v.Float())), nil
	}
	return "", newValueFault(jsontoken.UnsupportedType, t, fault.Unsupported("a map key that is a %s, or nil, makes no name", v.Type()))
}

// namedKey stores the name text, which starts at this offset, as a key of p's type,
// and reports success.
func (d *Decoder) namedKey(p *engine.Plan, ptr memory.Pointer, text []byte, start int) bool {
	if p, ptr = p.Pointee(ptr, &d.pool); !d.spend(0) {
		return false
	}
	kind := model.FormOfKind(p.Type.Kind())
	switch hook, hasHook := p.Receiver(ptr).(encoding.TextUnmarshaler); {
	case hasHook:
		d.Called(start, hook.UnmarshalText(text))
	case kind == model.String:
		*ptr.Text() = d.Keep(text)
	case p.IsAny:
		*ptr.Any() = d.Keep(text)
	case kind.IsNumeric():
		n := d.KeyNumeral(block.Borrow(text), start)
		return storeNumeral(&n, kind, p.Size, ptr)
	default:
		d.Refuse(fault.ErrUnsupportedType, start, "a key cannot be read into a %s", p.Type)
		return false
	}
	return !d.Stopped()
}
