// Package vmihailenco has the rules by which vmihailenco/msgpack v5.4.1 codes Go
// types under its default settings.
package vmihailenco

import (
	"bytes"
	"encoding"
	"encoding/binary"
	"errors"
	"maps"
	"math/bits"
	"reflect"
	"time"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/like"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/msgpacktoken"
)

// Dialect returns the library's variant of taut's own dialect for MessagePack.
func Dialect(own model.Dialect) *model.Dialect {
	d := own
	d.Tags, d.OwnTags = []string{"msgpack"}, nil
	d.Natives = maps.Clone(own.Natives)
	d.Natives["github.com/vmihailenco/msgpack/v5.RawMessage"] = model.Raw
	d.SkipsBinaryHooks, d.SkipsTextHooks = true, true // coding ranks them in its own way
	d.Rules, d.FieldRules, d.Retype = coding, fields, retype
	return &d
}

func coding(d *model.Dialect, t schema.Type, addressable bool) model.Coding {
	c := like.AnyBytes(d.Standard(t, addressable), t)
	switch method := foreignHook(t); {
	case c.Encode == model.Time:
		c = like.Wrap(c, counted.Coder{Read: readTime})
	case c.Encode.IsNative():
	case method != "":
		return model.Coding{TypeFault: fault.Unsupported("%s has %s, and only vmihailenco/msgpack knows what that stores; "+
			"give the type a conversion with taut.Convert", t, method)}
	case c.Encode == model.ExtHook:
	case schema.Reflect(t) == reflect.TypeFor[error]():
		c = like.Coded(counted.Coder{Append: appendError, Read: readError})
	default:
		c = like.Hooked(like.Wrap(like.GuardHidden(d, c, t), kindCoder(c, t)), hookCoder(t))
	}
	c.NilZeroes = c.Decode != model.Array && c.Decode != model.ByteArray
	return c
}

// foreignHook names a method of t that taut must not pass over and cannot call. The
// first two take the library's own types. The others give a whole value or only the
// body of an extension, which depends on the library's registry.
func foreignHook(t schema.Type) string {
	// A name that is not a constant would keep every method in the program.
	pointer := reflect.PointerTo(schema.Reflect(t))
	if _, ok := pointer.MethodByName("EncodeMsgpack"); ok {
		return "EncodeMsgpack"
	}
	if _, ok := pointer.MethodByName("DecodeMsgpack"); ok {
		return "DecodeMsgpack"
	}
	if _, ok := pointer.MethodByName("MarshalMsgpack"); ok {
		return "MarshalMsgpack"
	}
	if _, ok := pointer.MethodByName("UnmarshalMsgpack"); ok {
		return "UnmarshalMsgpack"
	}
	return ""
}

// kindCoder returns what the library does differently for a type with no hooks.
func kindCoder(c model.Coding, t schema.Type) counted.Coder {
	switch {
	case c.Encode.IsInteger() && c.Encode != model.Int && c.Encode != model.Uint:
		return counted.Coder{Append: appendAtFullWidth}
	case c.Decode == model.Map && schema.Reflect(t).ConvertibleTo(reflect.TypeFor[map[string]any]()):
		return counted.Coder{Read: func(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
			ptr.SetNil() // this one type of map is replaced, not added to
			return d.Value(p.Inner, ptr)
		}}
	}
	return counted.Coder{}
}

// appendAtFullWidth keeps the type of an integer, which a reader gets back in an any.
func appendAtFullWidth(_ *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	lead := byte(msgpacktoken.Uint8)
	if p.Inner.Encode.IsSigned() {
		lead = msgpacktoken.Int8
	}
	switch b = append(b, lead+byte(bits.TrailingZeros(uint(p.Size)))); p.Size {
	case 1:
		return append(b, *ptr.Uint8()), nil
	case 2:
		return binary.BigEndian.AppendUint16(b, *ptr.Uint16()), nil
	case 4:
		return binary.BigEndian.AppendUint32(b, *ptr.Uint32()), nil
	}
	return binary.BigEndian.AppendUint64(b, *ptr.Uint64()), nil
}

// retype gives a number in an any the width that it has on the wire.
func retype(lead byte, v any) any {
	switch v := v.(type) {
	case int64:
		return integerFor(lead, v)
	case float64:
		if lead == msgpacktoken.Float32 {
			return float32(v)
		}
	case time.Time:
		if !v.IsZero() {
			return v.Local()
		}
	}
	return v
}

func integerFor(lead byte, v int64) any {
	switch lead {
	case msgpacktoken.Uint8:
		return uint8(v)
	case msgpacktoken.Uint16:
		return uint16(v)
	case msgpacktoken.Uint32:
		return uint32(v)
	case msgpacktoken.Uint64:
		return uint64(v)
	case msgpacktoken.Int16:
		return int16(v)
	case msgpacktoken.Int32:
		return int32(v)
	case msgpacktoken.Int64:
		return v
	}
	return int8(v)
}

func readTime(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	f := like.ReadLocalTime(d, p, ptr)
	if t := memory.As[time.Time](ptr); t.IsZero() {
		*t = time.Time{}
	}
	return f
}

func appendError(e *counted.Encoder, b []byte, _ *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	if err := *memory.As[error](ptr); err != nil {
		return e.Text(b, err.Error())
	}
	return append(b, e.Syntax().Nil), nil
}

func readError(d *counted.Decoder, _ *engine.Plan, ptr memory.Pointer) *fault.Fault {
	var message string
	f := d.ReadString(&message)
	if f == nil {
		*memory.As[error](ptr) = errors.New(message)
	}
	return f
}

// hookCoder returns the functions that call t's binary or text hooks, if it has any.
func hookCoder(t schema.Type) (coder counted.Coder) {
	switch first(t, reflect.TypeFor[encoding.BinaryMarshaler](), reflect.TypeFor[encoding.TextMarshaler]()) {
	case model.BinaryHook:
		coder.Append = appendBy(t, encoding.BinaryMarshaler.MarshalBinary)
	case model.TextHook:
		coder.Append = appendBy(t, encoding.TextMarshaler.MarshalText)
	}
	switch first(t, reflect.TypeFor[encoding.BinaryUnmarshaler](), reflect.TypeFor[encoding.TextUnmarshaler]()) {
	case model.BinaryHook:
		coder.Read = readBy(encoding.BinaryUnmarshaler.UnmarshalBinary)
	case model.TextHook:
		coder.Read = readBy(encoding.TextUnmarshaler.UnmarshalText)
	}
	return coder
}

// first ranks the methods of the value above those of its pointer, and only then
// the binary hook above the text hook.
func first(t schema.Type, binary, text reflect.Type) model.Form {
	for _, addressable := range []bool{false, true} {
		switch {
		case model.Has(t, binary, addressable):
			return model.BinaryHook
		case model.Has(t, text, addressable):
			return model.TextHook
		}
	}
	return model.Unsupported
}

// appendBy writes what marshal gives as a byte string, text too, or nil for nil.
func appendBy[I any](t schema.Type, marshal func(I) ([]byte, error)) counted.AppendFunc {
	skipsNil := (t.Kind() == reflect.Slice || t.Kind() == reflect.Map) && model.Has(t, reflect.TypeFor[I](), false)
	return func(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
		if skipsNil && p.At(ptr).IsNil() {
			return append(b, e.Syntax().Nil), nil
		}
		data, err := marshal(p.Receiver(ptr).(I))
		if data == nil || err != nil {
			return append(b, e.Syntax().Nil), like.Failed(err, fault.NoOffset)
		}
		return e.Syntax().AppendBytes(b, data), nil
	}
}

// readBy gives unmarshal a copy, since the library lets a hook keep its argument.
func readBy[I any](unmarshal func(I, []byte) error) counted.ReadFunc {
	return func(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
		var t head.Token
		if f := d.Text(&t); f != nil {
			return f
		}
		return like.Failed(unmarshal(p.Receiver(ptr).(I), bytes.Clone(t.Data)), t.Start)
	}
}
