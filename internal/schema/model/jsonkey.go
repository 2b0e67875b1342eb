package model

import (
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// keyForms gives encoding/json's rules for map keys of the type t, which differ
// by direction. It refuses only a type that serves in neither.
func (d *Dialect) keyForms(t schema.Type) (encode, decode Form, refusal *fault.Fault) {
	if form := formOfKind[t.Kind()]; form == String || form.IsInteger() {
		encode, decode = form, form
	}
	writesText := t.Receiver(textMarshaler) == schema.ValueReceiver
	if encode != String && writesText {
		encode = TextHook
	}
	if has(t, textUnmarshaler, true) {
		decode = d.hook(t, d.Unmarshaler, nil, textUnmarshaler, true)
	}
	if encode == Unsupported && decode == Unsupported {
		refusal = fault.Unsupported("a map key of the type %s is not a string or an integer, and has no MarshalText", t)
	}
	return encode, decode, refusal
}
