package delimited

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
	"github.com/taut/taut/internal/typecache"
)

// An encoder is the state of one call. It stays on the stack.
type encoder struct {
	*Settings
	room    int // how many more containers may open
	hops    int // how many more pointers to interfaces may be followed
	html    bool
	sorting *sorting
}

// Append appends v. After a Failure, dst has its old length.
func (s *Settings) Append(dst []byte, v any) ([]byte, *Failure) {
	e := encoder{Settings: s, room: s.MaxDepth(), hops: s.MaxDepth(), html: !s.keepHTML}
	out, f := e.dynamic(dst, v)
	return e.finish(dst, out, f)
}

// AppendTyped is Append for a pointer whose plan is known.
func AppendTyped[T any](s *Settings, dst []byte, p *engine.Plan, v *T) ([]byte, *Failure) {
	e := encoder{Settings: s, room: s.MaxDepth(), hops: s.MaxDepth(), html: !s.keepHTML}
	out, f := e.pointer(dst, p, unsafe.Pointer(v))
	return e.finish(dst, out, f)
}

func (e *encoder) finish(dst, out []byte, f *Failure) ([]byte, *Failure) {
	if f != nil {
		return dst, f
	}
	if e.sorting != nil {
		e.sorting.release()
	}
	return out, nil
}

// value appends the value at ptr. Like its siblings, it returns bytes of no
// meaning beside a Failure.
func (e *encoder) value(b []byte, p *engine.Plan, ptr unsafe.Pointer) ([]byte, *Failure) {
	switch p.Encode {
	case model.Bool:
		return jsontoken.AppendBool(b, *(*bool)(ptr)), nil
	case model.Int8:
		return jsontoken.AppendInt(b, int64(*(*int8)(ptr))), nil
	case model.Int16:
		return jsontoken.AppendInt(b, int64(*(*int16)(ptr))), nil
	case model.Int32:
		return jsontoken.AppendInt(b, int64(*(*int32)(ptr))), nil
	case model.Int64:
		return jsontoken.AppendInt(b, *(*int64)(ptr)), nil
	case model.Uint8:
		return jsontoken.AppendUint(b, uint64(*(*uint8)(ptr))), nil
	case model.Uint16:
		return jsontoken.AppendUint(b, uint64(*(*uint16)(ptr))), nil
	case model.Uint32:
		return jsontoken.AppendUint(b, uint64(*(*uint32)(ptr))), nil
	case model.Uint64:
		return jsontoken.AppendUint(b, *(*uint64)(ptr)), nil
	case model.Float32:
		if v := *(*float32)(ptr); jsontoken.Finite(float64(v)) {
			return jsontoken.AppendFloat32(b, v), nil
		}
		return b, notFinite(p.At(ptr).Interface())
	case model.Float64:
		if v := *(*float64)(ptr); jsontoken.Finite(v) {
			return jsontoken.AppendFloat64(b, v), nil
		}
		return b, notFinite(p.At(ptr).Interface())
	case model.String:
		return e.string(b, *(*string)(ptr))
	case model.Number:
		return AppendNumber(b, *(*string)(ptr))
	case model.Bytes:
		if v := *(*[]byte)(ptr); v != nil || e.NilAsEmpty {
			return jsontoken.AppendBytes(b, v), nil
		}
		return jsontoken.AppendNull(b), nil
	case model.Array:
		return e.elements(b, p, ptr, p.Len)
	case model.Slice:
		if first, n := engine.Elements(ptr); first != nil || e.NilAsEmpty {
			return e.elements(b, p, first, n)
		}
		return jsontoken.AppendNull(b), nil
	case model.Map:
		return e.mapAt(b, p, ptr)
	case model.Struct:
		return e.members(b, p, ptr)
	case model.Pointer:
		return e.pointer(b, p, *(*unsafe.Pointer)(ptr))
	case model.Interface:
		if p.IsAny {
			return e.dynamic(b, *(*any)(ptr))
		}
		return e.withMethods(b, p.Type, p.Held(ptr))
	case model.Time:
		return e.time(b, (*time.Time)(ptr))
	case model.OwnHook, model.TextHook:
		return e.hook(b, p.Encode, p.Type, p.Receiver(ptr))
	}
	return b, newFailure(jsontoken.UnsupportedType, p.Type, p.Refusal.Clone())
}

func (e *encoder) members(b []byte, p *engine.Plan, base unsafe.Pointer) ([]byte, *Failure) {
	if e.room--; e.room < 0 {
		return b, e.tooDeep(p.Type)
	}
	start := len(b)
	if len(p.Members) == 0 {
		e.room++
		return jsontoken.CloseObject(b, start), nil
	}
	// Every variable of the loop is reloaded after every call, so it has few.
	for m, last := &p.Members[0], &p.Members[len(p.Members)-1]; ; m = (*engine.Member)(unsafe.Add(unsafe.Pointer(m), unsafe.Sizeof(*m))) {
		if !m.Optional || !m.Omitted(base) {
			b = appendLiteral(b, &m.Key)
			switch form := m.Encode; {
			case form == model.String && !e.Strict:
				b = jsontoken.AppendString(b, *(*string)(unsafe.Add(base, m.Offset)), e.html)
			case form == model.Int64:
				b = jsontoken.AppendInt(b, *(*int64)(unsafe.Add(base, m.Offset)))
			case form == model.Float64 && jsontoken.Finite(*(*float64)(unsafe.Add(base, m.Offset))):
				b = jsontoken.AppendFloat64(b, *(*float64)(unsafe.Add(base, m.Offset)))
			default:
				var f *Failure
				if form == model.Unsupported {
					b, f = e.unusual(b, m, m.Find(base))
				} else {
					b, f = e.value(b, m.Plan, unsafe.Add(base, m.Offset))
				}
				if f != nil {
					f.Field(m.Field.Name)
					return b, f
				}
			}
		}
		if m == last {
			e.room++
			return jsontoken.CloseObject(b, start), nil
		}
	}
}

func appendLiteral(b []byte, l *engine.Literal) []byte {
	n := len(b)
	if l.Len > engine.ShortLiteral || cap(b)-n < engine.ShortLiteral {
		return append(b, l.Text...)
	}
	// In two parts, as the compiler calls memmove for more than 16 bytes.
	to := unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), n)
	*(*[16]byte)(to) = [16]byte(l.Padded[:16])
	*(*[8]byte)(unsafe.Add(to, 16)) = [8]byte(l.Padded[16:])
	return b[:n+l.Len]
}

// unusual appends a member that is quoted, or behind an embedded pointer.
func (e *encoder) unusual(b []byte, m *engine.Member, ptr unsafe.Pointer) ([]byte, *Failure) {
	p := m.Plan
	if !m.Quoted {
		return e.value(b, p, ptr)
	}
	if p.Encode == model.Pointer {
		if p, ptr = p.Elem, *(*unsafe.Pointer)(ptr); ptr == nil {
			return jsontoken.AppendNull(b), nil
		}
	}
	switch {
	case p.Encode.IsHook():
		return e.value(b, p, ptr)
	case p.Encode == model.String:
		return jsontoken.AppendQuotedString(b, *(*string)(ptr), e.html), e.checkText(*(*string)(ptr))
	}
	b, f := e.value(append(b, '"'), p, ptr)
	return append(b, '"'), f
}

func (e *encoder) elements(b []byte, p *engine.Plan, first unsafe.Pointer, n int) ([]byte, *Failure) {
	if e.room <= 0 {
		return b, e.tooDeep(p.Type)
	}
	start, elem := len(b), p.Elem
	switch {
	case elem.Encode == model.Int32:
		b = appendInts(b, unsafe.Slice((*int32)(first), n))
	case elem.Encode == model.Int64:
		b = appendInts(b, unsafe.Slice((*int64)(first), n))
	case elem.Encode == model.String && !e.Strict:
		for _, s := range unsafe.Slice((*string)(first), n) {
			b = jsontoken.AppendString(append(b, ','), s, e.html)
		}
	default:
		e.room--
		for i := range n {
			var f *Failure
			if b, f = e.value(append(b, ','), elem, elem.Index(first, i)); f != nil {
				f.Index(i)
				return b, f
			}
		}
		e.room++
	}
	return jsontoken.CloseArray(b, start), nil
}

func appendInts[T int32 | int64](b []byte, values []T) []byte {
	for _, v := range values {
		b = jsontoken.AppendInt(append(b, ','), int64(v))
	}
	return b
}

// pointer appends what target, a pointer of p's type, points to.
func (e *encoder) pointer(b []byte, p *engine.Plan, target unsafe.Pointer) ([]byte, *Failure) {
	switch p, target = p.Innermost(target); {
	case target == nil:
		return jsontoken.AppendNull(b), nil
	case p.Elem.Encode == model.Struct:
		return e.members(b, p.Elem, target)
	case p.Elem.Encode != model.Interface:
		return e.value(b, p.Elem, target)
	}
	// Pointers and interfaces can form a cycle with no container in it.
	if e.hops--; e.hops < 0 {
		return b, e.tooDeep(p.Type)
	}
	b, f := e.value(b, p.Elem, target)
	e.hops++
	return b, f
}

// reflected appends a value of any type but nil.
func (e *encoder) reflected(b []byte, v any) ([]byte, *Failure) {
	p := e.planner().PlanFor(v)
	if p.Encode == model.Pointer {
		return e.pointer(b, p, typecache.PointerIn(v))
	}
	box := p.Box(reflect.ValueOf(v))
	b, f := e.value(b, p, box.Ptr)
	p.Unbox(box)
	return b, f
}
