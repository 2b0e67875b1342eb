// Package deltas is the lab's suite for sending a world that changes a little at
// each tick, to a receiver that holds the tick before.
package deltas

import (
	"fmt"
	"slices"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// Suite is the name to register under.
const Suite = "deltas"

// An Entry is one way to send a World. Neither function may change base.
type Entry struct {
	Encode func(dst []byte, base, w *World) ([]byte, error) // appends
	Decode func(src []byte, base, w *World) error           // w is reused, and is not base
}

// Add enters a variant. Each of its cases calls open for an Entry of its own.
func Add(variant string, open func() (Entry, error)) {
	harness.Register(Suite, func(p *harness.Plan) {
		c := harness.Case{Workload: "moving-world", Variant: variant}
		for _, operation := range []string{result.Encode, result.Decode} {
			c.Operation = operation
			p.Time(c, func() (harness.Op, error) {
				g, err := play(p.Seed, open)
				if err != nil {
					return harness.Op{}, err
				}
				return g.op(operation), nil
			})
		}
		c.Operation, c.Table = "bytes", "Bytes for each tick"
		p.Probe(c, func() ([]result.Fact, error) {
			g, err := play(p.Seed, open)
			if err != nil {
				return nil, err
			}
			return []result.Fact{
				{Column: "mean", Value: g.meanBytes, Unit: result.Bytes},
				{Column: "of a snapshot", Value: 100 * g.meanBytes / (HeadBytes + population*EntityBytes), Unit: result.Percent},
			}, nil
		})
	})
}

// A game is an entry with its data. Wire i leads from world i to the next.
type game struct {
	Entry
	worlds    []World
	wires     [][]byte
	meanBytes float64
}

// play sends every tick to a receiver that has only what it decoded itself.
func play(seed uint64, open func() (Entry, error)) (*game, error) {
	e, err := open()
	if err != nil {
		return nil, err
	}
	g := &game{Entry: e, worlds: history(seed)}
	held := history(seed)[0]
	for i := range ticks {
		var next World
		wire, err := e.Encode(nil, &g.worlds[i], &g.worlds[i+1])
		if err == nil {
			err = e.Decode(wire, &held, &next)
		}
		if err == nil {
			err = g.check(i, &next)
		}
		if err != nil {
			return nil, err
		}
		held, g.wires = next, append(g.wires, wire)
		g.meanBytes += float64(len(wire)) / ticks
	}
	return g, nil
}

func (g *game) check(i int, got *World) error {
	if want := &g.worlds[i+1]; got.Tick != want.Tick || !slices.Equal(got.Entities, want.Entities) {
		return harness.Failf(result.Wrong, "tick %d came back changed", want.Tick)
	}
	return nil
}

// op makes an operation of one tick.
func (g *game) op(operation string) harness.Op {
	var (
		at   = ticks - 1
		wire []byte
		got  World
		err  error
	)
	run := func(n int) {
		for ; n > 0 && err == nil; n-- {
			if at = (at + 1) % ticks; operation == result.Encode {
				wire, err = g.Encode(wire[:0], &g.worlds[at], &g.worlds[at+1])
			} else {
				err = g.Decode(g.wires[at], &g.worlds[at], &got)
			}
		}
	}
	check := func() error {
		if err == nil && operation == result.Encode {
			err = g.Decode(wire, &g.worlds[at], &got)
		}
		if err != nil {
			return fmt.Errorf("tick %d: %w", at, err)
		}
		return g.check(at, &got)
	}
	return harness.Op{Run: run, Check: check, Bytes: int(g.meanBytes)}
}
