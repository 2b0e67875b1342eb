package counted

import (
	"bytes"
	"slices"
	"sync"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

func (e *encoder) mapOf(b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	if ptr.Load().IsNil() && !e.nilAsEmpty {
		return append(b, e.syntax.Nil), nil
	}
	if e.depth <= e.cycleDepth && e.refuses(p, ptr, 1) {
		return b, head.TooDeep(fault.NoOffset)
	}
	n := p.MapLen(ptr)
	if b = e.syntax.Maps.Append(b, uint64(n)); n == 0 {
		return b, nil
	}

	if s := e.syntax; !e.strict && !e.deterministic && writtenLeaf(p.Key) == model.String && p.HasStandIn() {
		switch form := writtenLeaf(p.Elem); {
		case form == model.Unsupported:
		case form == model.String:
			return appendTexts(s, b, engine.StringMap[string](ptr)), nil
		case p.Elem.Size == 1:
			return appendScalars(s, b, form, engine.StringMap[uint8](ptr)), nil
		case p.Elem.Size == 2:
			return appendScalars(s, b, form, engine.StringMap[uint16](ptr)), nil
		case p.Elem.Size == 4:
			return appendScalars(s, b, form, engine.StringMap[uint32](ptr)), nil
		default:
			return appendScalars(s, b, form, engine.StringMap[uint64](ptr)), nil
		}
	}

	e.depth--
	entries := p.Gather(ptr, n)
	var f *fault.Fault
	if e.deterministic && n > 1 {
		b, f = e.sortedEntries(b, p, entries)
	} else {
		b, f = e.entries(b, p, entries)
	}
	entries.Release()
	e.depth++
	return b, f
}

// appendTexts and appendScalars are entries for the common maps, with each entry on
// the stack. Counting spares them the search for an entry after the last.
func appendTexts(s *head.Syntax, b []byte, m map[string]string) []byte {
	left := len(m)
	for key, value := range m {
		b = s.AppendString(s.AppendString(b, key), value)
		if left--; left == 0 {
			break
		}
	}
	return b
}

func appendScalars[V head.Unsigned](s *head.Syntax, b []byte, form model.Form, m map[string]V) []byte {
	left := len(m)
	for key, value := range m {
		b = appendScalar(s, s.AppendString(b, key), form, memory.Of(&value))
		if left--; left == 0 {
			break
		}
	}
	return b
}

func (e *encoder) entries(b []byte, p *engine.Plan, entries *engine.Entries) (_ []byte, f *fault.Fault) {
	plainKeys := writtenLeaf(p.Key) == model.String && !e.strict
	for i := range entries.Len {
		if plainKeys {
			b = e.syntax.AppendString(b, *entries.Key(i).Text())
		} else {
			b, f = e.value(b, p.Key, entries.Key(i))
		}
		if f == nil {
			b, f = e.value(b, p.Elem, entries.Value(i))
		}
		if f != nil {
			return b, f.AnyKey(entries.KeyValue(i).Interface())
		}
	}
	return b, nil
}

// keyOrder is reusable room in which to sort a map by its encoded keys.
type keyOrder struct {
	text []byte
	keys []encodedKey
}

type encodedKey struct{ entry, start, end int }

var keyOrders = sync.Pool{New: func() any { return new(keyOrder) }}

// keptKeyText keeps a pooled keyOrder under 4 MiB, even if each key is one byte.
const keptKeyText = 128 << 10

func (o *keyOrder) compare(a, b encodedKey) int {
	return bytes.Compare(o.text[a.start:a.end], o.text[b.start:b.end])
}

func (e *encoder) sortedEntries(b []byte, p *engine.Plan, entries *engine.Entries) (_ []byte, f *fault.Fault) {
	o := keyOrders.Get().(*keyOrder)
	o.text, o.keys = o.text[:0], o.keys[:0]
	for i := range entries.Len {
		start := len(o.text)
		if o.text, f = e.value(o.text, p.Key, entries.Key(i)); f != nil {
			return b, f.AnyKey(entries.KeyValue(i).Interface())
		}
		o.keys = append(o.keys, encodedKey{entry: i, start: start, end: len(o.text)})
	}
	slices.SortFunc(o.keys, o.compare)

	for i, key := range o.keys {
		if i > 0 && o.compare(o.keys[i-1], key) == 0 {
			f = fault.New(fault.ErrMismatch, fault.NoOffset, "two keys have the same encoding, so they have no order")
		} else {
			b, f = e.value(append(b, o.text[key.start:key.end]...), p.Elem, entries.Value(key.entry))
		}
		if f != nil {
			return b, f.AnyKey(entries.KeyValue(key.entry).Interface())
		}
	}
	if cap(o.text) <= keptKeyText {
		keyOrders.Put(o)
	}
	return b, nil
}
