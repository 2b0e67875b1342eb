package counted

import (
	"encoding/binary"
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

// dynamic appends the value in an interface.
func (e *encoder) dynamic(b []byte, v any) ([]byte, *fault.Fault) {
	if e.plansAll && v != nil {
		return e.reflected(b, v)
	}
	s := e.syntax
	switch v := v.(type) {
	case nil:
		return append(b, s.Nil), nil
	case bool:
		return s.AppendBool(b, v), nil
	case int:
		return s.AppendInt(b, int64(v)), nil
	case int64:
		return s.AppendInt(b, v), nil
	case uint64:
		return s.AppendUint(b, v), nil
	case float64:
		return s.AppendFloat64(b, v), nil
	case string:
		return e.text(b, v)
	case []byte:
		return e.bytes(b, v), nil
	case []any:
		if v != nil {
			return e.anyArray(b, v)
		}
	case map[string]any:
		if v != nil && !e.deterministic {
			return e.anyMap(b, v)
		}
	}
	return e.reflected(b, v)
}

func (e *encoder) reflected(b []byte, v any) (_ []byte, f *fault.Fault) {
	p, value := e.planner.PlanFor(v), reflect.ValueOf(v)
	switch {
	case p.FirstTypeFault != nil:
		return b, p.FirstTypeFault.Clone()
	case value.Kind() != reflect.Pointer:
		box := p.Box(value)
		b, f = e.value(b, p, box.Ptr)
		p.Unbox(box)
		return b, f
	case value.IsNil():
		return append(b, e.syntax.Nil), nil
	case !p.EndsInInterface():
		return e.value(b, p.Elem, memory.In(v))
	case e.hops >= maxHops:
		return b, head.TooDeep(fault.NoOffset)
	}
	e.hops++
	b, f = e.value(b, p.Elem, memory.In(v))
	e.hops--
	return b, f
}

func (e *encoder) anyArray(b []byte, elements []any) (_ []byte, f *fault.Fault) {
	if e.depth <= 0 || e.depth == e.cycleDepth && e.planner.AnyHoldsItself(elements) {
		return b, head.TooDeep(fault.NoOffset)
	}
	e.depth--
	b = e.syntax.Arrays.Append(b, uint64(len(elements)))
	for i, v := range elements {
		if b, f = e.dynamic(b, v); f != nil {
			return b, f.Index(i)
		}
	}
	e.depth++
	return b, nil
}

func (e *encoder) anyMap(b []byte, m map[string]any) (_ []byte, f *fault.Fault) {
	if e.depth <= 0 || e.depth == e.cycleDepth && e.planner.AnyHoldsItself(m) {
		return b, head.TooDeep(fault.NoOffset)
	}
	e.depth--
	left := len(m)
	b = e.syntax.Maps.Append(b, uint64(left))
	for key, v := range m {
		if b, f = e.text(b, key); f == nil {
			b, f = e.dynamic(b, v)
		}
		if f != nil {
			return b, f.Key(key)
		}
		if left--; left == 0 {
			break // sparing the search for an entry that is not there
		}
	}
	e.depth++
	return b, nil
}

func (e *encoder) tag(b []byte, t *Tag) (_ []byte, f *fault.Fault) {
	// Decoding gives an integer below the range of int64 as this bignum.
	if n, ok := t.Content.([]byte); ok && t.Number == head.TagNegativeBignum && len(n) == 8 && n[0] >= 0x80 {
		return e.syntax.Ints[1].Append(b, binary.BigEndian.Uint64(n)), nil
	}
	if e.depth <= 0 || e.depth == e.cycleDepth && e.planner.AnyHoldsItself(t.Content) {
		return b, head.TooDeep(fault.NoOffset)
	}
	e.depth--
	if b, f = e.dynamic(e.syntax.Tags.Append(b, t.Number), t.Content); f != nil {
		return b, f.Field("Content")
	}
	e.depth++
	return b, nil
}
