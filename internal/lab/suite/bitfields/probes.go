package bitfields

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/lab/result"
)

const probeSize = 100_000

// agreement compares both directions with the reference.
func (c contender[T]) agreement() ([]result.Fact, error) {
	want, values := c.layout.fresh(c.key, probeSize), make([]T, probeSize)
	wire, err := c.Encode(nil, want.values)
	if err == nil {
		err = want.checkWire(wire)
	}
	if err == nil {
		err = c.Decode(want.wire, values)
	}
	if err == nil {
		err = want.checkValues(values)
	}
	fact := result.Fact{Column: "100,000 packets", Text: "equal", Verdict: result.Good}
	if err != nil {
		fact.Text, fact.Verdict, fact.Detail = "different", result.Bad, err.Error()
	}
	return []result.Fact{fact}, nil
}

// safety runs the entry on bad and on extreme input, and says what it did.
func (c contender[T]) safety() ([]result.Fact, error) {
	good := c.layout.repeated(c.key, 3)
	decode := func(src []byte) error { return c.Decode(slices.Clip(src), make([]T, len(good.values))) }
	overflowing := []T{good.values[0], *c.layout.overflowing, good.values[2]}
	return []result.Fact{
		observe("empty", func() result.Fact { return refusal(decode(nil)) }),
		observe("truncated", func() result.Fact { return refusal(decode(good.wire[:len(good.wire)-1])) }),
		observe("overflowing", func() result.Fact {
			_, err := c.Encode(nil, overflowing)
			return refusal(err)
		}),
		observe("all zeros", func() result.Fact { return c.extreme(make([]byte, len(good.wire)), len(good.values)) }),
		observe("all ones", func() result.Fact { return c.extreme(bytes.Repeat([]byte{0xff}, len(good.wire)), len(good.values)) }),
	}, nil
}

func observe(column string, try func() result.Fact) (fact result.Fact) {
	defer func() {
		if r := recover(); r != nil {
			fact = result.Fact{Text: "panic", Verdict: result.Bad, Detail: fmt.Sprint(r)}
		}
		fact.Column = column
	}()
	return try()
}

// refusal judges the answer to input that has no right result.
func refusal(err error) result.Fact {
	if err == nil {
		return result.Fact{Text: "silent truncation", Verdict: result.Bad}
	}
	return result.Fact{Text: "error", Verdict: result.Good, Detail: err.Error()}
}

// extreme judges the answer to valid input: it must decode to values that both
// the reference and the entry turn back into that input.
func (c contender[T]) extreme(src []byte, n int) result.Fact {
	values := make([]T, n)
	var wire []byte
	err := c.Decode(src, values)
	if err == nil {
		wire, err = c.Encode(nil, values)
	}
	switch {
	case err != nil:
		return result.Fact{Text: "error", Verdict: result.Bad, Detail: err.Error()}
	case !bytes.Equal(wire, src) || !bytes.Equal(referenceEncode(values, c.key.msbFirst), src):
		return result.Fact{Text: "wrong", Verdict: result.Bad, Detail: fmt.Sprintf("read %+v, wrote %x", values[0], wire)}
	default:
		return result.Fact{Text: "correct", Verdict: result.Good}
	}
}

// heap sends a million packets there and back, in ten batches. The live heap
// includes the batch itself and its buffers.
func (c contender[T]) heap() ([]result.Fact, error) {
	var (
		live          [10]uint64
		before, after runtime.MemStats
		allocated     uint64
	)
	op := c.op(result.RoundTrip, probeSize)
	for i := range live {
		runtime.ReadMemStats(&before)
		op.Run(1)
		runtime.ReadMemStats(&after)
		allocated += after.TotalAlloc - before.TotalAlloc
		runtime.GC()
		runtime.ReadMemStats(&after)
		live[i] = after.HeapAlloc
	}
	if err := op.Check(); err != nil {
		return nil, err
	}
	var facts []result.Fact
	for i, size := range live {
		facts = append(facts, result.Fact{Column: strconv.Itoa(i + 1), Value: float64(size), Unit: result.Bytes})
	}
	return append(facts, result.Fact{
		Table: "Total allocation for a million packets", Column: "there and back",
		Value: float64(allocated), Unit: result.Bytes,
	}), nil
}

// Lines counts the lines of the named top-level functions in formatted Go
// source, less blank ones and comments. The struct is the same for every entry,
// and is left out.
func Lines(source string, functions ...string) int {
	count, found, inside := 0, 0, false
	for line := range strings.Lines(source) {
		line = strings.TrimRight(line, "\r\n")
		if rest, ok := strings.CutPrefix(line, "func "); ok {
			if inside = slices.Contains(functions, rest[:strings.IndexAny(rest, "([")]); inside {
				found++
			}
		}
		if text := strings.TrimSpace(line); inside && text != "" && !strings.HasPrefix(text, "//") {
			count++
			inside = line[0] == '\t' || !strings.HasSuffix(line, "}")
		}
	}
	if found != len(functions) {
		panic(fmt.Sprintf("bitfields: the source lacks one of %v", functions))
	}
	return count
}
