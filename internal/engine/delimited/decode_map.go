package delimited

import (
	"encoding"
	"encoding/json"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
)

func (d *Decoder) mapAt(p *engine.Plan, ptr memory.Pointer) {
	switch {
	case d.Null():
		ptr.SetNil()
		return
	case p.KeyDecode == model.Unsupported:
		d.unsupported("the key type " + p.Key.Type.String() + " has no UnmarshalText")
		return
	case !d.Object():
		return
	case isObject(p, p.KeyDecode):
		m := memory.As[map[string]any](ptr)
		*m = d.object(*m)
		return
	case ptr.Load().IsNil():
		p.MakeMap(ptr, 0)
		d.pool.Spend(block.MapSize(0, 0))
	}
	if !d.strict && isLabels(p) {
		d.labels(p, *memory.As[map[string]string](ptr))
		return
	}

	var seen keySet
	entry, count := p.Entry(), 0
	for text, more := d.Key(true); more; text, more = d.Key(false) {
		d.spend(block.MapGrowth(count, p.Key.Size+p.Elem.Size))
		count++
		entry.Ready()
		// The value comes first, since its failure outranks the key's.
		start, text := d.KeyStart(), d.lend(text)
		d.value(p.Elem, entry.Value(0))
		culprit := p.Key
		if d.Failed() {
			culprit = p.Elem
		}
		valid := !d.Stopped() && d.key(p, entry.Key(0), text, start)
		if valid && d.strict && !seen.add(d, entry.KeyValue(0).Interface()) {
			d.Repeated(start)
		}
		if d.Failed() {
			if !d.pool.Fits(uint64(len(text))) {
				text = text[:min(len(text), 256)] // the error may not take what MaxMemory has refused
			}
			BlameKey(d.blame(culprit), string(text), isInteger(p.KeyDecode))
		}
		if valid {
			entry.Store(ptr)
		} else {
			entry.Drop()
		}
	}
	entry.Release()
}

// labels is mapAt for the commonest map, whose entries need no room of their own.
func (d *Decoder) labels(p *engine.Plan, m map[string]string) {
	for text, more := d.Key(true); more; text, more = d.Key(false) {
		d.pool.Spend(block.MapGrowth(len(m), pairSize))
		key := d.Keep(text)
		text, _ = d.Text()
		value := d.Keep(text)
		if d.Failed() {
			d.blame(p.Elem).Key(key)
		}
		if !d.Stopped() {
			m[key] = value
		}
	}
}

// key stores text at ptr as a key of the map type p, and reports success.
func (d *Decoder) key(p *engine.Plan, ptr memory.Pointer, text []byte, start int) bool {
	switch p.KeyDecode {
	case model.String:
		*ptr.Text() = d.Keep(text)
	case model.Custom:
		return p.Key.Coder.(*Coder).ReadKey(d, p.Key, ptr, text, start)
	case model.OwnHook:
		d.Called(start, p.Key.Receiver(ptr).(json.Unmarshaler).UnmarshalJSON(d.RawKey(start)))
	case model.TextHook:
		d.Called(start, p.Key.Receiver(ptr).(encoding.TextUnmarshaler).UnmarshalText(text))
	case model.Interface:
		return d.namedKey(p.Key, ptr, text, start)
	default:
		n := d.KeyNumeral(block.Borrow(text), start)
		return storeNumeral(&n, p.KeyDecode, p.Key.Size, ptr)
	}
	return !d.Stopped()
}

// A keySet is the keys that an object has had so far. The map that they go into
// cannot tell, since it may have been filled before.
type keySet map[any]bool

// add reports whether key is new.
func (s *keySet) add(d *Decoder, key any) bool {
	if *s == nil {
		*s = keySet{}
	}
	before := len(*s)
	d.spend(boxSize + block.MapGrowth(before, pairSize))
	(*s)[key] = true
	return len(*s) > before
}
