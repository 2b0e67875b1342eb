package msgp

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/like"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

type (
	marshaler   interface{ MarshalMsg([]byte) ([]byte, error) }
	unmarshaler interface{ UnmarshalMsg([]byte) ([]byte, error) }
	extension   interface {
		ExtensionType() int8
		Len() int
		MarshalBinaryTo([]byte) error
		UnmarshalBinary([]byte) error
	}
)

// hookCoder returns the functions that call t's hooks, if it has any.
func hookCoder(t schema.Type) (coder counted.Coder) {
	if t.Name() == "" {
		return coder // the methods are an embedded field's, and the library lists the fields
	}
	if model.Has(t, reflect.TypeFor[extension](), true) {
		coder = counted.Coder{Append: appendExtension, Read: readExtension}
	}
	if model.Has(t, reflect.TypeFor[marshaler](), true) {
		coder.Append = appendMsg
	}
	if model.Has(t, reflect.TypeFor[unmarshaler](), true) {
		coder.Read = readMsg
	}
	return coder
}

// streamHook names a method of t that takes the library's Writer or Reader, if it
// is all that t has for that direction.
func streamHook(t schema.Type, hooks counted.Coder) string {
	// A name that is not a constant would keep every method in the program.
	pointer := reflect.PointerTo(schema.Reflect(t))
	if _, ok := pointer.MethodByName("EncodeMsg"); ok && hooks.Append == nil && t.Name() != "" {
		return "EncodeMsg"
	}
	if _, ok := pointer.MethodByName("DecodeMsg"); ok && hooks.Read == nil && t.Name() != "" {
		return "DecodeMsg"
	}
	return ""
}

// appendMsg lends the hook only the spare capacity, so it cannot harm what came before.
func appendMsg(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	data, err := p.Receiver(ptr).(marshaler).MarshalMsg(b[len(b):])
	if err != nil {
		return b, fault.Wrap(err, fault.NoOffset)
	}
	return e.Raw(b, data)
}

func readMsg(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	start := d.Pos
	raw, f := d.Raw()
	if f != nil {
		return f
	}
	rest, err := p.Receiver(ptr).(unmarshaler).UnmarshalMsg(forHook(d, raw))
	if err == nil && len(rest) > 0 {
		return fault.New(fault.ErrMismatch, start, "the UnmarshalMsg of %s left %d bytes of its value unread", p.Type, len(rest))
	}
	return like.Failed(err, start)
}

// forHook copies data unless Borrow is given, since a field with the option zerocopy
// points into it.
func forHook(d *counted.Decoder, data []byte) []byte {
	if d.Borrow {
		return slices.Clip(data)
	}
	return bytes.Clone(data)
}

func appendExtension(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	ext := p.Receiver(ptr).(extension)
	n := ext.Len()
	if n < 0 {
		return b, fault.New(fault.ErrMismatch, fault.NoOffset, "the extension %s says that it has %d bytes", p.Type, n)
	}
	b = append(e.Syntax().Exts.Append(b, uint64(n)), byte(ext.ExtensionType()))
	b = append(b, make([]byte, n)...)
	return b, like.Failed(ext.MarshalBinaryTo(b[len(b)-n:len(b):len(b)]), fault.NoOffset)
}

func readExtension(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	var t head.Token
	ext := p.Receiver(ptr).(extension)
	if f := d.ExtensionOf(ext.ExtensionType(), &t); f != nil || t.IsNil() {
		return f
	}
	return like.Failed(ext.UnmarshalBinary(forHook(d, t.Data)), t.Start)
}

// asExtension is the coder of a field with the option extension, which outranks
// MarshalMsg. The field may be a pointer.
func asExtension() *counted.Coder {
	return &counted.Coder{
		Append: func(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
			if p = p.Inner; p.Encode == model.Pointer {
				if p, ptr = p.Elem, ptr.Load(); ptr.IsNil() {
					return append(b, e.Syntax().Nil), nil
				}
			}
			return appendExtension(e, b, p, ptr)
		},
		Read: func(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
			if lead, _ := d.Peek(); lead.Kind == head.Nil && p.Inner.Decode == model.Pointer {
				return d.Value(p.Inner, ptr)
			}
			if p, ptr = p.Inner.Pointee(ptr, &d.Blocks); ptr.IsNil() {
				return d.Blocks.Check(d.Pos)
			}
			return readExtension(d, p, ptr)
		},
	}
}
