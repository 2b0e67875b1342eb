package delimited

import (
	"reflect"
	"time"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// An encoder is the state of one call. It stays on the stack.
type encoder struct {
	*Settings
	room      int // how many more containers may open
	hops      int // how many more pointers to interfaces may be followed
	html      bool
	cycleRoom int // the room at which a container is searched for a cycle
	sorting   *sorting

	stringifies bool //nolint:unused // by appendStringified, which needs Go 1.27
}

// Append appends v. After a ValueFault, dst has its old length.
func (s *Settings) Append(dst []byte, v any) ([]byte, *ValueFault) { return s.AppendWithin(0, dst, v) }

// AppendWithin is Append for a value that stands in this many containers.
func (s *Settings) AppendWithin(depth int, dst []byte, v any) ([]byte, *ValueFault) {
	e := encoder{Settings: s, room: s.MaxDepth() - depth, hops: s.MaxDepth(), html: !s.keepHTML, cycleRoom: engine.CycleDepth(s.MaxDepth())}
	if p := s.planner().Known(v); p != nil && p.IsPlainPointer {
		out, f := e.pointer(dst, p, memory.In(v))
		return e.finish(dst, out, f)
	}
	out, f := e.dynamic(dst, v)
	return e.finish(dst, out, f)
}

// AppendTyped is Append for a pointer whose plan is known.
func AppendTyped[T any](s *Settings, dst []byte, p *engine.Plan, v *T) ([]byte, *ValueFault) {
	e := encoder{Settings: s, room: s.MaxDepth(), hops: s.MaxDepth(), html: !s.keepHTML, cycleRoom: engine.CycleDepth(s.MaxDepth())}
	out, f := e.pointer(dst, p, memory.Of(v))
	return e.finish(dst, out, f)
}

func (e *encoder) finish(dst, out []byte, f *ValueFault) ([]byte, *ValueFault) {
	if f != nil {
		return dst, f
	}
	if e.sorting != nil {
		e.sorting.release()
	}
	return out, nil
}

// value appends the value at ptr. Like its siblings, it returns bytes of no
// meaning beside a ValueFault.
func (e *encoder) value(b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault) {
	switch p.Encode {
	case model.Bool:
		return jsontoken.AppendBool(b, *ptr.Bool()), nil
	case model.Int8:
		return jsontoken.AppendInt(b, int64(*ptr.Int8())), nil
	case model.Int16:
		return jsontoken.AppendInt(b, int64(*ptr.Int16())), nil
	case model.Int32:
		return jsontoken.AppendInt(b, int64(*ptr.Int32())), nil
	case model.Int64:
		return jsontoken.AppendInt(b, *ptr.Int64()), nil
	case model.Uint8:
		return jsontoken.AppendUint(b, uint64(*ptr.Uint8())), nil
	case model.Uint16:
		return jsontoken.AppendUint(b, uint64(*ptr.Uint16())), nil
	case model.Uint32:
		return jsontoken.AppendUint(b, uint64(*ptr.Uint32())), nil
	case model.Uint64:
		return jsontoken.AppendUint(b, *ptr.Uint64()), nil
	case model.Float32:
		if v := *ptr.Float32(); jsontoken.Finite(float64(v)) {
			return jsontoken.AppendFloat32(b, v), nil
		}
		return b, notFinite(p.At(ptr).Interface())
	case model.Float64:
		if v := *ptr.Float64(); jsontoken.Finite(v) {
			return jsontoken.AppendFloat64(b, v), nil
		}
		return b, notFinite(p.At(ptr).Interface())
	case model.String:
		return e.string(b, *ptr.Text())
	case model.Number:
		return AppendNumber(b, *ptr.Text())
	case model.Bytes:
		if v := *ptr.Bytes(); v != nil || e.NilAsEmpty {
			return jsontoken.AppendBytes(b, v), nil
		}
		return jsontoken.AppendNull(b), nil
	case model.Array:
		return e.elements(b, p, ptr, p.Len)
	case model.Slice:
		if first, n := ptr.Elements(); !first.IsNil() || e.NilAsEmpty {
			return e.elements(b, p, first, n)
		}
		return jsontoken.AppendNull(b), nil
	case model.Map:
		return e.mapAt(b, p, ptr)
	case model.Struct:
		return e.members(b, p, ptr)
	case model.OpenStruct:
		return e.openStruct(b, p, ptr)
	case model.Pointer:
		return e.pointer(b, p, ptr.Load())
	case model.Interface:
		if p.IsAny {
			return e.dynamic(b, *ptr.Any())
		}
		return e.withMethods(b, p.Type, p.Held(ptr))
	case model.Time:
		return e.time(b, memory.As[time.Time](ptr))
	case model.Custom:
		return e.custom(b, p, ptr)
	case model.OwnHook, model.TextHook:
		return e.hook(b, p.Encode, p.Type, p.Receiver(ptr))
	}
	return b, newValueFault(jsontoken.UnsupportedType, p.Type, p.TypeFault.Clone())
}

func (e *encoder) members(b []byte, p *engine.Plan, base memory.Pointer) ([]byte, *ValueFault) {
	if e.room <= e.cycleRoom && e.refuses(p, base, 1) {
		return b, e.tooDeep(p.Type)
	}
	e.room--
	start := len(b)
	if len(p.Members) == 0 {
		e.room++
		return jsontoken.CloseObject(b, start), nil
	}
	// Every variable of the loop is reloaded after every call, so it has few.
	for m, last := &p.Members[0], &p.Members[len(p.Members)-1]; ; m = m.Next() {
		if !m.Optional || !m.Omitted(base) {
			b = appendLiteral(b, &m.Key)
			form, p, ptr := m.Encode, m.Plan, base.Field(m.Offset)
			if form == model.Pointer && !ptr.Load().IsNil() && p.Elem.Encode != model.Unsupported && !p.EndsInInterface() {
				form, p, ptr = p.Elem.Encode, p.Elem, ptr.Load()
			}
			switch {
			case form == model.String && !e.Strict:
				b = jsontoken.AppendString(b, *ptr.Text(), e.html)
			case form == model.Int64:
				b = jsontoken.AppendInt(b, *ptr.Int64())
			case form == model.Bool:
				b = jsontoken.AppendBool(b, *ptr.Bool())
			case form == model.Float64 && jsontoken.Finite(*ptr.Float64()):
				b = jsontoken.AppendFloat64(b, *ptr.Float64())
			default:
				var f *ValueFault
				if form == model.Unsupported {
					b, f = e.unusual(b, m, m.Find(base))
				} else {
					b, f = e.value(b, p, ptr)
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
	return inline.One(func() []byte {
		n := len(b)
		if l.Len > engine.ShortLiteral || cap(b)-n < engine.ShortLiteral {
			return append(b, l.Text...)
		}
		// In two parts, as the compiler calls memmove for more than 16 bytes.
		to := memory.First(b).Add(n)
		*memory.As[[16]byte](to) = [16]byte(l.Padded[:16])
		*memory.As[[8]byte](to.Add(16)) = [8]byte(l.Padded[16:])
		return b[:n+l.Len]
	})
}

// unusual appends a member that is quoted, or behind an embedded pointer.
func (e *encoder) unusual(b []byte, m *engine.Member, ptr memory.Pointer) ([]byte, *ValueFault) {
	p := m.Plan
	if !m.Quoted {
		return e.value(b, p, ptr)
	}
	if p.Encode == model.Pointer {
		if p, ptr = p.Elem, ptr.Load(); ptr.IsNil() {
			return jsontoken.AppendNull(b), nil
		}
	}
	switch {
	case p.Encode.IsHook() || p.Encode == model.Custom:
		return e.value(b, p, ptr)
	case p.Encode == model.String:
		return jsontoken.AppendQuotedString(b, *ptr.Text(), e.html), e.checkText(*ptr.Text())
	}
	b, f := e.value(append(b, '"'), p, ptr)
	return append(b, '"'), f
}

func (e *encoder) elements(b []byte, p *engine.Plan, first memory.Pointer, n int) ([]byte, *ValueFault) {
	if e.room <= e.cycleRoom && e.refuses(p.Elem, first, n) {
		return b, e.tooDeep(p.Type)
	}
	start, elem := len(b), p.Elem
	switch {
	case elem.Encode == model.Int32:
		b = appendInts(b, memory.Slice[int32](first, n))
	case elem.Encode == model.Int64:
		b = appendInts(b, memory.Slice[int64](first, n))
	case elem.Encode == model.String && !e.Strict:
		for _, s := range memory.Slice[string](first, n) {
			b = jsontoken.AppendString(append(b, ','), s, e.html)
		}
	default:
		e.room--
		for i := range n {
			var f *ValueFault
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
func (e *encoder) pointer(b []byte, p *engine.Plan, target memory.Pointer) ([]byte, *ValueFault) {
	switch p, target = p.Innermost(target); {
	case target.IsNil():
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
func (e *encoder) reflected(b []byte, v any) ([]byte, *ValueFault) {
	p := e.planner().PlanFor(v)
	if p.Encode == model.Pointer {
		return e.pointer(b, p, memory.In(v))
	}
	box := p.Box(reflect.ValueOf(v))
	b, f := e.value(b, p, box.Ptr)
	p.Unbox(box)
	return b, f
}

// refuses reports whether the n values from first onward may not open another level.
func (e *encoder) refuses(p *engine.Plan, first memory.Pointer, n int) bool {
	return e.room <= 0 || e.room == e.cycleRoom && e.planner().HoldsItself(p, first, n)
}
