package runner

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// compare times the entries of one comparison in shuffled rounds, and adds
// their rows. A comparison that is cut short adds none, for its last check is
// missing.
func (r *Runner) compare(ctx context.Context, entries []*entry) {
	start := time.Now()
	running := r.inTurn(entries, func(e *entry) { r.prepare(ctx, e) })
	for len(running) > 0 {
		running = r.inTurn(running, func(e *entry) {
			if reply, ok := r.send(ctx, e, harness.Request{Verb: harness.Measure}); ok {
				e.row.Samples = append(e.row.Samples, reply.Sample)
			}
		})
		running = r.opts.nextRound(entries, running, time.Since(start))
	}
	r.inTurn(entries, func(e *entry) {
		r.send(ctx, e, harness.Request{Verb: harness.Finish, Profile: r.profile(&e.row)})
	})
	for _, e := range unsettled(entries) {
		e.Unsettled = true
	}

	if ctx.Err() == nil {
		for _, e := range entries {
			r.Rows = append(r.Rows, e.row)
		}
	}
}

// inTurn calls do for each entry that has not failed, and returns those that
// still have not. The order is random, except that the entries of one format
// follow each other: they are ranked together, so they should meet one machine.
func (r *Runner) inTurn(entries []*entry, do func(*entry)) []*entry {
	failed := func(e *entry) bool { return e.row.Status != result.OK }
	entries = slices.DeleteFunc(slices.Clone(entries), failed)
	r.shuffle.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	order := map[string]int{}
	for i, e := range entries {
		order[e.Format] = i
	}
	slices.SortStableFunc(entries, func(a, b *entry) int { return order[a.Format] - order[b.Format] })
	for _, e := range entries {
		do(e)
	}
	return slices.DeleteFunc(entries, failed)
}

// A hangKey names an entry on a workload. One that has hung is not waited for
// a second time.
type hangKey struct {
	library, suite, workload, variant string
}

func (e *entry) hangKey() hangKey { return hangKey{e.worker.Library, e.Suite, e.Workload, e.Variant} }

func (r *Runner) prepare(ctx context.Context, e *entry) {
	if reply, ok := r.send(ctx, e, harness.Request{Verb: harness.Prepare}); ok {
		e.row.Items, e.row.Bytes, e.row.Note = int64(reply.Items), int64(reply.Bytes), reply.Note
		e.row.Traits = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Traits, reply.Traits))))
	}
}

// send records any failure in the entry's row.
func (r *Runner) send(ctx context.Context, e *entry, request harness.Request) (harness.Reply, bool) {
	request.Case, request.Slice = e.index, r.opts.Time/slicesPerRow
	reply := r.askUnlessHung(ctx, e, request)
	if f := reply.Failure; f != nil {
		e.row.Status, e.row.Reason, e.row.Samples = f.Status, brief(f.Reason), nil
	}
	return reply, reply.Failure == nil
}

func (r *Runner) askUnlessHung(ctx context.Context, e *entry, request harness.Request) harness.Reply {
	if failure := r.hung[e.hangKey()]; failure != nil {
		return harness.Reply{Failure: failure}
	}
	reply := e.worker.ask(ctx, request)
	if f := reply.Failure; f != nil && f.Status == result.Hung {
		r.hung[e.hangKey()] = &harness.Failure{Status: f.Status, Reason: "not tried: " + e.row.Operation + " gave " + f.Reason}
	}
	return reply
}

// brief cuts a reason short: some libraries quote their whole input.
func brief(reason string) string {
	const limit = 400
	if runes := []rune(reason); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return reason
}

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN=,.-]+`)

func (r *Runner) profile(row *result.Row) (p harness.Profile) {
	if row.Role == result.Control {
		return p
	}
	base := filepath.Join(r.opts.ProfileDir, unsafeInFileName.ReplaceAllString(row.Name(), "_"))
	if r.opts.CPUProfile {
		p.CPU = base + ".cpu.pprof"
	}
	if r.opts.MemProfile {
		p.Memory = base + ".mem.pprof"
	}
	p.Time = max(r.opts.Time, time.Second) // the CPU profiler samples 100 times a second
	return p
}
