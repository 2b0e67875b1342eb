// Package bitfields is the lab's suite for structs that are packed bit by bit.
// An adapter describes each of its ways to do that as an [Entry], and gives it
// to [Add] once for each layout.
package bitfields

import (
	"errors"
	"runtime"
	"slices"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// Suite is the name to register under.
const Suite = "bitfields"

// A Label says what an entry is, whatever the layout.
type Label struct {
	Variant string
	Note    string
	Role    result.Role

	// OnlyMSBFirst marks a library with no other bit order. It is checked
	// against the same fields in that order, and is not made to reverse them.
	OnlyMSBFirst bool
	// Lines is how many a user writes to code a slice of Packets: see [Lines].
	Lines int
}

// An Entry is one way to code a slice. Its functions hold the loop, so that the
// work for one packet can be inlined, and they must be safe for concurrent use.
type Entry[T comparable] struct {
	Label
	Encode func(dst []byte, vs []T) ([]byte, error) // appends
	Decode func(src []byte, vs []T) error           // fills all of vs
}

// A contender is an entry with its data.
type contender[T comparable] struct {
	Entry[T]
	layout *Layout[T]
	key    poolKey
}

// tickSize is the players of the game server that reports work out, and the
// size at which all but the sweep is timed.
const tickSize = 1000

// Add plans all the cases of one entry on one layout.
func Add[T comparable](p *harness.Plan, l *Layout[T], e Entry[T]) {
	c := contender[T]{e, l, poolKey{p.Seed, e.OnlyMSBFirst}}
	base := harness.Case{Workload: l.name, Variant: e.Variant, Role: e.Role}
	if l.overflowing == nil {
		c.planTimes(p, base, []int{tickSize}, result.Encode, result.Decode)
	} else {
		sizes := []int{100, tickSize, 10_000, 100_000, 1_000_000}
		if p.Full {
			sizes = append(sizes, 10_000_000)
		}
		c.planTimes(p, base, sizes, result.Encode, result.Decode, result.RoundTrip)
		c.planScaling(p, base)
		p.Probe(untimed(base, "safety", result.Safety), c.safety)
		p.Isolate(untimed(base, "heap", result.LiveHeap), c.heap)
		p.Probe(untimed(base, "lines", result.LinesWritten), func() ([]result.Fact, error) {
			return []result.Fact{{Value: float64(e.Lines), Unit: result.Count}}, nil
		})
	}
	p.Probe(untimed(base, "equal", "Agreement with a bit-by-bit reference"), c.agreement)
}

func untimed(c harness.Case, operation, table string) harness.Case {
	c.Operation, c.Table = operation, table
	return c
}

func (c contender[T]) planTimes(p *harness.Plan, row harness.Case, sizes []int, operations ...string) {
	for _, size := range sizes {
		for _, operation := range operations {
			row.Size, row.Operation = size, operation
			p.Time(row, func() (harness.Op, error) { return c.op(operation, size), nil })
		}
	}
}

// planScaling gives every goroutine data of its own, and the same entry.
func (c contender[T]) planScaling(p *harness.Plan, row harness.Case) {
	row.Size, row.Operation = tickSize, result.RoundTrip
	for _, goroutines := range goroutineCounts(runtime.GOMAXPROCS(0)) {
		row.Goroutines = goroutines
		p.Time(row, func() (harness.Op, error) {
			ops := make([]harness.Op, goroutines)
			for i := range ops {
				ops[i] = c.op(result.RoundTrip, tickSize)
			}
			all := ops[0]
			all.Run = nil
			all.Parallel = func(goroutine int) func(int) { return ops[goroutine].Run }
			all.Check = func() (err error) {
				for _, op := range ops {
					err = errors.Join(err, op.Check())
				}
				return err
			}
			return all, nil
		})
	}
}

// goroutineCounts returns the powers of two below cores, cores, and twice that.
func goroutineCounts(cores int) []int {
	var counts []int
	for n := 1; n < cores; n *= 2 {
		counts = append(counts, n)
	}
	return append(counts, cores, 2*cores)
}

// op returns a loop that takes turns among a few inputs, and reuses its output.
func (c contender[T]) op(operation string, size int) harness.Op {
	var inputs [4]batch[T]
	step := min(size, tickSize) // large inputs overlap, to spare memory
	all := c.layout.repeated(c.key, size+step*(len(inputs)-1))
	for i := range inputs {
		inputs[i] = all.slice(i*step, i*step+size)
	}
	encodes, decodes := operation != result.Decode, operation != result.Encode
	var (
		wire    []byte
		values  []T
		turn    int
		failure error
	)
	op := harness.Op{Items: size, Note: c.Note}
	if encodes {
		wire = slices.Grow(wire, len(inputs[0].wire))
		op.Bytes += len(inputs[0].wire)
	}
	if decodes {
		values = make([]T, size)
		op.Bytes += len(inputs[0].wire)
	}
	op.Run = func(n int) {
		// Locals, so that goroutines write to no cache line that they might share.
		at, out, err := turn, wire, failure
		for ; n > 0 && err == nil; n-- {
			at = (at + 1) % len(inputs)
			src := inputs[at].wire
			if encodes {
				out, err = c.Encode(out[:0], inputs[at].values)
				src = out
			}
			if decodes && err == nil {
				err = c.Decode(src, values)
			}
		}
		turn, wire, failure = at, out, err
	}
	op.Check = func() (err error) {
		if failure != nil {
			return harness.Failf(result.Failed, "%v", failure)
		}
		if encodes {
			err = inputs[turn].checkWire(wire)
		}
		if decodes && err == nil {
			err = inputs[turn].checkValues(values)
		}
		return err
	}
	return op
}
