package jsonwire

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"

	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/memory"
)

// A Sorter lends Entries for maps whose values are of the type V. The zero
// Sorter is ready.
type Sorter[V any] struct{ spare sync.Pool }

// Entries is a copy of a map, in which to put its keys in order. Add each entry,
// call Sort, call Append for each place in turn, and then Release.
type Entries[V any] struct {
	keys    delimited.SortedKeys
	values  []V
	owner   *Sorter[V]
	exposed bool
}

// Entries returns empty Entries.
func (s *Sorter[V]) Entries() *Entries[V] {
	if e, ok := s.spare.Get().(*Entries[V]); ok {
		return e
	}
	return &Entries[V]{owner: s, exposed: delimited.PlanOf((*[1]V)(nil)).ExposedByEncoding()}
}

// Add adds an entry.
func (e *Entries[V]) Add(key string, value V) {
	e.keys.Add(key)
	e.values = append(e.values, value)
}

// AddInt is Add for a signed key.
func (e *Entries[V]) AddInt(key int64, value V) { e.Add(e.keys.Int(key), value) }

// AddUint is Add for an unsigned key.
func (e *Entries[V]) AddUint(key uint64, value V) { e.Add(e.keys.Uint(key), value) }

// AddText is Add for a key that writes itself.
func (e *Entries[V]) AddText(key encoding.TextMarshaler, value V) Fault {
	text, f := delimited.KeyText(nil, key)
	if f != nil {
		f.Type = reflect.TypeOf(key)
	}
	e.Add(text, value)
	return Fault{f}
}

// Sort returns the number of entries.
func (e *Entries[V]) Sort() int { return e.keys.Sort() }

// Append appends a comma, the key in the place i and a colon, and returns the
// key's value.
func (e *Entries[V]) Append(b []byte, i int) ([]byte, *V) {
	b, added := e.keys.Append(b, i)
	return b, &e.values[added]
}

// Blame adds to f the step into the entry in the place i.
func (e *Entries[V]) Blame(f Fault, i int) Fault { e.keys.Blame(f.fault, i); return f }

// Release ends the use of e, and keeps it unless it is large or a hook has seen it.
func (e *Entries[V]) Release() {
	const keptBytes = 1 << 20
	if e.keys.Reset() && uintptr(cap(e.values))*memory.SizeOf[V]() <= keptBytes && !e.exposed {
		clear(e.values)
		e.values = e.values[:0]
		e.owner.spare.Put(e)
	}
}

// An Entry is the place in an object. While More, read a value and call Store, or
// its sibling for the type of the key.
type Entry struct {
	More bool

	key   string
	start int
}

// Map enters an object for v. Its caller reads every value into one variable, so Map
// leaves the whole object to reflection if a hook could keep that variable's address.
// It does so under Strict too.
func Map[M ~map[K]V, K comparable, V any](d Decoder, v *M) Entry {
	if d.walker.RefusesRepeats() || delimited.PlanOf((*V)(nil)).ExposedByDecoding() {
		plain := new(map[K]V(*v))
		d.walker.Dynamic(plain)
		*v = *plain
		return Entry{}
	}
	if d.Null() {
		*v = nil
		return Entry{}
	}
	if !d.walker.Object() {
		return Entry{}
	}
	if *v == nil {
		*v = M{}
	}
	return d.entry(true)
}

// Store moves *value into m, and goes on to the next entry.
func Store[M ~map[K]V, K ~string, V any](d Decoder, e Entry, m M, value *V) Entry {
	if d.walker.Failed() {
		d.walker.Note((*V)(nil))
	}
	if !d.walker.Stopped() {
		m[K(e.key)] = *value
	}
	*value = *new(V)
	return d.nextEntry(e, false)
}

// StoreByInteger is Store for keys that are integers.
func StoreByInteger[M ~map[K]V, K signed | unsigned, V any](d Decoder, e Entry, m M, value *V) Entry {
	if d.walker.Failed() {
		d.walker.Note((*V)(nil))
	}
	var key K
	if !d.walker.Stopped() && storeNumeral(d.walker.KeyNumeral(e.key, e.start), &key) {
		m[key] = *value
	} else if d.walker.Failed() {
		d.walker.NoteKey((*K)(nil))
	}
	*value = *new(V)
	return d.nextEntry(e, true)
}

// StoreByHook is Store for keys that read themselves.
func StoreByHook[M ~map[K]V, K comparable, V any](d Decoder, e Entry, m M, value *V) Entry {
	if d.walker.Failed() {
		d.walker.Note((*V)(nil))
	}
	if key := new(K); !d.walker.Stopped() && d.hookKey(e, key) {
		m[*key] = *value
	}
	*value = *new(V)
	return d.nextEntry(e, false)
}

func (d Decoder) hookKey(e Entry, key any) bool {
	if own, ok := key.(json.Unmarshaler); ok {
		d.walker.Called(e.start, own.UnmarshalJSON(d.walker.RawKey(e.start)))
	} else {
		d.walker.Called(e.start, key.(encoding.TextUnmarshaler).UnmarshalText([]byte(e.key)))
	}
	return !d.walker.Stopped()
}

func (d Decoder) nextEntry(e Entry, integer bool) Entry {
	if d.walker.Failed() {
		delimited.BlameKey(d.walker.Blame(), e.key, integer)
	}
	return d.entry(false)
}

func (d Decoder) entry(first bool) Entry {
	key, more := d.walker.Key(first)
	return Entry{More: more, key: d.walker.Keep(key), start: d.walker.KeyStart()}
}
