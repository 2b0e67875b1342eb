package engine

import (
	"reflect"
	"unsafe"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
)

// At returns the value at ptr, which is settable.
func (p *Plan) At(ptr unsafe.Pointer) reflect.Value { return reflect.NewAt(p.Type, ptr).Elem() }

// Receiver returns ptr as a typed pointer, on which to call a hook.
func (p *Plan) Receiver(ptr unsafe.Pointer) any { return reflect.NewAt(p.Type, ptr).Interface() }

// Index returns the address of the element i, in a run of p's type from first.
func (p *Plan) Index(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*p.Size)
}

// New allocates a zero value.
func (p *Plan) New() unsafe.Pointer {
	switch {
	case !p.HasPointers && p.Size <= 8:
		return unsafe.Pointer(new(uint64))
	case p.kind == reflect.String:
		return unsafe.Pointer(new(string))
	}
	return reflect.New(p.Type).UnsafePointer()
}

// Innermost follows target, a pointer of p's type, for as long as it points at
// another, and returns the last. Recursion would take stack that MaxDepth does not count.
func (p *Plan) Innermost(target unsafe.Pointer) (*Plan, unsafe.Pointer) {
	for target != nil && p.Elem.Encode == model.Pointer {
		p, target = p.Elem, *(*unsafe.Pointer)(target)
	}
	return p, target
}

// Pointee returns what the pointer at ptr leads to in the end, and allocates
// wherever it finds nil.
func (p *Plan) Pointee(ptr unsafe.Pointer) (*Plan, unsafe.Pointer) {
	for ; p.Decode == model.Pointer; p = p.Elem {
		slot := (*unsafe.Pointer)(ptr)
		if *slot == nil {
			*slot = p.Elem.New()
		}
		ptr = *slot
	}
	return p, ptr
}

// Clear zeroes n values from ptr onward.
func (p *Plan) Clear(ptr unsafe.Pointer, n int) {
	switch {
	case n == 0:
	case !p.HasPointers:
		clear(unsafe.Slice((*byte)(ptr), uintptr(n)*p.Size))
	default:
		// The collector's write barrier goes by what the memory really holds,
		// not by the type through which it is cleared.
		clear(unsafe.Slice((*unsafe.Pointer)(ptr), uintptr(n)*p.Size/unsafe.Sizeof(ptr)))
	}
}

// Held returns what the interface at ptr holds.
func (p *Plan) Held(ptr unsafe.Pointer) any {
	if p.IsAny {
		return *(*any)(ptr)
	}
	return p.At(ptr).Interface()
}

// A Box is a reusable copy of a value that has no address, such as one in an
// interface. Hooks with pointer receivers get the copy, never the original.
type Box struct {
	Ptr   unsafe.Pointer
	value reflect.Value
}

// Box copies v, which is of p's type. Pass the result to Unbox afterwards.
func (p *Plan) Box(v reflect.Value) *Box {
	b, _ := p.boxes.Get().(*Box)
	if b == nil {
		ptr := reflect.New(p.Type)
		b = &Box{Ptr: ptr.UnsafePointer(), value: ptr.Elem()}
	}
	b.value.Set(v)
	return b
}

// Unbox keeps b for another use.
func (p *Plan) Unbox(b *Box) {
	b.value.SetZero()
	p.boxes.Put(b)
}

// Next returns the member that follows m in Plan.Members. After the last comes one
// whose key is never in the input, which spares a loop its index.
func (m *Member) Next() *Member { return (*Member)(unsafe.Add(unsafe.Pointer(m), unsafe.Sizeof(*m))) }

// Find returns the address of m in the struct at base, or nil if an embedded
// pointer on the way is nil.
func (m *Member) Find(base unsafe.Pointer) unsafe.Pointer {
	for i := range m.via {
		if base = *(*unsafe.Pointer)(unsafe.Add(base, m.via[i].offset)); base == nil {
			return nil
		}
	}
	return unsafe.Add(base, m.last)
}

// Reach is Find for decoding: it allocates the embedded structs on the way. The
// Fault has no offset yet.
func (m *Member) Reach(base unsafe.Pointer) (unsafe.Pointer, *fault.Fault) {
	for _, step := range m.via {
		slot := (*unsafe.Pointer)(unsafe.Add(base, step.offset))
		if *slot == nil {
			if !step.exported {
				return nil, fault.Unsupported("cannot set the nil embedded pointer to the unexported struct %s", step.elem)
			}
			*slot = reflect.New(step.elem).UnsafePointer()
		}
		base = *slot
	}
	return unsafe.Add(base, m.last), nil
}

// Omitted reports whether an Optional member of the struct at base is left out.
func (m *Member) Omitted(base unsafe.Pointer) bool {
	if m.telltale >= 0 {
		return *(*uint)(unsafe.Add(base, m.telltale)) == 0
	}
	return m.omitted(base)
}

// findTelltale returns the offset of the one word that is zero just when m is
// left out, or -1. The length of a string or slice follows its pointer.
func (m *Member) findTelltale() int {
	switch {
	case len(m.via) > 0 || m.ZeroHook:
	case m.kind == reflect.String, m.kind == reflect.Slice && m.OmitEmpty:
		return int(m.Offset + wordSize)
	case m.kind == reflect.Pointer, reflect.Int <= m.kind && m.kind <= reflect.Uintptr && m.Plan.Size == wordSize:
		return int(m.Offset)
	}
	return -1
}

func (m *Member) omitted(base unsafe.Pointer) bool {
	ptr := m.Find(base)
	return ptr == nil || m.OmitEmpty && m.isEmpty(ptr) || m.OmitZero && m.isZero(ptr)
}

func (m *Member) isEmpty(ptr unsafe.Pointer) bool {
	switch m.kind {
	case reflect.String:
		return len(*(*string)(ptr)) == 0
	case reflect.Slice:
		return len(*(*[]byte)(ptr)) == 0
	case reflect.Pointer:
		return *(*unsafe.Pointer)(ptr) == nil
	case reflect.Float32:
		return *(*float32)(ptr) == 0
	case reflect.Float64:
		return *(*float64)(ptr) == 0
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
		return *(*uint8)(ptr) == 0
	case 2:
		return *(*uint16)(ptr) == 0
	case 4:
		return *(*uint32)(ptr) == 0
	}
	return *(*uint64)(ptr) == 0
}

func (m *Member) isZero(ptr unsafe.Pointer) bool {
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
