// Package msgp has the rules by which the code that tinylib/msgp v1.6.5 generates
// treats Go types, where no directive says otherwise.
package msgp

import (
	"encoding"
	"encoding/binary"
	"math"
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

// Dialect returns the library's variant of taut's own dialect for MessagePack. It
// needs the option NilAsEmpty beside it.
func Dialect(own model.Dialect) *model.Dialect {
	d := own
	d.Tags, d.OwnTags = []string{"msg", "msgpack"}, nil
	d.Marshaler, d.Unmarshaler, d.SkipsBinaryHooks, d.SkipsTextHooks = nil, nil, true, true
	d.Rules, d.FieldRules, d.Retype = coding, fields, retype
	return &d
}

func coding(d *model.Dialect, t schema.Type, addressable bool) model.Coding {
	hooks := hookCoder(t)
	if method := streamHook(t, hooks); method != "" {
		return model.Coding{TypeFault: fault.Unsupported("%s has %s, which taut cannot call; "+
			"give it MarshalMsg and UnmarshalMsg, or a conversion with taut.Convert", t, method)}
	}
	c, ok := builtIn(schema.Reflect(t))
	if !ok {
		c = byKind(d.Standard(t, addressable), t)
	}
	return like.Hooked(c, hooks)
}

func byKind(c model.Coding, t schema.Type) model.Coding {
	if c.Encode.IsBytes() && t.Elem().PkgPath() != "" { // only byte itself makes a byte string
		c.Encode = model.Slice
		if t.Kind() == reflect.Array {
			c.Encode = model.Array
		}
		c.Decode = c.Encode
	}
	switch {
	case c.Encode.IsSigned():
		return like.Wrap(c, counted.Coder{Append: appendSigned})
	case c.Encode.IsBytes() && model.Has(t, reflect.TypeFor[encoding.TextUnmarshaler](), true):
		return like.Wrap(c, counted.Coder{Read: readBytesOnly})
	case c.Encode == model.Slice || c.Encode == model.Bytes:
		return like.Wrap(c, counted.Coder{Read: readKeepingNil})
	case c.Encode == model.Map && t.Key().Kind() != reflect.String:
		return model.Coding{TypeFault: fault.Unsupported("msgp codes the keys of %s as a directive says, which taut cannot see; "+
			"give the type a conversion with taut.Convert", t)}
	case c.Encode == model.Map:
		return like.Wrap(c, counted.Coder{Read: readMap})
	}
	return c
}

// appendSigned keeps to the signed heads, by which a reader picks int64 for an any.
func appendSigned(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	switch p.Size {
	case 1:
		return appendInt(e, b, int64(*ptr.Int8())), nil
	case 2:
		return appendInt(e, b, int64(*ptr.Int16())), nil
	case 4:
		return appendInt(e, b, int64(*ptr.Int32())), nil
	}
	return appendInt(e, b, *ptr.Int64()), nil
}

func appendInt(e *counted.Encoder, b []byte, v int64) []byte {
	switch {
	case v <= math.MaxInt8:
		return e.Syntax().AppendInt(b, v)
	case v <= math.MaxInt16:
		return binary.BigEndian.AppendUint16(append(b, msgpacktoken.Int16), uint16(v))
	case v <= math.MaxInt32:
		return binary.BigEndian.AppendUint32(append(b, msgpacktoken.Int32), uint32(v))
	}
	return binary.BigEndian.AppendUint64(append(b, msgpacktoken.Int64), uint64(v))
}

// readKeepingNil leaves a nil slice nil if there are no elements.
func readKeepingNil(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	before, _ := ptr.Elements()
	f := d.Value(p.Inner, ptr)
	if _, n := ptr.Elements(); n == 0 && before.IsNil() {
		ptr.SetElements(before, 0)
	}
	return f
}

// readMap empties the map first.
func readMap(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	p.At(ptr).Clear()
	return d.Value(p.Inner, ptr)
}

// readBytesOnly refuses text for a type such as net.IP. Only a directive can have
// stored that, and its letters are not the type's bytes.
func readBytesOnly(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	if lead, _ := d.Peek(); lead.Kind == head.String {
		return fault.New(fault.ErrMismatch, d.Pos, "found a string, want the bytes of a %s; if a directive stored it so, use taut.Convert", p.Type)
	}
	if p.Inner.Decode == model.Bytes {
		return readKeepingNil(d, p, ptr)
	}
	return d.Value(p.Inner, ptr)
}

// retype gives a value in an any the type that the library would.
func retype(lead byte, v any) any {
	switch v := v.(type) {
	case int64:
		if msgpacktoken.Uint8 <= lead && lead <= msgpacktoken.Uint64 {
			return uint64(v)
		}
	case float64:
		if lead == msgpacktoken.Float32 {
			return float32(v)
		}
	case time.Time:
		return v.Local()
	case []byte:
		if len(v) == 0 {
			return []byte(nil)
		}
	case nil, string, bool:
	default:
		if value := reflect.ValueOf(v); value.CanConvert(reflect.TypeFor[counted.Ext]()) {
			return retypeExt(v, value.Convert(reflect.TypeFor[counted.Ext]()).Interface().(counted.Ext))
		}
	}
	return v
}
