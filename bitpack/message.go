package bitpack

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
	"github.com/taut/taut/internal/typecache"
)

type marshaler interface{ MarshalBits(*Writer) error }

type unmarshaler interface{ UnmarshalBits(*Reader) error }

var hooks = layout.Hooks{Marshaler: reflect.TypeFor[marshaler](), Unmarshaler: reflect.TypeFor[unmarshaler]()}

// A message is what is known about an argument of one type, T or *T.
type message struct {
	// program codes all of a fixed layout that is passed by pointer, in size
	// bytes. It is nil for any other.
	program *kernel.Program
	size    int
	plain   codec // with no options, if there is a program

	plan      *plan // of T, or nil
	refusal   *fault.Fault
	pointer   bool
	takesRest bool
	name      string
}

// A place is where a message stands, which decides what order it inherits.
type place uint8

const (
	top place = iota
	withinLSB
	withinMSB
)

var messages [3]typecache.Cache[message]

func placeWithin(msb bool) place {
	if msb {
		return withinMSB
	}
	return withinLSB
}

func messageFor(t reflect.Type, at place) *message {
	if m := messages[at].Load(t); m != nil {
		return m
	}
	if t == nil {
		return &message{refusal: fault.Unsupported("the value is nil: pass a pointer to a struct")}
	}
	return messages[at].Store(t, newMessage(t, at))
}

func newMessage(t reflect.Type, at place) *message {
	m := &message{pointer: t.Kind() == reflect.Pointer, name: schema.RootName(t)}
	if m.pointer {
		t = t.Elem()
	}
	describe := layout.Within
	if at == top {
		describe = layout.Of
	}
	var root *layout.Node
	if root, m.refusal = describe(schema.Of(t), at == withinMSB, hooks); m.refusal != nil {
		return m
	}
	m.plan, m.takesRest = planOf(root), root.TakesRest()
	if m.plan.whole != nil && m.pointer && root.Bits <= 8*int64(t.Size()) {
		m.program, m.size = m.plan.whole.program(0), int((root.Bits+7)/8)
		m.plain = m.codec(options.Set{})
	}
	return m
}

func (m *message) public(f *fault.Fault) error {
	if f == nil {
		return nil // without a call
	}
	return f.Public("bitpack", m.name)
}

// target returns where to decode for the argument v.
func (m *message) target(v any) (address, *fault.Fault) {
	switch {
	case m.refusal != nil:
		return address{}, m.refusal.Clone()
	case !m.pointer:
		return address{}, fault.Unsupported("cannot decode into a %s: pass a pointer to it", m.plan.typ)
	}
	at := addressIn(reflect.ValueOf(v))
	if at.isNil() {
		return at, nilPointer()
	}
	return at, nil
}

func nilPointer() *fault.Fault {
	return fault.Unsupported("the pointer is nil: pass the address of a value")
}

// source calls encode with where the argument v is, or a copy if it has no
// address.
func (m *message) source(v any, encode func(address) *fault.Fault) *fault.Fault {
	if m.refusal != nil || m.pointer {
		at, f := m.target(v)
		if f != nil {
			return f
		}
		return encode(at)
	}
	s := m.plan.copyOf(reflect.ValueOf(v))
	f := encode(s.address)
	m.plan.release(s)
	return f
}

// append adds the message at v to dst, or returns dst as it is.
func (m *message) append(dst []byte, v address, o *options.Set) ([]byte, *fault.Fault) {
	out := m.room(dst)
	if p := m.plan; p.bytewise && !p.Derives {
		if out, next := p.encodeAligned(out, v, 0); next == len(p.fields) {
			return out, nil
		}
	}
	var w bittoken.Writer
	w.Start(out, m.plan.MSB, o.MaxDepth())
	if f := m.plan.encode(&w, v, address{}, nil); f != nil {
		return dst, f
	}
	return w.Buffer(), nil
}

// room spares a new buffer its first few steps of growth.
func (m *message) room(dst []byte) []byte {
	const (
		guess = 48       // for the parts that vary
		most  = 64 << 10 // a constant count may be far more than the value holds
	)
	if cap(dst) > 0 {
		return dst
	}
	size := int(min((m.plan.MinBits+7)/8, most))
	if m.plan.Bits == layout.Variable {
		size += guess
	}
	return slices.Grow(dst, size)
}

// decode reads the message at src[start:] into v, and returns where it ends.
func (m *message) decode(src []byte, start int, v address, o *options.Set, t *trace) (int, *fault.Fault) {
	if p := m.plan; p.bytewise && t == nil {
		if n, next := p.decodeAligned(src[start:], v, 0, o.Strict, o.Borrow); next == len(p.fields) {
			return start + n, nil
		}
	}
	var r bittoken.Reader
	r.Start(src, start, m.plan.MSB, o.MaxDepth())
	r.SetOptions(o.Strict, o.Borrow)
	if f := m.plan.decodeWhole(&r, v, t); f != nil {
		return 0, f
	}
	return r.Finish()
}

// decodeWhole leaves v alone if the layout is fixed and the input too short.
func (p *plan) decodeWhole(r *bittoken.Reader, v address, t *trace) *fault.Fault {
	if p.Bits > r.Left() {
		v = addressIn(reflect.New(p.typ)) // decoding still has to find the field
	}
	return p.decode(r, v, address{}, t)
}
