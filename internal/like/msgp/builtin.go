package msgp

import (
	"encoding/binary"
	"math"
	"reflect"
	"strconv"
	"sync/atomic"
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

// The library's own extensions for complex numbers.
const (
	complex64Ext  = 3
	complex128Ext = 4
)

// builtIn returns the Coding of a type that the library knows by name or by kind.
func builtIn(t reflect.Type) (model.Coding, bool) {
	switch {
	case t.Kind() == reflect.Struct && t.ConvertibleTo(reflect.TypeFor[time.Time]()):
		return like.Coded(counted.Coder{Append: appendTime, Read: like.ReadLocalTime}), true
	case t.Kind() == reflect.Complex64 || t.Kind() == reflect.Complex128:
		return like.Coded(counted.Coder{Append: appendComplex, Read: readComplex}), true
	case t.PkgPath() == "encoding/json" && t.Name() == "Number":
		return like.Coded(counted.Coder{Append: appendNumber, Read: readNumber}), true
	case t == reflect.TypeFor[atomic.Bool]():
		return atomically[bool](), true
	case t == reflect.TypeFor[atomic.Int32]():
		return atomically[int32](), true
	case t == reflect.TypeFor[atomic.Int64]():
		return atomically[int64](), true
	case t == reflect.TypeFor[atomic.Uint32]():
		return atomically[uint32](), true
	case t == reflect.TypeFor[atomic.Uint64]():
		return atomically[uint64](), true
	}
	return model.Coding{}, false
}

// atomically codes an atomic type as the V that it holds.
func atomically[V any]() model.Coding {
	type holder interface {
		Load() V
		Store(V)
	}
	c := like.Coded(counted.Coder{
		Append: func(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
			v := p.Receiver(ptr).(holder).Load()
			return e.Value(b, p.Inner, memory.Of(&v))
		},
		Read: func(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
			target := p.Receiver(ptr).(holder)
			v := target.Load()
			f := d.Value(p.Inner, memory.Of(&v))
			target.Store(v)
			return f
		},
	})
	c.Via = schema.Of(reflect.TypeFor[V]())
	return c
}

func appendTime(e *counted.Encoder, b []byte, _ *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	t := memory.As[time.Time](ptr)
	var body [12]byte
	binary.BigEndian.PutUint64(body[:], uint64(t.Unix()))
	binary.BigEndian.PutUint32(body[8:], uint32(t.Nanosecond()))
	return e.Syntax().AppendExt(b, msgpacktoken.MsgpTimeExt, body[:]), nil
}

func appendComplex(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	var body [16]byte
	if p.Type.Kind() == reflect.Complex64 {
		binary.BigEndian.PutUint32(body[:], *ptr.Uint32())
		binary.BigEndian.PutUint32(body[4:], *ptr.Add(4).Uint32())
		return e.Syntax().AppendExt(b, complex64Ext, body[:8]), nil
	}
	binary.BigEndian.PutUint64(body[:], *ptr.Uint64())
	binary.BigEndian.PutUint64(body[8:], *ptr.Add(8).Uint64())
	return e.Syntax().AppendExt(b, complex128Ext, body[:]), nil
}

func readComplex(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	var t head.Token
	if f := d.Extension(&t); f != nil || t.IsNil() {
		return f
	}
	v := reflect.ValueOf(retypeExt(nil, counted.Ext{Type: t.Ext, Data: t.Data}))
	if v.Kind() != p.Type.Kind() {
		return fault.New(fault.ErrMismatch, t.Start, "found the extension %d with %d bytes, want a %s", t.Ext, len(t.Data), p.Type.Kind())
	}
	p.At(ptr).SetComplex(v.Complex())
	return nil
}

// retypeExt returns the value of one of the library's own extensions, or else other.
func retypeExt(other any, ext counted.Ext) any {
	be := binary.BigEndian
	switch data := ext.Data; {
	case ext.Type == complex64Ext && len(data) == 8:
		return complex(math.Float32frombits(be.Uint32(data)), math.Float32frombits(be.Uint32(data[4:])))
	case ext.Type == complex128Ext && len(data) == 16:
		return complex(math.Float64frombits(be.Uint64(data)), math.Float64frombits(be.Uint64(data[8:])))
	case ext.Type == msgpacktoken.MsgpTimeExt:
		if t, ok := msgpacktoken.Syntax.ParseTime(ext.Type, data); ok {
			return t.Local()
		}
	}
	return other
}

// appendNumber writes a json.Number as an integer, or else as the shorter float.
func appendNumber(e *counted.Encoder, b []byte, _ *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	text := *ptr.Text()
	if n, err := strconv.ParseInt(text, 10, 64); err == nil || text == "" {
		return appendInt(e, b, n), nil
	}
	f, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return b, fault.New(fault.ErrMismatch, fault.NoOffset, "the json.Number %.60q fits no integer or float", text)
	case float64(float32(f)) == f:
		return e.Syntax().AppendFloat32(b, float32(f)), nil
	}
	return e.Syntax().AppendFloat64(b, f), nil
}

func readNumber(d *counted.Decoder, _ *engine.Plan, ptr memory.Pointer) *fault.Fault {
	var t head.Token
	switch f := d.Number(&t); {
	case f != nil || t.IsNil():
		return f
	case t.Kind == head.Float32 || t.Kind == head.Float64:
		*ptr.Text() = strconv.FormatFloat(t.Float(), 'f', -1, 64)
	default:
		*ptr.Text() = t.NumberText()
	}
	return nil
}
