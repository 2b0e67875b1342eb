package engine

import (
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
)

// At returns the value at ptr, which is settable.
func (p *Plan) At(ptr memory.Pointer) reflect.Value {
	return reflect.NewAt(p.Type, ptr.Unsafe()).Elem()
}

// Receiver returns ptr as a typed pointer, on which to call a hook.
func (p *Plan) Receiver(ptr memory.Pointer) any {
	return reflect.NewAt(p.Type, ptr.Unsafe()).Interface()
}

// Index returns the address of the element i, in a run of p's type from first.
func (p *Plan) Index(first memory.Pointer, i int) memory.Pointer {
	return first.Field(uintptr(i) * p.Size)
}

// New allocates a zero value.
func (p *Plan) New() memory.Pointer {
	switch {
	case !p.HasPointers && p.Size <= 8:
		return memory.Of(new(uint64))
	case p.kind == reflect.String:
		return memory.Of(new(string))
	}
	return memory.OfValue(reflect.New(p.Type))
}

// Innermost follows target, a pointer of p's type, for as long as it points at
// another, and returns the last. Recursion would take stack that MaxDepth does not count.
func (p *Plan) Innermost(target memory.Pointer) (*Plan, memory.Pointer) {
	for !target.IsNil() && p.Elem.Encode == model.Pointer {
		p, target = p.Elem, target.Load()
	}
	return p, target
}

// Pointee returns what the pointer at ptr leads to in the end, and allocates
// wherever it finds nil. The address is nil past MaxMemory.
func (p *Plan) Pointee(ptr memory.Pointer, pool *block.Pool) (*Plan, memory.Pointer) {
	for ; p.Decode == model.Pointer; p = p.Elem {
		if ptr.Load().IsNil() {
			if !pool.Spend(uint64(max(p.Elem.Size, 8))) {
				return p, memory.Pointer{}
			}
			ptr.Store(p.Elem.New())
		}
		ptr = ptr.Load()
	}
	return p, ptr
}

// Clear zeroes n values from ptr onward.
func (p *Plan) Clear(ptr memory.Pointer, n int) {
	switch {
	case n == 0:
	case !p.HasPointers:
		clear(memory.Slice[byte](ptr, n*int(p.Size)))
	default:
		// The collector's write barrier goes by what the memory really holds,
		// not by the type through which it is cleared.
		clear(memory.Slice[memory.Pointer](ptr, n*int(p.Size/memory.WordSize)))
	}
}

// Held returns what the interface at ptr holds.
func (p *Plan) Held(ptr memory.Pointer) any {
	if p.IsAny {
		return *ptr.Any()
	}
	return p.At(ptr).Interface()
}

// A Box is a reusable copy of a value that has no address, such as one in an
// interface. Hooks with pointer receivers get the copy, never the original.
type Box struct {
	Ptr   memory.Pointer
	value reflect.Value
}

// Box copies v, which is of p's type. Pass the result to Unbox afterwards.
func (p *Plan) Box(v reflect.Value) *Box {
	b := p.EmptyBox()
	b.value.Set(v)
	return b
}

// EmptyBox returns a Box with the zero value. Pass it to Unbox after encoding from
// it, or to UnboxDecoded after decoding into it.
func (p *Plan) EmptyBox() *Box {
	b, _ := p.boxes.Get().(*Box)
	if b == nil {
		b = new(Box)
	}
	if b.Ptr.IsNil() {
		ptr := reflect.New(p.Type)
		b.Ptr, b.value = memory.OfValue(ptr), ptr.Elem()
	}
	return b
}

// Value returns what b holds.
func (b *Box) Value() reflect.Value { return b.value }

// Unbox keeps b for another use, but not a copy that is large or that a hook has seen.
func (p *Plan) Unbox(b *Box) { p.unbox(b, p.exposed.encode) }

// UnboxDecoded is Unbox for a value that has been read.
func (p *Plan) UnboxDecoded(b *Box) { p.unbox(b, p.exposed.decode) }

func (p *Plan) unbox(b *Box, exposed bool) {
	if exposed || p.Size > keptBuffer {
		*b = Box{}
	} else {
		b.value.SetZero()
	}
	p.boxes.Put(b)
}

// Next returns the member that follows m in Plan.Members. After the last comes one
// whose key is never in the input, which spares a loop its index.
func (m *Member) Next() *Member { return memory.After(m) }

// Find returns the address of m in the struct at base, or nil if an embedded
// pointer on the way is nil.
func (m *Member) Find(base memory.Pointer) memory.Pointer {
	for i := range m.via {
		if base = base.Field(m.via[i].offset).Load(); base.IsNil() {
			return base
		}
	}
	return base.Field(m.last)
}

// Reach is Find for decoding: it allocates the embedded structs on the way. The
// Fault has no offset yet.
func (m *Member) Reach(base memory.Pointer, pool *block.Pool) (memory.Pointer, *fault.Fault) {
	for _, step := range m.via {
		slot := base.Field(step.offset)
		if slot.Load().IsNil() {
			if !step.exported {
				return memory.Pointer{}, fault.Unsupported("cannot set the nil embedded pointer to the unexported struct %s", step.elem)
			}
			if !pool.Spend(uint64(step.elem.Size())) {
				return memory.Pointer{}, pool.Check(fault.NoOffset)
			}
			slot.Store(memory.OfValue(reflect.New(step.elem)))
		}
		base = slot.Load()
	}
	return base.Field(m.last), nil
}

// Omitted reports whether an Optional member of the struct at base is left out.
func (m *Member) Omitted(base memory.Pointer) bool {
	return inline.One(func() bool {
		if m.telltale >= 0 {
			return *base.Add(m.telltale).Uint() == 0
		}
		return m.omitted(base)
	})
}

// findTelltale returns the offset of the one word that is zero just when m is
// left out, or -1. The length of a string or slice follows its pointer.
func (m *Member) findTelltale() int {
	switch {
	case len(m.via) > 0 || m.ZeroHook || m.Omit != nil:
	case m.kind == reflect.String, m.kind == reflect.Slice && m.OmitEmpty:
		return int(m.Offset + memory.WordSize)
	case m.kind == reflect.Pointer, reflect.Int <= m.kind && m.kind <= reflect.Uintptr && m.Plan.Size == memory.WordSize:
		return int(m.Offset)
	}
	return -1
}

func (m *Member) omitted(base memory.Pointer) bool {
	ptr := m.Find(base)
	if m.Omit != nil && !ptr.IsNil() {
		return m.Omit(m.Plan.At(ptr))
	}
	return ptr.IsNil() || m.OmitEmpty && m.isEmpty(ptr) || m.OmitZero && m.isZero(ptr)
}

func (m *Member) isEmpty(ptr memory.Pointer) bool {
	switch m.kind {
	case reflect.String:
		return len(*ptr.Text()) == 0
	case reflect.Slice:
		return len(*ptr.Bytes()) == 0
	case reflect.Pointer:
		return ptr.Load().IsNil()
	case reflect.Float32:
		return *ptr.Float32() == 0
	case reflect.Float64:
		return *ptr.Float64() == 0
	case reflect.Map:
		if m.Plan.mapAccess != nil {
			return m.Plan.MapLen(ptr) == 0
		}
		return m.Plan.At(ptr).Len() == 0
	case reflect.Array:
		return m.Plan.Type.Len() == 0
	case reflect.Interface:
		return m.Plan.Held(ptr) == nil
	case reflect.Struct, reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return false
	}
	switch m.Plan.Size { // a bool or an integer
	case 1:
		return *ptr.Uint8() == 0
	case 2:
		return *ptr.Uint16() == 0
	case 4:
		return *ptr.Uint32() == 0
	}
	return *ptr.Uint64() == 0
}

func (m *Member) isZero(ptr memory.Pointer) bool {
	v := m.Plan.At(ptr)
	if !m.ZeroHook {
		return v.IsZero()
	}
	if m.kind == reflect.Interface {
		if v = v.Elem(); !v.IsValid() {
			return true
		}
	} else if m.kind != reflect.Pointer {
		v = v.Addr()
	}
	return v.Kind() == reflect.Pointer && v.IsNil() || v.Interface().(interface{ IsZero() bool }).IsZero()
}

// FirstMember returns where Next starts, even if p has no members.
func (p *Plan) FirstMember() *Member { return &p.Members[:1][0] }
