package packets

import (
	"cmp"
	"strings"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// A workload is one kind of message, ready to be put to an entry.
type workload[T any] struct {
	planner
	values func(source) []T
	codec  func(*Codecs) Codec[T]
	batch  int // messages in one operation
}

// A planner adds one entry's cases.
type planner struct {
	*harness.Plan
	entry *Entry
}

// rotation is how many messages of one kind take turns.
const rotation = 16

// uniform returns the workload whose operation is one message made by next.
func uniform[T any](p planner, next func(source) T, codec func(*Codecs) Codec[T]) workload[T] {
	values := func(s source) []T { return several(rotation, func() T { return next(s) }) }
	return workload[T]{p, values, codec, 1}
}

// chunks returns the workload whose operation is one Chunk.
func chunks(p planner, payload int) workload[Chunk] {
	values := func(s source) []Chunk { return s.chunks(payload) }
	return workload[Chunk]{p, values, func(c *Codecs) Codec[Chunk] { return c.Chunk }, 1}
}

// mixture returns the workload whose operation is all the messages of a recipe.
func mixture(p planner, r recipe) workload[mixed] {
	return workload[mixed]{p, r.mix, mixedCodec, r.moves + r.players + r.zones + r.chunks}
}

// A trial is a case being prepared. It gathers the flows that Check looks at.
type trial[T any] struct {
	workload[T]
	script *script[T]
	flows  []*flow[T]
}

func (w workload[T]) newCodec() Codec[T] {
	codecs := w.entry.Codecs()
	return w.codec(&codecs)
}

// flow returns a new flow that starts after the message at.
func (t *trial[T]) flow(at int) *flow[T] {
	f := newFlow(t.script, t.newCodec(), at)
	t.flows = append(t.flows, f)
	return f
}

func (t *trial[T]) check() (err error) {
	for _, f := range t.flows {
		err = cmp.Or(err, f.check())
	}
	return err
}

// add plans a case. loops returns, for each goroutine, one that handles n messages.
func (w workload[T]) add(c harness.Case, loops func(*trial[T], *harness.Op) ([]func(n int), error)) {
	c.Variant, c.Role = w.entry.Variant, w.entry.Role
	w.Time(c, func() (harness.Op, error) {
		t := &trial[T]{workload: w, script: newScript(w.values(newSource(w.Seed)))}
		if err := t.script.verify(w.newCodec()); err != nil {
			return harness.Op{}, harness.Failf(result.Wrong, "%v", err)
		}
		op := harness.Op{
			Items: w.batch,
			Bytes: t.script.bytes * w.batch / len(t.script.values),
			Check: t.check,
			Note:  w.entry.Note,
		}
		all, err := loops(t, &op)
		loop := func(i int) func(int) { return func(n int) { all[i](n * w.batch) } }
		if c.Goroutines == 0 {
			op.Run = loop(0)
		} else {
			op.Parallel = loop
		}
		return op, err
	})
}

// inMemory plans a case for each operation.
func (w workload[T]) inMemory(c harness.Case, operations ...string) {
	for _, operation := range operations {
		c.Operation = operation
		w.add(c, func(t *trial[T], _ *harness.Op) (loops []func(int), _ error) {
			for i := range max(c.Goroutines, 1) {
				f := t.flow(i)
				loops = append(loops, map[string]func(int){
					result.Encode:      f.encode,
					result.EncodeFresh: f.encodeFresh,
					result.Decode:      f.decode,
					result.RoundTrip:   f.roundTrip,
				}[operation])
			}
			return loops, nil
		})
	}
}

// overTCP plans a case in which messages cross loopback: in one stream, or, with
// goroutines, one at a time on a connection for each.
func (w workload[T]) overTCP(c harness.Case) {
	c.Operation = result.RoundTrip
	carry, buffer, note := stream[T], 64<<10, "the sender and the receiver each have a goroutine"
	if c.Goroutines > 0 {
		carry, buffer, note = exchange[T], 2<<10, "a connection each, and a write for each packet"
	}
	w.add(c, func(t *trial[T], op *harness.Op) (loops []func(int), _ error) {
		links, err := connect(w.entry, max(c.Goroutines, 1), buffer)
		for i, l := range links {
			sender, receiver := t.flow(i), t.flow(i)
			loops = append(loops, func(n int) { carry(l, sender, receiver, n) })
		}
		op.Bytes += prefixSize * w.batch
		op.Note = strings.TrimPrefix(op.Note+"; "+note, "; ")
		op.Close = func() { disconnect(links...) }
		return loops, err
	})
}
