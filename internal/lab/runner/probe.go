package runner

import (
	"cmp"
	"context"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// probe runs untimed cases, one at a time since some of them watch the clock.
func (r *Runner) probe(ctx context.Context, entries []*entry) {
	for _, e := range entries {
		reply := r.perform(ctx, e)
		if ctx.Err() != nil {
			return
		}
		if f := reply.Failure; f != nil {
			fact := result.Fact{Text: string(f.Status), Verdict: result.Bad, Detail: f.Reason}
			if f.Status == result.Unsupported {
				fact.Verdict = ""
			}
			reply.Facts = []result.Fact{fact}
		}
		for _, fact := range reply.Facts {
			fact.Suite = r.suiteName(cmp.Or(fact.Suite, e.Suite))
			fact.Workload = cmp.Or(fact.Workload, e.Workload)
			fact.Library = cmp.Or(fact.Library, e.row.Library)
			fact.Table = cmp.Or(fact.Table, e.Table, e.Operation)
			fact.Column = cmp.Or(fact.Column, e.Column, e.Operation)
			fact.Detail = brief(fact.Detail)
			r.Facts = append(r.Facts, fact)
		}
	}
}

func (r *Runner) perform(ctx context.Context, e *entry) harness.Reply {
	request := harness.Request{Verb: harness.Perform, Case: e.index}
	if e.Kind != harness.Isolated {
		return r.askUnlessHung(ctx, e, request)
	}
	child := r.newWorker(e.worker.Program, r.opts.Child)
	defer func() { child.process.stop() }()
	return child.ask(ctx, request)
}
