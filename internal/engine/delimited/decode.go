package delimited

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// Unmarshal reads src, which must be one value, through a pointer that is not nil.
func (s *Settings) Unmarshal(src []byte, pointer any) *ValueFault {
	_, f := s.decode(src, true, s.planner().PlanFor(pointer), memory.In(pointer))
	return f
}

// DecodeTyped reads the first value of src through a pointer whose plan is
// known, and returns where the value ends.
func DecodeTyped[T any](s *Settings, src []byte, p *engine.Plan, v *T) (int, *ValueFault) {
	return s.decode(src, false, p, memory.Of(v))
}

func (s *Settings) decode(src []byte, whole bool, p *engine.Plan, target memory.Pointer) (n int, failure *ValueFault) {
	if p.Decode != model.Pointer {
		return 0, newValueFault(jsontoken.UnsupportedType, p.Type, p.TypeFault.Clone())
	}
	d := s.begin(src, jsontoken.Start(src))
	d.value(p.Elem, target)
	d.spend(0) // small allocations are counted, but not always checked
	n = d.Pos()
	if f := d.Finish(whole); f != nil {
		n, failure = 0, d.explain(f, p)
	}
	d.release()
	return n, failure
}

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

// store sets the T at ptr, if the read that gave v succeeded.
func store[T integer, V int64 | uint64](ptr memory.Pointer, v V, ok bool) {
	if ok {
		*memory.As[T](ptr) = T(v)
	}
}

func (d *Decoder) value(p *engine.Plan, ptr memory.Pointer) {
	switch p.Decode {
	case model.Bool:
		if v, ok := d.Bool(); ok {
			*ptr.Bool() = v
		}
	case model.Int8:
		v, ok := d.Int(8)
		store[int8](ptr, v, ok)
	case model.Int16:
		v, ok := d.Int(16)
		store[int16](ptr, v, ok)
	case model.Int32:
		v, ok := d.Int(32)
		store[int32](ptr, v, ok)
	case model.Int64:
		v, ok := d.Int(64)
		store[int64](ptr, v, ok)
	case model.Uint8:
		v, ok := d.Uint(8)
		store[uint8](ptr, v, ok)
	case model.Uint16:
		v, ok := d.Uint(16)
		store[uint16](ptr, v, ok)
	case model.Uint32:
		v, ok := d.Uint(32)
		store[uint32](ptr, v, ok)
	case model.Uint64:
		v, ok := d.Uint(64)
		store[uint64](ptr, v, ok)
	case model.Float32:
		if v, ok := d.Float32(); ok {
			*ptr.Float32() = v
		}
	case model.Float64:
		if v, ok := d.Float64(); ok {
			*ptr.Float64() = v
		}
	case model.String:
		if text, ok := d.Text(); ok {
			*ptr.Text() = d.Keep(text)
		}
	case model.Number:
		if text, ok := d.Number(); ok {
			*ptr.Text() = d.Keep(text)
		}
	case model.Array:
		d.array(p, ptr)
	case model.Slice, model.Bytes:
		d.slice(p, ptr)
	case model.Map:
		d.mapAt(p, ptr)
	case model.Struct:
		d.members(p, ptr)
	case model.OpenStruct:
		d.openStruct(p, ptr)
	case model.Pointer:
		if d.Null() {
			ptr.SetNil()
			break
		}
		if !p.Elem.HasPointers && p.Elem.Decode.IsScalar() && ptr.Load().IsNil() {
			ptr.Store(d.slices.New(p.Elem, &d.pool, d.Left(), false))
		}
		if p, ptr = p.Pointee(ptr, &d.pool); d.spend(0) {
			d.value(p, ptr)
		}
	case model.Interface:
		d.interfaceAt(p, ptr)
	case model.Custom:
		d.custom(p, ptr)
	default:
		d.hook(p, ptr)
	}
}

// hook decodes a type that does so itself, or cannot be decoded at all.
func (d *Decoder) hook(p *engine.Plan, ptr memory.Pointer) {
	switch {
	case p.Decode == model.Time:
		d.OwnHook(memory.As[time.Time](ptr))
		d.pool.SpendZone(memory.As[time.Time](ptr))
		d.spend(0)
	case p.Decode == model.OwnHook:
		d.OwnHook(p.Receiver(ptr).(json.Unmarshaler))
	case d.Null():
		if kind := p.Type.Kind(); kind == reflect.Pointer || (kind == reflect.Map || kind == reflect.Slice) && (p.Decode != model.TextHook || !d.followsV2()) {
			p.Clear(ptr, 1)
		}
	case p.Decode == model.TextHook:
		d.TextHook(p.Receiver(ptr).(encoding.TextUnmarshaler))
	default:
		d.unsupported(p.TypeFault.Why)
	}
}

// OwnHook gives the next value to v.
func (d *Decoder) OwnHook(v json.Unmarshaler) {
	start := d.Pos()
	if t, isTime := v.(*time.Time); d.followsV2() && isTime && d.Peek() == '"' {
		d.TextHook(t) // unlike UnmarshalJSON, this undoes escapes
		return
	}
	raw := d.Skip()
	if _, copies := v.(*json.RawMessage); raw != nil && (!copies || d.spend(uint64(len(raw)))) {
		d.Called(start, v.UnmarshalJSON(raw))
	}
}

// TextHook gives the next value, a string, to v.
func (d *Decoder) TextHook(v encoding.TextUnmarshaler) {
	start := d.Pos()
	if text, ok := d.Text(); ok {
		d.Called(start, v.UnmarshalText(d.lend(text)))
	}
}

// lend returns text for a hook. Some hooks keep what they are given, which
// encoding/json lets pass, so it must not be the pooled scratch space.
func (d *Decoder) lend(text []byte) []byte {
	if d.InInput(text) {
		return text[:len(text):len(text)]
	}
	lent := append(d.pool.Bytes(len(text), d.Left()+len(text))[:0], text...)
	d.spend(0)
	return lent
}

// unsupported skips a value for a type that can take none.
func (d *Decoder) unsupported(why string) {
	earlier := d.Fault()
	d.Mismatch("")
	if f := d.Fault(); f != earlier && !d.Stopped() {
		f.Err, f.Why = fault.ErrUnsupportedType, why
	}
}

func (d *Decoder) members(p *engine.Plan, base memory.Pointer) {
	if !d.Object() {
		return
	}
	var seen memberSet
	keys := p.Prepared.(*jsontoken.Keys)
	for next := 0; ; {
		i := d.Member(keys, next)
		if i < 0 {
			if i == jsontoken.End {
				return
			}
			next = max(next, 1)
			continue
		}
		if d.strict && !seen.add(i) {
			d.Repeated(d.KeyStart())
		}
		next = i + 1

		switch m := &p.Members[i]; m.Decode {
		case model.Unsupported:
			d.unusual(m, base)
		case model.Int64:
			v, ok := d.Int(64)
			store[int64](base.Field(m.Offset), v, ok)
		case model.String:
			if text, ok := d.Text(); ok {
				*base.Field(m.Offset).Text() = d.Keep(text)
			}
		case model.Float64:
			if v, ok := d.Float64(); ok {
				*base.Field(m.Offset).Float64() = v
			}
		case model.Struct:
			d.members(m.Plan, base.Field(m.Offset))
		default:
			d.value(m.Plan, base.Field(m.Offset))
		}
		if d.Failed() {
			d.blameMember(p, &p.Members[i])
		}
	}
}

// A memberSet is the members that an object has named so far.
type memberSet struct {
	first uint64
	rest  map[int]bool
}

// add reports whether i is new.
func (s *memberSet) add(i int) (fresh bool) {
	if i < 64 {
		fresh, s.first = s.first>>i&1 == 0, s.first|1<<i
		return fresh
	}
	if s.rest == nil {
		s.rest = map[int]bool{}
	}
	fresh, s.rest[i] = !s.rest[i], true
	return fresh
}

// unusual decodes a member that is quoted, or behind an embedded pointer.
func (d *Decoder) unusual(m *engine.Member, base memory.Pointer) {
	ptr, f := m.Reach(base, &d.pool)
	switch {
	case !d.spend(0):
	case f != nil:
		d.Refuse(f.Err, d.Pos(), "%s", f.Why)
		d.Skip()
	case m.Quoted:
		if !d.followsV2() || !d.quotedV2(m.Plan, ptr) {
			d.quoted(m.Plan, ptr)
		}
	default:
		d.value(m.Plan, ptr)
	}
}

func (d *Decoder) quoted(p *engine.Plan, ptr memory.Pointer) {
	q, ok := d.Quoted()
	if !ok {
		return
	}
	if p.Decode == model.Pointer {
		if meant, null := q.Null(); meant {
			if null {
				ptr.SetNil()
			}
			return
		}
		if p, ptr = p.Pointee(ptr, &d.pool); !d.spend(0) {
			return
		}
	}
	switch p.Decode {
	case model.OwnHook:
		q.OwnHook(p.Receiver(ptr).(json.Unmarshaler))
	case model.TextHook:
		q.TextHook(p.Receiver(ptr).(encoding.TextUnmarshaler))
	case model.Bool:
		if v, ok := q.Bool(); ok {
			*ptr.Bool() = v
		}
	case model.String, model.Number:
		if v, ok := q.Keep(p.Decode == model.Number); ok {
			*ptr.Text() = v
		}
	default:
		n := q.Numeral()
		storeNumeral(&n, p.Decode, p.Size, ptr)
	}
}

func storeNumeral(n *jsontoken.Numeral, form model.Form, size uintptr, ptr memory.Pointer) (ok bool) {
	var v uint64
	switch bits := 8 * int(size); {
	case form == model.Float32 || form == model.Float64:
		f, ok := n.Float(bits)
		if ok && form == model.Float32 {
			*ptr.Float32() = float32(f)
		} else if ok {
			*ptr.Float64() = f
		}
		return ok
	case form.IsSigned():
		var signed int64
		signed, ok = n.Int(bits)
		v = uint64(signed)
	default:
		v, ok = n.Uint(bits)
	}
	switch size {
	case 1:
		store[uint8](ptr, v, ok)
	case 2:
		store[uint16](ptr, v, ok)
	case 4:
		store[uint32](ptr, v, ok)
	default:
		store[uint64](ptr, v, ok)
	}
	return ok
}

// interfaceAt decodes through a pointer that the interface holds, or else
// replaces what it holds.
func (d *Decoder) interfaceAt(p *engine.Plan, ptr memory.Pointer) {
	if held := reflect.ValueOf(p.Held(ptr)); held.Kind() == reflect.Pointer && !held.IsNil() {
		elem := held.Type().Elem().Kind()
		itself := elem == reflect.Interface && memory.OfValue(held) == ptr
		if !itself && (d.Peek() != 'n' || elem == reflect.Pointer) {
			d.through(held)
			return
		}
	}
	switch {
	case d.Null():
		p.Clear(ptr, 1)
	case p.IsAny:
		if v := d.dynamic(); v != nil {
			*ptr.Any() = v
		}
	default:
		d.Mismatch("null, as the interface " + p.Type.String() + " holds no pointer")
	}
}

func (d *Decoder) through(pointer reflect.Value) {
	p := d.planner.Plan(pointer.Type())
	if d.hops == 0 || p.Decode != model.Pointer {
		d.Abort(fault.New(fault.ErrLimit, d.Pos(), "the target holds a cycle of pointers"))
		return
	}
	d.hops--
	d.value(p.Elem, memory.OfValue(pointer))
	d.hops++
	if d.Fault() != nil && pointee(p).Decode != model.TextHook {
		d.note(p)
	}
}
