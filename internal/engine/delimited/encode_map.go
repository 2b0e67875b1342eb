package delimited

import (
	"encoding"
	"reflect"
	"strconv"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

func (e *encoder) sorter() *sorting {
	if e.sorting == nil {
		e.sorting = sortings.Get().(*sorting)
	}
	return e.sorting
}

func (e *encoder) key(b []byte, key string) ([]byte, *ValueFault) {
	b = append(jsontoken.AppendString(append(b, ','), key, e.html), ':')
	if e.Strict {
		return b, e.checkText(key)
	}
	return b, nil
}

func (e *encoder) object(b []byte, m map[string]any) ([]byte, *ValueFault) {
	if m == nil && !e.NilAsEmpty {
		return jsontoken.AppendNull(b), nil
	}
	if e.room <= 0 || e.room == e.cycleRoom && e.planner().AnyHoldsItself(m) {
		return b, e.tooDeep(reflect.TypeFor[map[string]any]())
	}
	e.room--
	start, s := len(b), e.sorter()
	base := len(s.pairs)
	for key, v := range m {
		if s.add(key, v); len(s.pairs)-base == len(m) {
			break // sparing the search for an entry that is not there
		}
	}
	for _, r := range s.sort(base) {
		var f *ValueFault
		entry := &s.pairs[base+r.place]
		if b, f = e.key(b, entry.key); f == nil {
			b, f = e.dynamic(b, entry.value)
		}
		if f != nil {
			f.Key(entry.key)
			return b, f
		}
	}
	s.drop(base)
	e.room++
	return jsontoken.CloseObject(b, start), nil
}

func (e *encoder) mapAt(b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault) {
	switch {
	case p.KeyEncode == model.Unsupported:
		return b, newValueFault(jsontoken.UnsupportedType, p.Type, fault.Unsupported("the key type %s has no MarshalText", p.Key.Type))
	case isObject(p, p.KeyEncode):
		return e.object(b, *memory.As[map[string]any](ptr))
	case ptr.Load().IsNil() && !e.NilAsEmpty:
		return jsontoken.AppendNull(b), nil
	case e.room <= e.cycleRoom && e.refuses(p, ptr, 1):
		return b, e.tooDeep(p.Type)
	}
	n := p.MapLen(ptr)
	if n == 0 {
		return append(b, "{}"...), nil
	}

	if isLabels(p) && !e.Strict {
		return e.labels(b, *memory.As[map[string]string](ptr)), nil
	}

	entries, s := p.Gather(ptr, n), e.sorter()
	start, base, digits := len(b), len(s.pairs), len(s.digits)
	for i := range n {
		key, f := e.keyText(p, entries.Key(i))
		if f != nil {
			return b, f
		}
		s.add(key, nil)
	}
	e.room--
	for _, r := range s.sort(base) {
		var f *ValueFault
		i := r.place
		if b, f = e.key(b, s.pairs[base+i].key); f == nil {
			b, f = e.value(b, p.Elem, entries.Value(i))
		}
		if f != nil {
			BlameKey(&f.Fault, s.pairs[base+i].key, isInteger(p.KeyEncode))
			return b, f
		}
	}
	e.room++
	s.drop(base)
	s.digits = s.digits[:digits]
	entries.Release()
	return jsontoken.CloseObject(b, start), nil
}

// labels is mapAt for the commonest map, whose entries need no room of their own.
func (e *encoder) labels(b []byte, m map[string]string) []byte {
	start, s := len(b), e.sorter()
	base := len(s.pairs)
	for key, text := range m {
		s.add(key, nil)
		if s.texts = append(s.texts, text); len(s.texts) == len(m) {
			break
		}
	}
	for _, r := range s.sort(base) {
		b = jsontoken.AppendString(append(b, ','), s.pairs[base+r.place].key, e.html)
		b = jsontoken.AppendString(append(b, ':'), s.texts[r.place], e.html)
	}
	s.drop(base)
	clear(s.texts)
	s.texts = s.texts[:0]
	return jsontoken.CloseObject(b, start)
}

// isObject reports whether the map type of p is map[string]any but for its name.
func isObject(p *engine.Plan, key model.Form) bool {
	return key == model.String && p.Elem.Encode == model.Interface && p.Key.Type == reflect.TypeFor[string]() && p.Elem.Type == reflect.TypeFor[any]()
}

// isLabels reports whether p is a map[string]string whose strings have no conversion.
func isLabels(p *engine.Plan) bool {
	return p.Type == reflect.TypeFor[map[string]string]() && p.Elem.Encode == model.String
}

func isInteger(key model.Form) bool { return key.IsInteger() }

// BlameKey adds the step for a map key, which an integer takes without quotes.
func BlameKey(f *fault.Fault, text string, integer bool) {
	if !integer {
		f.Key(text)
	} else if signed, err := strconv.ParseInt(text, 10, 64); err == nil {
		f.AnyKey(signed)
	} else if unsigned, err := strconv.ParseUint(text, 10, 64); err == nil {
		f.AnyKey(unsigned)
	} else {
		f.Key(text)
	}
}

// keyText returns the key at ptr, of the map type p, as JSON names it.
func (e *encoder) keyText(p *engine.Plan, ptr memory.Pointer) (string, *ValueFault) {
	if p.KeyEncode == model.String {
		return *ptr.Text(), nil
	}
	switch s, key := e.sorting, p.Key.At(ptr); {
	case p.KeyEncode == model.Custom:
		return p.Key.Coder.(*Coder).KeyText(memory.Lend(e), p.Key, ptr)
	case JSONv2 && p.KeyEncode == model.Interface:
		return s.keyName(key)
	case p.KeyEncode != model.TextHook && key.CanInt():
		return s.Int(key.Int()), nil
	case p.KeyEncode != model.TextHook:
		return s.Uint(key.Uint()), nil
	case key.Kind() != reflect.Pointer && key.Kind() != reflect.Interface:
		return KeyText(p.Key.Type, key.Addr().Interface().(encoding.TextMarshaler))
	case !key.IsNil():
		return KeyText(p.Key.Type, key.Interface().(encoding.TextMarshaler))
	}
	return "", nil
}

// KeyText returns the name that a key of the type t gives itself.
func KeyText(t reflect.Type, key encoding.TextMarshaler) (string, *ValueFault) {
	text, err := key.MarshalText()
	if err != nil {
		return "", hookFailed(t, "MarshalText", err)
	}
	return string(text), nil
}
