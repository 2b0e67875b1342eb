package binarywire

import (
	"slices"
	"strconv"

	"github.com/taut/taut/internal/token/head"
)

// This file has what only files of the first release call. They do not register, so
// they run under the default options alone.

// Finish returns what an Append method of the type root should, when it has
// extended dst to b.
func (w *Format) Finish(dst, b []byte, f Fault, root string) ([]byte, error) {
	if !f.Failed() {
		if f.fault = w.syntax.CheckSize(len(b) - len(dst)); !f.Failed() {
			return b, nil
		}
	}
	return dst, f.fault.Public(w.format.Dialect.Name, root)
}

// AppendString appends v.
func (w *Format) AppendString(b []byte, v string) []byte { return w.syntax.AppendString(b, v) }

// AppendRaw appends a RawMessage.
func (w *Format) AppendRaw(b, raw []byte, depth int) ([]byte, Fault) {
	return appended(w.syntax.AppendRaw(b, raw, depth, false))
}

// AppendHook appends what the methods of the pointer v give.
func (w *Format) AppendHook(b []byte, hook Hook, v any, depth int) ([]byte, Fault) {
	var e Encoder
	e.walker.Start(w.format, &defaults)
	return e.AppendHook(b, hook, v, depth)
}

// AppendAny appends the value of an interface, by reflection.
func (w *Format) AppendAny(b []byte, v any, depth int) ([]byte, Fault) {
	var e Encoder
	e.walker.Start(w.format, &defaults)
	return e.AppendAny(b, v, depth)
}

// Map is Entries for code that ends with Leave. Nothing makes such a map smaller, so
// it starts small.
func Map[M ~map[K]V, K comparable, V any](d *Decoder, p *M) (int, Fault) {
	const trusted = 64
	n, _, f := enterMap(d, p, trusted)
	return n, f
}

// Key reads the key of a struct's member. An integer comes back in decimal after
// a comma, which no name has, and a key that no member can have as nothing.
func (d *Decoder) Key() ([]byte, Fault) {
	if text, ok := d.walker.PlainString(); ok {
		return textKey(text), Fault{}
	}
	var key head.Key
	switch f := d.walker.Key(&key); {
	case f != nil:
		return nil, Fault{f}
	case key.IsInt:
		return strconv.AppendInt(append(d.walker.Digits[:0], ','), key.Int, 10), Fault{}
	}
	return textKey(key.Text), Fault{}
}

func textKey(text []byte) []byte {
	if len(text) > 0 && text[0] == ',' {
		return nil
	}
	return text
}

// Find reads a key as Key does, and returns its index in keys, or -1.
func (d *Decoder) Find(keys ...string) (int, Fault) {
	key, f := d.Key()
	matches := func(k string) bool { return k == string(key) }
	i := slices.IndexFunc(keys, matches)
	if i < 0 && len(key) > 0 && key[0] == ',' { // an integer may stand for a name such as "404"
		key = key[1:]
		i = slices.IndexFunc(keys, matches)
	}
	return i, f
}

// Next reads the encoded key if it comes next. It counts it off the *n pairs
// that are left, of which one is the current.
func (d *Decoder) Next(n *int, key string) bool {
	if *n < 2 || !d.walker.Take(key) {
		return false
	}
	*n--
	return true
}
