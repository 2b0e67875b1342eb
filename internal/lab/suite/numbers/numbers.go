// Package numbers is the lab's suite for turning a slice of uint32 into bytes, and
// bytes into such a slice or its sum, in both byte orders.
package numbers

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// Suite is the name of this suite.
const Suite = "numbers"

const (
	usualCount = 8192
	fullCount  = 16 << 20
)

// An Entry is one way to write or read numbers. It has one of the functions.
type Entry struct {
	Variant string
	Role    result.Role
	Traits  []string
	Note    string

	// OrderBlind marks a copy or a cast, which leaves the bytes as they are. It
	// is checked against the machine's own order, and takes part in the other
	// only if it is the limit.
	OrderBlind bool

	// Append appends the bytes of src to dst, which has room for them.
	Append func(dst []byte, src []uint32, order binary.ByteOrder) ([]byte, error)

	// Decode returns the numbers in src. dst has room for them, and may be used.
	Decode func(dst []uint32, src []byte, order binary.ByteOrder) ([]uint32, error)

	Sum func(src []byte, order binary.ByteOrder) (uint32, error)
}

// Register enters each entry for every count and byte order.
func Register(entries ...Entry) {
	harness.Register(Suite, func(p *harness.Plan) {
		counts := []int{usualCount}
		if p.Full {
			counts = append(counts, fullCount)
		}
		for _, count := range counts {
			for _, e := range entries {
				e.plan(p, "little-endian", binary.LittleEndian, count)
				e.plan(p, "big-endian", binary.BigEndian, count)
			}
		}
	})
}

func (e Entry) plan(p *harness.Plan, workload string, order binary.ByteOrder, count int) {
	if probe := []byte{1, 0}; e.OrderBlind && order.Uint16(probe) != binary.NativeEndian.Uint16(probe) {
		if e.Role != result.Limit {
			return
		}
		order = binary.NativeEndian
	}
	c := harness.Case{Workload: workload, Size: count, Operation: result.Decode, Variant: e.Variant, Role: e.Role, Traits: e.Traits}
	operation := (*trial).decode
	if e.Append != nil {
		c.Operation, operation = result.Encode, (*trial).encode
	} else if e.Sum != nil {
		c.Operation, operation = "sum", (*trial).sum
	}
	p.Time(c, func() (harness.Op, error) {
		op := harness.Op{Items: count, Bytes: 4 * count, Note: e.Note}
		op.Run, op.Check = operation(newTrial(p.Seed, order, count), e)
		return op, nil
	})
}

// A trial changes one number of its input before each operation, so that an old
// result is a wrong one, yet the input stays in cache.
type trial struct {
	order binary.ByteOrder
	src   []byte
	err   error
}

func newTrial(seed uint64, order binary.ByteOrder, count int) *trial {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	t := &trial{order: order, src: make([]byte, 4*count)}
	_, _ = rand.NewChaCha8(key).Read(t.src)
	return t
}

func (t *trial) change() { t.src[len(t.src)-1]++ }

func (t *trial) encode(e Entry) (run func(int), check func() error) {
	values := make([]uint32, len(t.src)/4)
	for i := range values {
		values[i] = t.order.Uint32(t.src[4*i:])
	}
	got := make([]byte, 0, len(t.src))
	run = func(n int) {
		for ; n > 0 && t.err == nil; n-- {
			values[len(values)-1]++
			got, t.err = e.Append(got[:0], values, t.order)
		}
	}
	return run, func() error { return t.compare("wrote", got, values) }
}

// compare checks that wire is the bytes of values.
func (t *trial) compare(verb string, wire []byte, values []uint32) error {
	if t.err != nil {
		return t.err
	}
	if len(wire) != 4*len(values) {
		return fmt.Errorf("%s %d numbers in %d bytes", verb, len(values), len(wire))
	}
	for i, v := range values {
		if onWire := t.order.Uint32(wire[4*i:]); v != onWire {
			return fmt.Errorf("number %d is %#x, but its bytes stand for %#x", i, v, onWire)
		}
	}
	return nil
}

func (t *trial) decode(e Entry) (run func(int), check func() error) {
	dst := make([]uint32, len(t.src)/4)
	var got []uint32
	run = func(n int) {
		for ; n > 0 && t.err == nil; n-- {
			t.change()
			got, t.err = e.Decode(dst, t.src, t.order)
		}
	}
	return run, func() error { return t.compare("read", t.src, got) }
}

func (t *trial) sum(e Entry) (run func(int), check func() error) {
	var got uint32
	run = func(n int) {
		for ; n > 0 && t.err == nil; n-- {
			t.change()
			got, t.err = e.Sum(t.src, t.order)
		}
	}
	check = func() error {
		var want uint32
		for i := 0; i < len(t.src); i += 4 {
			want += t.order.Uint32(t.src[i:])
		}
		if t.err == nil && got != want {
			return fmt.Errorf("the sum is %#x, want %#x", got, want)
		}
		return t.err
	}
	return run, check
}
