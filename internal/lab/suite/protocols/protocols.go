// Package protocols is the lab's suite for real network packets, coded one at a
// time. An adapter gives an [Entry] to [Add] for each layout that its library knows.
package protocols

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/value"
)

// Suite is the name to register under.
const Suite = "protocols"

// rotation is how many different packets a timed loop takes in turn.
const rotation = 512

// A Layout is one workload. Its packets are held as a P, which has bitpack's tags.
type Layout[P any] struct {
	name string
	draw func(source) P  // a packet, with its lengths and sums filled in
	wire func(*P) []byte // its bytes, worked out with no library's help
}

// summed is a packet with checksums.
type summed interface {
	// sums returns the offset of each in the packet's bytes.
	sums() []int
}

// An Entry is one library's way to code a layout, through its own type V.
type Entry[P, V any] struct {
	Variant, Note string

	// Decode reads each packet in turn into v. Encode writes each in turn into
	// the same buffer, and returns the last. They hold the loop, so that the
	// library is called as directly as a program would call it.
	Decode func(wires [][]byte, v *V) error
	Encode func(values []V) ([]byte, error)

	// Fill and Report convert to and from the library's type. They are not timed.
	Fill   func(v *V, p *P)
	Report func(v *V) P
}

// Add enters e on a layout, both ways.
func Add[P, V any](l Layout[P], e Entry[P, V]) {
	harness.Register(Suite, func(p *harness.Plan) {
		c := harness.Case{Workload: l.name, Variant: e.Variant, Operation: result.Decode}
		p.Time(c, func() (harness.Op, error) { return e.decoding(l.packets(p.Seed)) })
		c.Operation = result.Encode
		p.Time(c, func() (harness.Op, error) { return e.encoding(l.packets(p.Seed)) })
	})
}

func (l Layout[P]) packets(seed uint64) ([]P, [][]byte) {
	s := newSource(seed)
	packets, wires := make([]P, rotation), make([][]byte, rotation)
	for i := range packets {
		packets[i] = l.draw(s)
		wires[i] = l.wire(&packets[i])
	}
	return packets, wires
}

func (e Entry[P, V]) decoding(packets []P, wires [][]byte) (harness.Op, error) {
	var v V
	for i := range packets {
		if p, ok := any(&packets[i]).(summed); ok && !e.refusesWrongSums(p, wires[i]) {
			return harness.Op{}, harness.Failf(result.Wrong, "packet %d: took a wrong checksum", i)
		}
	}
	run := func(from, to int) error { return e.Decode(wires[from:to], &v) }
	return e.op(wires, run, func(i int) error {
		return new(value.Comparison).Compare(reflect.ValueOf(packets[i]), reflect.ValueOf(e.Report(&v)))
	})
}

func (e Entry[P, V]) refusesWrongSums(p summed, wire []byte) bool {
	for _, at := range p.sums() {
		// The sum is never made zero, which in UDP means that there is none.
		damaged := bytes.Clone(wire)
		if damaged[at] ^= 1; damaged[at] == 0 {
			damaged[at] = 2
		}
		if e.Decode([][]byte{damaged}, new(V)) == nil {
			return false
		}
	}
	return true
}

func (e Entry[P, V]) encoding(packets []P, wires [][]byte) (harness.Op, error) {
	values := make([]V, len(packets))
	for i := range values {
		e.Fill(&values[i], &packets[i])
	}
	var got []byte
	run := func(from, to int) (err error) {
		got, err = e.Encode(values[from:to])
		return err
	}
	return e.op(wires, run, func(i int) error {
		if !bytes.Equal(got, wires[i]) {
			return fmt.Errorf("wrote %x, want %x", got, wires[i])
		}
		return nil
	})
}

// op makes an operation of one packet, after checking every packet once. All
// entries write and read the same bytes, so each has read the others'.
func (e Entry[P, V]) op(wires [][]byte, run func(from, to int) error, check func(last int) error) (harness.Op, error) {
	var end, size int
	var failure error
	op := harness.Op{Note: e.Note}
	op.Run = func(n int) {
		for n > 0 && failure == nil {
			start := end % len(wires)
			end = min(start+n, len(wires))
			failure = run(start, end)
			n -= end - start
		}
	}
	op.Check = func() error {
		if failure != nil {
			return harness.Failf(result.Failed, "%v", failure)
		}
		if err := check(end - 1); err != nil {
			return harness.Failf(result.Wrong, "packet %d: %v", end-1, err)
		}
		return nil
	}
	for _, wire := range wires {
		op.Run(1)
		if err := op.Check(); err != nil {
			return harness.Op{}, err
		}
		size += len(wire)
	}
	op.Bytes = size / len(wires)
	return op, nil
}
