// Package runner starts the lab's workers and takes their measurements. It
// treats every library alike, and outlives whatever one of them does.
package runner

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"time"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// A Program is a worker that has been built.
type Program struct {
	Library string
	Suites  []string // those that it joins
	Entries []string // all the names that its cases may have; nil for any
	Path    string
	Args    []string
}

// Options say what to measure and how hard to try.
type Options struct {
	harness.Settings
	Suites  []string
	Aliases map[string]string // a suite's name in the results, where it differs
	Only    *regexp.Regexp    // nil for every case
	Scratch string            // an empty directory

	Time   time.Duration // the budget of one row
	Rounds int           // 0: as many as the budget and the verdicts call for

	Worker, Child Limits // of a worker, and of the process of an isolated case

	ProfileDir             string
	CPUProfile, MemProfile bool
}

// Limits are what a process may use before it is stopped.
type Limits struct {
	Patience time.Duration // for one request
	Memory   uint64        // in bytes; 0 for no limit
}

// A Runner holds the workers of one run.
type Runner struct {
	opts    Options
	shuffle *rand.Rand
	workers []*worker
	offers  []*entry
	steps   [][]*entry // each a comparison, or untimed cases of one name
	hung    map[hangKey]*harness.Failure

	Rows  []result.Row
	Facts []result.Fact
}

// Start starts the programs and asks for their cases. One that cannot start
// gets a row with the reason. The caller must Close the Runner.
func Start(ctx context.Context, programs []Program, opts Options) (*Runner, error) {
	r := &Runner{
		opts:    opts,
		shuffle: rand.New(rand.NewPCG(opts.Seed, 0)),
		hung:    map[hangKey]*harness.Failure{},
	}
	for _, program := range programs {
		w := r.newWorker(program, opts.Worker)
		failure := w.start(ctx)
		r.workers = append(r.workers, w)
		switch {
		case ctx.Err() != nil:
			r.Close()
			return nil, ctx.Err()
		case failure != nil:
			for _, suite := range program.Suites {
				r.Exclude(result.Row{Suite: suite, Library: program.Library, Status: failure.Status, Reason: failure.Reason})
			}
		case w.process.hello.Rejection != "":
			r.Close()
			return nil, errors.New(w.process.hello.Rejection)
		default:
			w.cases = w.process.hello.Cases
		}
		for _, c := range w.cases {
			if entry := c.Entry(program.Library); program.Entries != nil && !slices.Contains(program.Entries, entry) {
				r.Close()
				return nil, fmt.Errorf("the adapter of %s must list %q in a //lab:entries comment", program.Library, c.Variant)
			}
		}
	}
	r.schedule()
	return r, nil
}

// Exclude records a row that cannot be measured, if it was asked for.
func (r *Runner) Exclude(row result.Row) {
	row.Suite = r.suiteName(row.Suite)
	if r.wanted(&row) {
		r.Rows = append(r.Rows, row)
	}
}

// Names returns the full name of every case that Run would measure.
func (r *Runner) Names() []string {
	var names []string
	for _, step := range r.steps {
		for _, e := range step {
			names = append(names, e.row.Name())
		}
	}
	return names
}

// Jobs returns, for each suite, the names of its cases up to the library.
func (r *Runner) Jobs() map[string][]string {
	jobs := map[string][]string{}
	for _, step := range r.steps {
		job := step[0].row
		job.Library = ""
		jobs[step[0].Suite] = append(jobs[step[0].Suite], job.Name())
	}
	return jobs
}

// Run measures the cases into Rows and Facts, and then races the control. It
// calls progress before each step with the number of cases done. If ctx ends,
// it returns at once and keeps what is complete.
func (r *Runner) Run(ctx context.Context, progress func(done int, next *result.Row)) {
	for _, e := range r.offers {
		e.worker.ask(ctx, harness.Request{Verb: harness.Perform, Case: e.index})
	}
	done := 0
	for _, step := range r.steps {
		if ctx.Err() != nil {
			return
		}
		progress(done, &step[0].row)
		if step[0].Kind == harness.Timed {
			r.compare(ctx, step)
		} else {
			r.probe(ctx, step)
		}
		done += len(step)
	}
	r.control(ctx)
}

// Close stops the workers.
func (r *Runner) Close() {
	for _, w := range r.workers {
		w.process.stop()
	}
}

// A worker is a program with its process, which is started again if it dies.
type worker struct {
	Program
	config   harness.Config
	patience time.Duration
	process  *process
	cases    []harness.Listing
	twins    []*worker // for its other entries in a comparison
}

func (r *Runner) newWorker(program Program, limits Limits) *worker {
	return &worker{Program: program, patience: limits.Patience, config: harness.Config{
		Settings:    r.opts.Settings,
		Suites:      r.opts.Suites,
		Scratch:     r.opts.Scratch,
		MemoryLimit: limits.Memory,
	}}
}

// newTwin returns another worker of w's program, which is not started yet.
func (r *Runner) newTwin(w *worker) *worker {
	twin := r.newWorker(w.Program, r.opts.Worker)
	twin.cases = w.cases
	r.workers = append(r.workers, twin)
	return twin
}

// minStartPatience keeps a short limit for cases from failing a slow start.
const minStartPatience = 20 * time.Second

func (w *worker) start(ctx context.Context) (failure *harness.Failure) {
	if w.process == nil || w.process.ended {
		w.process, failure = startProcess(ctx, w.Program, w.config, max(w.patience, minStartPatience))
	}
	return failure
}

func (w *worker) ask(ctx context.Context, request harness.Request) harness.Reply {
	if failure := w.start(ctx); failure != nil {
		return harness.Reply{Failure: failure}
	}
	return w.process.ask(request, w.patience+2*(request.Slice+request.Profile.Time))
}
