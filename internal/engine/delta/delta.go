// Package delta codes the changes from one value of a bitpack layout to another.
// The bytes are described in docs/deltas.md.
//
// A delta is between two values as Decode would give them. For most layouts each
// field alone says what that is, so the values are compared where they lie. If an
// expression or a hook has a say, the layout is indirect: the values are encoded and
// decoded first, and so is the result. The flat program thus stays the only place
// that knows what the tags mean.
package delta

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
	"github.com/taut/taut/internal/typecache"
)

// A Coder codes the deltas of one type.
type Coder struct {
	*packed.Layout
	root     *part
	indirect bool
	hasState bool // decoding depends on the target, or runs code that may keep it
	hasSum   bool
	framed   bool // a whole message needs a length, since it may read to the end of the input

	scratches sync.Pool
}

var coders typecache.Cache[Coder]

// For returns the Coder of a layout that has no TypeFault.
func For(l *packed.Layout) *Coder {
	if c := coders.Load(l.Root.Type); c != nil {
		return c
	}
	b := builder{structs: map[*packed.Node]*part{}}
	c := &Coder{Layout: l, root: b.part(l.Root), hasSum: l.Root.HasSum(), framed: l.TakesRest || l.CallsUser}
	c.indirect, c.hasState = b.indirect, b.hasState
	return coders.Store(l.Root.Type, c)
}

// wholeMark is the first byte of a delta that needs no base. Any other starts with a 1 bit.
const wholeMark = 0

// A scratch is the memory of one call.
type scratch struct {
	tables   stack
	unsharer unsharer
	options  options.Set

	before, after decoded
	result        memory.Pointer
	wire          []byte // of the result
}

// A decoded is a value as a receiver would hold it, and the bytes that it borrows.
type decoded struct {
	wire  []byte
	value memory.Pointer
}

func (c *Coder) scratch(o *options.Set) *scratch {
	s, _ := c.scratches.Get().(*scratch)
	if s == nil {
		s = new(scratch)
	}
	s.options = *o
	return s
}

func (c *Coder) release(s *scratch) {
	if c.CallsUser { // a method may keep its receiver, and the bytes that it was given
		return
	}
	s.tables = s.tables[:0]
	c.scratches.Put(s)
}

// blank returns the scratch value in slot, ready to be decoded into as v would be.
func (c *Coder) blank(slot *memory.Pointer, v memory.Pointer, o *options.Set) memory.Pointer {
	if slot.IsNil() || c.hasState {
		*slot = memory.OfValue(reflect.New(c.Root.Type))
	}
	if c.hasState {
		(&primer{room: o.MaxDepth()}).prime(c.root, *slot, v)
	}
	return *slot
}

func (c *Coder) encode(wire *[]byte, v memory.Pointer, o *options.Set) (err error) {
	*wire, err = c.Encoder(o).AppendBest((*wire)[:0], v, o)
	return err
}

// decodeOwn fills d.value from d.wire, which is the encoding of v.
func (c *Coder) decodeOwn(d *decoded, v memory.Pointer, o options.Set) error {
	o.Borrow, o.Strict, o.MaxMemory = true, false, 0
	_, err := c.Decoder(&o).Decode(d.wire, c.blank(&d.value, v, &o), &o)
	return err
}

// asDecoded returns base as a receiver would hold it, if the layout is indirect.
func (c *Coder) asDecoded(s *scratch, base memory.Pointer) (memory.Pointer, error) {
	if !c.indirect {
		return base, nil
	}
	err := c.encode(&s.before.wire, base, &s.options)
	if err == nil {
		err = c.decodeOwn(&s.before, base, s.options)
	}
	return s.before.value, err
}

func (c *Coder) refuse(v memory.Pointer) error {
	switch {
	case c.hasSum:
		return c.Public(fault.Unsupported("a type with a sum has no deltas: take the sum out, and put one around the delta"))
	case v.IsNil():
		return c.Public(packed.NilPointer())
	}
	return nil
}

// Append adds the delta from base, which may be nil, to v. On an error it returns dst as it is.
func (c *Coder) Append(dst []byte, base, v memory.Pointer, o *options.Set) ([]byte, error) {
	if err := c.refuse(v); err != nil {
		return dst, err
	}
	s := c.scratch(o)
	defer c.release(s)

	// Encoding checks v as Append would, and tells what a delta has to beat.
	if err := c.encode(&s.after.wire, v, &s.options); err != nil {
		return dst, err
	}
	if c.indirect && (!base.IsNil() || c.root.hasKeys) {
		if c.decodeOwn(&s.after, v, s.options) != nil {
			return c.appendWhole(dst, s.after.wire), nil
		}
		v = s.after.value
	}
	if f := s.tables.checkKeys(c.root, v); f != nil {
		return dst, c.Public(f)
	}
	if !base.IsNil() {
		out, f := c.appendChanges(s, dst, base, v)
		if f != nil {
			return dst, c.Public(f)
		}
		if len(out) > len(dst) && len(out)-len(dst) <= 1+len(s.after.wire) {
			return out, nil
		}
		dst = out[:len(dst)]
	}
	return c.appendWhole(dst, s.after.wire), nil
}

func (c *Coder) appendWhole(dst, wire []byte) []byte {
	if dst = append(slices.Grow(dst, 1+len(wire)), wholeMark); c.framed {
		dst = binary.AppendUvarint(dst, uint64(len(wire)))
	}
	return append(dst, wire...)
}

// appendChanges adds nothing if only the whole message can give v.
func (c *Coder) appendChanges(s *scratch, dst []byte, base, v memory.Pointer) ([]byte, *fault.Fault) {
	base, err := c.asDecoded(s, base)
	if err != nil {
		return dst, nil //nolint:nilerr // the whole message needs no base
	}
	w := writer{tables: &s.tables, options: &s.options}
	w.Start(dst, true, s.options.MaxDepth())
	w.Put(1, 1)
	w.flagged(c.root, base, v)
	if w.repeated != nil {
		return dst, w.repeated
	}
	if c.indirect && len(s.after.wire) > mostRebuilt(len(s.before.wire), len(w.Buffer())-len(dst)) {
		return dst, nil
	}
	// A hook may code itself otherwise outside its message, and a param stays at its
	// index when elements move. So try what the receiver will do.
	if c.hasState {
		trial := &scratch{options: s.options, before: s.before}
		trial.options.MaxMemory = 0
		if _, err := c.rebuild(trial, w.Buffer()[len(dst):], base, v); w.failed || err != nil || !bytes.Equal(trial.wire, s.after.wire) {
			return dst, nil //nolint:nilerr // as above
		}
	}
	return w.Buffer(), nil
}

// Decode reads the delta at the start of src into v, and returns the bytes that it took.
func (c *Coder) Decode(src []byte, base, v memory.Pointer, o *options.Set) (n int, err error) {
	if err := c.refuse(v); err != nil {
		return 0, err
	}
	s := c.scratch(o)
	defer c.release(s)
	s.options.Borrow = false
	s.unsharer.borrowed, s.unsharer.room = o.Borrow, o.MaxDepth()

	switch {
	case len(src) == 0:
		return 0, c.Public(fault.New(fault.ErrInsufficientData, 0, "the delta is empty"))
	case src[0] == wholeMark:
		return c.decodeWhole(s, src, base, v)
	case src[0] < 0x80:
		return 0, c.Public(fault.New(fault.ErrSyntax, 0, "no delta starts with the byte %#02x", src[0]))
	case base.IsNil():
		return 0, c.Public(fault.New(fault.ErrMismatch, 0, "the delta needs a base, and that is nil"))
	case !c.indirect:
		return c.decodeDirectly(s, src, base, v)
	}
	held, err := c.asDecoded(s, base)
	if err != nil {
		return 0, err
	}
	if n, err = c.rebuild(s, src, held, v); err != nil {
		return 0, err
	}
	if _, f := c.decodeMessage(s, s.wire, 0, base, v); f != nil {
		f.Offset = min(f.Offset, 0) // it is in no input of the caller's
		return 0, c.Public(f)
	}
	return n, nil
}

func (c *Coder) decodeWhole(s *scratch, src []byte, base, v memory.Pointer) (int, error) {
	start := 1
	if c.framed {
		r := bittoken.NewReader(src, start, false, 0)
		size, f := r.Varint(bittoken.LEB128)
		if start = r.Offset(); f == nil && size > uint64(len(src)-start) {
			f = fault.New(fault.ErrInsufficientData, start, "need %d bytes, have %d", size, len(src)-start)
		}
		if f != nil {
			return 0, c.Public(f)
		}
		src = src[:start+int(size)]
	}
	n, f := c.decodeMessage(s, src, start, base, v)
	if f == nil && c.framed {
		n = len(src)
	}
	return n, c.Public(f)
}

// decodeMessage reads the whole message at src[start:] into v.
func (c *Coder) decodeMessage(s *scratch, src []byte, start int, base, v memory.Pointer) (int, *fault.Fault) {
	decode := func(v memory.Pointer, o *options.Set) (int, *fault.Fault) {
		n, f := c.DecodeAt(src, start, v, o, nil)
		if f == nil {
			f = s.tables.checkKeys(c.root, v)
		}
		if f != nil {
			f.Offset = max(f.Offset, 0)
			return 0, f
		}
		return n, nil
	}
	if v == base { // an error must leave it as it is
		if _, f := decode(c.blank(&s.result, v, &s.options), &s.options); f != nil {
			return 0, f
		}
		s.options.MaxMemory = 0
	}
	if f := c.unshare(s, base, v); f != nil {
		return 0, f
	}
	return decode(v, &s.options)
}

func (c *Coder) unshare(s *scratch, base, v memory.Pointer) *fault.Fault {
	if base == v {
		base = memory.Pointer{}
	}
	if !s.unsharer.unshare(c.root, base, v) {
		return tooDeep(0, &s.options)
	}
	return nil
}

func (c *Coder) decodeDirectly(s *scratch, src []byte, base, v memory.Pointer) (int, error) {
	to := v
	if v == base { // an error must leave it as it is
		to = c.blank(&s.result, v, &s.options)
	} else if f := c.unshare(s, base, v); f != nil {
		return 0, c.Public(f)
	}
	n, f := c.readChanges(s, src, base, to)
	if f == nil && to != v {
		if f = c.unshare(s, base, v); f == nil {
			r := reader{options: &s.options}
			r.Start(nil, 0, true, s.options.MaxDepth())
			f = r.copy(c.root, to, v)
		}
	}
	return n, c.Public(f)
}

// rebuild leaves in s.wire the message that a delta stands for, under the params of v.
func (c *Coder) rebuild(s *scratch, src []byte, base, v memory.Pointer) (int, error) {
	result := c.blank(&s.result, v, &s.options)
	n, f := c.readChanges(s, src, base, result)
	if f != nil {
		return 0, c.Public(f)
	}
	if c.hasState { // an absent field was zeroed whole
		(&primer{room: s.options.MaxDepth(), afterwards: true}).prime(c.root, result, v)
	}
	most := mostRebuilt(len(s.before.wire), n)
	if limit := s.options.MaxMemory; limit > 0 && limit < most-len(s.before.wire) {
		most = len(s.before.wire) + limit
	}
	s.wire, f = c.AppendAtMost(s.wire[:0], result, &s.options, most)
	return n, c.Public(f)
}

// mostRebuilt returns how long a message may be that a base and a delta of these lengths
// give. Padding could otherwise turn a few bytes into gigabytes.
func mostRebuilt(base, delta int) int {
	return int(min(int64(base)+256*int64(delta)+64<<10, math.MaxInt))
}

func (c *Coder) readChanges(s *scratch, src []byte, base, v memory.Pointer) (n int, f *fault.Fault) {
	r := reader{tables: &s.tables, options: &s.options, rounds: !c.indirect}
	r.Start(src, 0, true, s.options.MaxDepth())
	r.SetOptions(true, false) // the writer leaves no choice, so any other spelling is damage
	r.LimitMemory(s.options.MaxMemory)
	r.Take(1)
	if f = r.flagged(c.root, base, v); f == nil {
		f = s.tables.checkKeys(c.root, v)
	}
	if f == nil {
		n, f = r.Finish()
	}
	if f != nil {
		f.Offset = max(f.Offset, 0)
		return 0, f
	}
	return n, nil
}
