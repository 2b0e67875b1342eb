package counted

import (
	"encoding"
	"reflect"
	"time"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/custom"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

var exactCoder = Coder{Read: readExactly}

// ExactCoder is part of [custom.Walker].
func (*Format) ExactCoder(form model.Form) any {
	if form == model.Unsupported || form == model.Pointer {
		return nil
	}
	return &exactCoder
}

// readExactly checks the next value against the form of p.Inner, and then reads it.
func readExactly(d *Decoder, outer *engine.Plan, ptr memory.Pointer) *fault.Fault {
	p, start := outer.Inner, d.Pos
	if p.Tagged {
		if f := d.ExpectTag(d.format.TagNumber(p.Receiver(ptr))); f != nil {
			return f
		}
		p = p.Content
	}
	switch kind := d.PeekKind(); {
	case kind == head.Invalid: // which reading explains
	case kind == head.Nil && (custom.CanBeNil(p.Type) || d.writesNil(p)):
		return d.value(p, ptr)
	case kind == head.Nil:
		return cannotBeNil(start, p)
	case !takesExactly(p, kind):
		return fault.New(fault.ErrMismatch, start, "found %s, which Exact does not read into a %s", kind, p.Type)
	}

	switch p.Decode {
	case model.ByteArray:
		return d.exactBytes(memory.Slice[byte](ptr, p.Len))
	case model.Array:
		return d.exactArray(p, ptr)
	case model.Struct, model.OpenStruct:
		if p.Positional {
			return d.exactPositional(p, ptr)
		}
		return d.openStruct(p, ptr)
	case model.Raw, model.OwnHook, model.Custom:
		if f := d.checkKeys(); f != nil {
			return f
		}
	}
	return d.value(p, ptr)
}

var textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()

// takesExactly reports whether kind, as PeekKind gives it, is that of p.
func takesExactly(p *engine.Plan, kind head.Kind) bool {
	switch form := p.Decode; form {
	case model.Bool:
		return kind == head.Bool
	case model.Float32, model.Float64:
		return kind == head.Float64 || kind == head.Uint
	case model.String, model.TextHook:
		return kind == head.String
	case model.Number:
		return kind == head.String || kind == head.Float64 || kind == head.Uint
	case model.Bytes, model.ByteArray:
		return kind == head.Bytes
	case model.BinaryHook:
		return kind == head.Bytes || kind == head.String && reflect.PointerTo(p.Type).Implements(textUnmarshaler)
	case model.Array, model.Slice:
		return kind == head.Array
	case model.Map, model.Struct, model.OpenStruct:
		return kind == head.Map && !p.Positional || kind == head.Array && p.Positional
	case model.Time:
		return kind == head.Time || kind == head.Ext // another library's time may be an extension
	case model.ExtHook:
		return kind == head.Ext || kind == head.Time
	default: // the others take any value, or check its kind themselves
		return kind == head.Uint || !form.IsInteger() && form != model.BigInt
	}
}

// writesNil reports whether a value of p's type, which cannot be nil, may be written
// as nil. Only a hook itself knows that, so it is left to decide.
func (d *Decoder) writesNil(p *engine.Plan) bool {
	if p.Decode == model.Time {
		var room [16]byte
		zero, _ := d.Syntax.AppendTime(room[:0], time.Time{})
		return len(zero) == 1 && zero[0] == d.Syntax.Nil
	}
	return p.Decode == model.OwnHook || p.Decode == model.Custom || p.Decode == model.Simple
}

func cannotBeNil(start int, p *engine.Plan) *fault.Fault {
	return fault.New(fault.ErrMismatch, start, "found nil, which a %s cannot be", p.Type)
}

func wrongLength(start, n, want int) *fault.Fault {
	return fault.New(fault.ErrMismatch, start, "found %d elements, want exactly %d", n, want)
}

func (d *Decoder) exactBytes(dst []byte) *fault.Fault {
	var t head.Token
	if f := d.Binary(&t); f != nil {
		return f
	}
	if len(t.Data) != len(dst) {
		return wrongLength(t.Start, len(t.Data), len(dst))
	}
	copy(dst, t.Data)
	return nil
}

func (d *Decoder) exactArray(p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	start := d.Pos
	n, f := d.Array(0)
	if f != nil {
		return f
	}
	if n != p.Len {
		return wrongLength(start, n, p.Len)
	}
	if f = d.elements(p.Elem, ptr, 0, n); f == nil {
		d.Leave()
	}
	return f
}

func (d *Decoder) exactPositional(p *engine.Plan, base memory.Pointer) *fault.Fault {
	start := d.Pos
	n, _, f := d.Struct(true)
	if f != nil {
		return f
	}
	if n != len(p.Members) {
		return wrongLength(start, n, len(p.Members))
	}
	return d.positional(p, base, n, start)
}

// checkKeys refuses, under Exact, a repeated key anywhere in a value that is not going
// to be decoded here. It leaves the value unread.
func (d *Decoder) checkKeys() *fault.Fault {
	if !d.exact || d.Pos < d.keysChecked {
		return nil
	}
	mark := d.Mark()
	f := d.skipUnique()
	d.keysChecked = d.Pos
	d.Rewind(mark)
	return f
}

func (d *Decoder) skipUnique() *fault.Fault {
	var in head.Descent
	if f := d.Descend(&in); f != nil {
		return f
	}
	var keys engine.NameSet
	for d.More(&in) {
		if start := d.Pos; in.Kind == head.Map {
			name, f := d.name()
			if f == nil && !keys.Add(name, &d.Blocks) {
				f = fault.New(fault.ErrMismatch, start, "the key %s is repeated", name)
			}
			if f == nil {
				f = d.Blocks.Check(start)
			}
			if f != nil {
				return f
			}
		}
		if f := d.skipUnique(); f != nil {
			return f
		}
	}
	return nil
}
