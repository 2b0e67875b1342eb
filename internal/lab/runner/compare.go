package runner

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

// compare times the entries of one comparison in shuffled rounds, and adds
// their rows. A comparison that is cut short adds none, for its last check is
// missing.
func (r *Runner) compare(ctx context.Context, entries []*entry) {
	deadline := time.Now().Add(r.opts.Time * time.Duration(len(entries)))
	live := slices.Clone(entries)
	each := func(do func(*entry)) {
		r.shuffle.Shuffle(len(live), func(i, j int) { live[i], live[j] = live[j], live[i] })
		for _, e := range live {
			do(e)
		}
		live = slices.DeleteFunc(live, func(e *entry) bool { return e.row.Status != result.OK })
	}

	each(func(e *entry) { r.prepare(ctx, e) })
	for needsRound(timesOf(live), r.opts.Rounds, time.Until(deadline)) {
		each(func(e *entry) {
			if reply, ok := r.send(ctx, e, harness.Request{Verb: harness.Measure}); ok {
				e.row.Samples = append(e.row.Samples, reply.Sample)
			}
		})
	}
	each(func(e *entry) {
		if _, ok := r.send(ctx, e, harness.Request{Verb: harness.Finish, Profile: r.profile(&e.row)}); ok {
			e.row.Unsettled = !stats.Settled(e.row.Times())
		}
	})

	if ctx.Err() == nil {
		for _, e := range entries {
			r.Rows = append(r.Rows, e.row)
		}
	}
}

func timesOf(entries []*entry) [][]float64 {
	times := make([][]float64, len(entries))
	for i, e := range entries {
		times[i] = e.row.Times()
	}
	return times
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
