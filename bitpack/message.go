package bitpack

import (
	"reflect"
	"sync"

	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
	"github.com/taut/taut/internal/typecache"
)

type marshaler interface{ MarshalBits(*Writer) error }

type unmarshaler interface{ UnmarshalBits(*Reader) error }

func init() {
	hooks := &packed.Hooks
	hooks.Marshaler, hooks.Unmarshaler = reflect.TypeFor[marshaler](), reflect.TypeFor[unmarshaler]()
	hooks.Marshal = func(v any, w *bittoken.Writer) error { return v.(marshaler).MarshalBits((*Writer)(w)) }
	hooks.Unmarshal = func(v any, r *bittoken.Reader) error { return v.(unmarshaler).UnmarshalBits((*Reader)(r)) }
}

// A message is what is known about an argument of one type, T or *T.
type message struct {
	// kernel codes all of a fixed layout that is passed by pointer, in size bytes.
	// It is nil for any other.
	kernel *kernel.Program
	size   int
	skips  bool // the kernel passes over bits that Strict would check

	plain          codec // with no options, if direct
	direct         bool  // it is a pointer to a whole message of a type that can be coded
	pointer        bool
	*packed.Layout // of T

	copies sync.Pool // of *T, for a T that is passed by value
}

var messages [packed.Settings]typecache.Cache[message]

func messageFor(t reflect.Type, s packed.Setting) *message {
	if m := messages[s].Load(t); m != nil {
		return m
	}
	if t == nil {
		return &message{Layout: &packed.Layout{TypeFault: fault.Unsupported("the value is nil: pass a pointer to a struct")}}
	}
	m, value := &message{pointer: t.Kind() == reflect.Pointer}, t
	if m.pointer {
		value = t.Elem()
	}
	m.Layout = packed.For(value, s)
	if m.direct = m.pointer && m.TypeFault == nil && s == packed.Message; m.direct {
		m.kernel, m.skips = m.Kernel()
		m.size = int((m.Root.Bits + 7) / 8)
		m.plain = m.codec(options.Set{})
	}
	return messages[s].Store(t, m)
}

// target returns where to decode for the argument v.
func (m *message) target(v any) (memory.Pointer, *fault.Fault) {
	switch {
	case m.TypeFault != nil:
		return memory.Pointer{}, m.TypeFault.Clone()
	case !m.pointer:
		return memory.Pointer{}, fault.Unsupported("cannot decode into a %s: pass a pointer to it", m.Root.Type)
	case memory.In(v).IsNil():
		return memory.Pointer{}, packed.NilPointer()
	}
	return memory.In(v), nil
}

// maxPooledCopy keeps one huge value from leaving a huge copy behind.
const maxPooledCopy = 64 << 10

// source calls encode with where the argument v is, or a copy if it has no
// address.
func (m *message) source(v any, encode func(memory.Pointer) *fault.Fault) *fault.Fault {
	if m.TypeFault != nil || m.pointer {
		at, f := m.target(v)
		if f != nil {
			return f
		}
		return encode(at)
	}
	copied := m.copies.Get()
	if copied == nil {
		copied = reflect.New(m.Root.Type).Interface()
	}
	value := reflect.ValueOf(copied).Elem()
	value.Set(reflect.ValueOf(v))
	f := encode(memory.In(copied))
	if m.Root.Size <= maxPooledCopy && !m.CallsUser { // a method may keep its receiver
		value.SetZero()
		m.copies.Put(copied)
	}
	return f
}
