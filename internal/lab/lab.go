// Package lab drives "taut bench": it has the workers built, has them measured,
// and returns what was found.
//
// Suites and adapters are written against package harness. Package build makes
// workers of them, runner measures those, and report shows the result.
package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/taut/taut/internal/lab/build"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/runner"
)

// Suites are the lab's suites, in the order in which they run.
var Suites = []string{"bitfields", "protocols", "deltas", "packets", "numbers", "messages", "codecs", "codegen"}

// TypeSuite is the suite that takes a user's type, document or peers.
const TypeSuite = build.TypeSuite

// The budget of one row, unless the user gives another.
const (
	DefaultTime = 50 * time.Millisecond
	FullTime    = 180 * time.Millisecond
)

// Options say what to measure. Paths are absolute, but for Peers.
type Options struct {
	Suites []string
	Only   *regexp.Regexp
	Time   time.Duration
	Rounds int
	Seed   uint64
	Full   bool
	Depth  int

	Dir     string // where Type and Peers are looked up
	Type    string
	Peers   []string
	File    string
	Samples string

	ProfileDir             string
	CPUProfile, MemProfile bool

	// Progress is told how far each of the two stages, building and measuring,
	// has come.
	Progress func(stage string, done, total int, doing string)

	source   string        // taut's module, if not that of this program
	patience time.Duration // how long a hang lasts, if not the usual
}

// A Session is a set of running workers.
type Session struct {
	opts    Options
	scratch string
	workers *build.Workers
	runner  *runner.Runner
}

// Open builds and starts the workers. The caller must Close the Session.
func Open(ctx context.Context, opts Options) (*Session, error) {
	s := &Session{opts: opts}
	err := s.build(ctx)
	if err == nil {
		err = s.start(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) build(ctx context.Context) (err error) {
	if s.opts.source == "" {
		if s.opts.source, err = build.FindSource(ctx); err != nil {
			return err
		}
	}
	cache, err := build.CacheDir()
	if err != nil {
		return err
	}
	if s.scratch, err = build.NewScratch(cache); err != nil {
		return err
	}
	request := build.Request{
		Source: s.opts.source, Cache: cache, Scratch: s.scratch, Suites: s.opts.Suites,
		Dir: s.opts.Dir, Type: s.opts.Type, Peers: s.opts.Peers,
		Progress: func(done, total int, doing string) { s.opts.Progress("Building", done, total, doing) },
	}
	if s.opts.Only != nil {
		request.Narrow = func(guides *build.Workers) func(string, string) bool { return s.wanted(ctx, guides) }
	}
	s.workers, err = build.Build(ctx, request)
	return err
}

// wanted asks the guides for their jobs, and returns whether Only would keep an
// entry in any job of a suite. Where they cannot tell, every entry is wanted.
func (s *Session) wanted(ctx context.Context, guides *build.Workers) func(suite, entry string) bool {
	opts := s.runnerOptions(guides.TypeName)
	opts.Only = nil
	var jobs map[string][]string
	if r, err := runner.Start(ctx, guides.Programs, opts); err == nil { // start reports any error
		defer r.Close()
		if len(guides.Failures)+len(r.Rows) == 0 {
			jobs = r.Jobs()
		}
	}
	return func(suite, entry string) bool {
		return jobs[suite] == nil || slices.ContainsFunc(jobs[suite], func(job string) bool { return s.opts.Only.MatchString(job + entry) })
	}
}

func (s *Session) runnerOptions(typeName string) runner.Options {
	o := &s.opts
	opts := runner.Options{
		Settings: harness.Settings{Seed: o.Seed, Full: o.Full, Depth: o.Depth, File: o.File, Type: typeName, Samples: o.Samples},
		Suites:   o.Suites, Only: o.Only, Scratch: s.scratch,
		Time: o.Time, Rounds: o.Rounds,
		Worker:     runner.Limits{Patience: cmp.Or(o.patience, 30*time.Second), Memory: 4 << 30},
		Child:      runner.Limits{Patience: cmp.Or(o.patience, 10*time.Second), Memory: 1 << 30},
		ProfileDir: o.ProfileDir, CPUProfile: o.CPUProfile, MemProfile: o.MemProfile,
	}
	if o.Full {
		opts.Time = cmp.Or(o.Time, FullTime)
		opts.Worker.Patience *= 4
	}
	opts.Time = cmp.Or(opts.Time, DefaultTime)
	if o.Type != "" {
		opts.Aliases = map[string]string{TypeSuite: "type"}
	}
	return opts
}

func (s *Session) start(ctx context.Context) (err error) {
	o := &s.opts
	if s.runner, err = runner.Start(ctx, s.workers.Programs, s.runnerOptions(s.workers.TypeName)); err != nil {
		return err
	}
	for _, row := range s.workers.Failures {
		s.runner.Exclude(row)
	}
	switch {
	case len(s.Names()) > 0:
		return nil
	case len(s.runner.Rows) > 0:
		return fmt.Errorf("nothing can be measured: %s: %s", s.runner.Rows[0].Library, s.runner.Rows[0].Reason)
	case o.Only != nil:
		return fmt.Errorf("--only %s matches nothing: --list shows the names", o.Only)
	}
	return errors.New("no library joins " + strings.Join(o.Suites, " or "))
}

// Names returns the full names of what Run would measure.
func (s *Session) Names() []string { return s.runner.Names() }

// Missing says which libraries have no worker, or returns "".
func (s *Session) Missing() string {
	var names []string
	for _, row := range s.workers.Failures {
		if row.Status == result.Unavailable && !slices.Contains(names, row.Library) {
			names = append(names, row.Library)
		}
	}
	if names == nil {
		return ""
	}
	return "Not measured, because they could not be downloaded or built: " + strings.Join(names, ", ") + "."
}

// Run measures. If ctx ends first, it returns what is complete.
func (s *Session) Run(ctx context.Context) *result.Run {
	started, total := time.Now(), len(s.Names())
	s.runner.Run(ctx, func(done int, next *result.Row) {
		s.opts.Progress("Measuring", done, total, next.Suite+" "+next.Workload)
	})
	return &result.Run{
		Started:     started.UTC(),
		Seconds:     time.Since(started).Seconds(),
		Seed:        s.opts.Seed,
		Interrupted: ctx.Err() != nil,
		Machine:     describeMachine(s.workers.Go),
		Modules:     append([]result.Module{ownModule()}, s.workers.Modules...),
		Notes:       s.notes(),
		Rows:        s.runner.Rows,
		Facts:       append(s.runner.Facts, s.workers.Facts...),
	}
}

func (s *Session) notes() (notes []string) {
	switch {
	case s.opts.Samples != "":
		notes = append(notes, fmt.Sprintf("The values of %s are the samples in %s.", s.workers.TypeName, filepath.Base(s.opts.Samples)))
	case s.opts.Type != "":
		notes = append(notes, fmt.Sprintf("The values of %s were generated from seed %d. Real ones, given with --samples, may rank the libraries differently.", s.workers.TypeName, s.opts.Seed))
	}
	if missing := s.Missing(); missing != "" {
		notes = append(notes, missing)
	}
	return notes
}

// Close stops the workers and removes the run's files.
func (s *Session) Close() {
	if s.runner != nil {
		s.runner.Close()
	}
	_ = os.RemoveAll(s.scratch) // what stays is pruned by a later run
}
