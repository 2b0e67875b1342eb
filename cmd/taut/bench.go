package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taut/taut/internal/lab"
	"github.com/taut/taut/internal/lab/report"
	"github.com/taut/taut/internal/lab/workload"
)

func init() { commands = append(commands, newBenchCommand) }

// maxBenchDepth keeps the nested workload, which triples with each level,
// within a worker's memory.
const maxBenchDepth = 8

type benchFlags struct {
	lab.Options
	only, out       string
	list, open, all bool
}

func newBenchCommand() *cobra.Command {
	var b benchFlags
	cmd := &cobra.Command{
		Use:   "bench [suite...]",
		Short: "Measure taut beside other libraries, on its workloads or your type",
		Long: `Bench builds a worker for each library, checks its results, times it in shuffled
rounds, prints the answer on one screen and writes a report with the rest. The
first run downloads and compiles the libraries. Ctrl-C stops it and keeps what
was measured.

The suites are ` + strings.Join(lab.Suites, ", ") + `. With none named, all run.`,
		Example: `  taut bench messages --open
  taut bench codecs --only 'records/decode'
  taut bench --type ./shop.Order --samples orders.jsonl`,
		ValidArgs: lab.Suites,
		RunE: func(cmd *cobra.Command, suites []string) error {
			if err := b.check(cmd, suites); err != nil {
				return err
			}
			return b.run(cmd)
		},
	}
	f := cmd.Flags()
	f.StringVar(&b.Type, "type", "", "measure your own type, given as `PACKAGE.TYPE`, such as ./shop.Order")
	f.StringVar(&b.Samples, "samples", "", "`FILE` of values for --type: JSON, an array or JSON Lines")
	f.StringArrayVar(&b.Peers, "peer", nil, "add your own codec from the adapter in `DIR` (repeatable)")
	f.StringVar(&b.File, "file", "", "measure your own JSON `DOCUMENT`, untyped")
	f.StringVar(&b.only, "only", "", "keep results whose suite/workload/operation/library matches `REGEXP`")
	f.BoolVar(&b.list, "list", false, "print the names of the results and measure nothing")
	f.BoolVar(&b.Full, "full", false, "add the largest sizes and measure for longer")
	f.DurationVar(&b.Time, "time", 0, fmt.Sprintf("time to spend on each row (default %v, or %v with --full)", lab.DefaultTime, lab.FullTime))
	f.IntVar(&b.Rounds, "rounds", 0, "run exactly `N` rounds (default: until the verdicts settle or their time is up)")
	f.Uint64Var(&b.Seed, "seed", 42, "seed `N` of the data and of the order of the rounds")
	f.IntVar(&b.Depth, "depth", workload.DefaultDepth, "`LEVELS` of children in the nested workloads")
	f.StringVar(&b.out, "out", "results", "`DIR` to write the results to")
	f.BoolVar(&b.all, "all", false, allUsage)
	f.BoolVar(&b.open, "open", false, "show the report in a browser")
	f.BoolVar(&b.CPUProfile, "cpuprofile", false, "write a CPU profile of each row to profiles/ among the results")
	f.BoolVar(&b.MemProfile, "memprofile", false, "write an allocation profile of each row there too")
	cmd.MarkFlagsMutuallyExclusive("type", "file")
	return cmd
}

// check finds mistakes in the command line before anything is built.
func (b *benchFlags) check(cmd *cobra.Command, suites []string) (err error) {
	for _, suite := range suites {
		if !slices.Contains(lab.Suites, suite) {
			return usagef("there is no suite %q: choose from %s", suite, strings.Join(lab.Suites, ", "))
		}
	}
	ownData := b.Type != "" || b.File != ""
	if len(suites) == 0 && (ownData || len(b.Peers) > 0) {
		suites = []string{lab.TypeSuite}
	}
	b.Suites = slices.DeleteFunc(slices.Clone(lab.Suites), func(s string) bool { return len(suites) > 0 && !slices.Contains(suites, s) })

	given := cmd.Flags().Changed
	for _, name := range []string{"type", "file", "samples", "out"} {
		if given(name) && cmd.Flag(name).Value.String() == "" {
			return usagef("--%s is empty", name)
		}
	}
	switch {
	case ownData && !slices.Equal(b.Suites, []string{lab.TypeSuite}):
		return usagef("--type and --file run the suite %s and no other", lab.TypeSuite)
	case len(b.Peers) > 0 && (b.File != "" || !slices.Contains(b.Suites, lab.TypeSuite)):
		return usagef("--peer needs --type or the suite %s, and takes no --file", lab.TypeSuite)
	case b.Samples != "" && b.Type == "":
		return usagef("--samples needs --type; for a document with no type, use --file")
	case given("time") && b.Time <= 0:
		return usagef("--time must be more than zero, such as 200ms")
	case given("rounds") && b.Rounds < 1:
		return usagef("--rounds must be at least 1")
	case b.Depth < 0 || b.Depth > maxBenchDepth:
		return usagef("--depth must be from 0 to %d", maxBenchDepth)
	}
	if b.only != "" {
		if b.Only, err = regexp.Compile(b.only); err != nil {
			return usagef("--only: %w", err)
		}
	}
	return b.resolvePaths()
}

// resolvePaths makes paths absolute, since workers run elsewhere.
func (b *benchFlags) resolvePaths() (err error) {
	if b.Dir, err = os.Getwd(); err != nil {
		return err
	}
	for _, input := range []*string{&b.File, &b.Samples} {
		if *input == "" {
			continue
		}
		if info, err := os.Stat(*input); err != nil {
			return err
		} else if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a regular file, and every worker must read it", *input)
		}
		if *input, err = filepath.Abs(*input); err != nil {
			return err
		}
	}
	b.ProfileDir, err = filepath.Abs(filepath.Join(b.out, "profiles"))
	return err
}

func (b *benchFlags) run(cmd *cobra.Command) error {
	ctx, stop := untilStopped(cmd.Context())
	defer stop()
	progress := lab.NewProgress(cmd.ErrOrStderr())
	defer progress.Clear()
	b.Progress = progress.Show

	session, err := lab.Open(ctx, b.Options)
	if err != nil {
		if ctx.Err() != nil {
			return errors.New("interrupted before anything was measured")
		}
		return err
	}
	defer session.Close()
	progress.Clear()
	if missing := session.Missing(); missing != "" {
		cmd.PrintErrln(missing)
	}
	if b.list {
		_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(session.Names(), "\n"))
		return err
	}
	if err := b.makeOutput(); err != nil {
		return err
	}

	run := session.Run(ctx)
	stop()
	progress.Clear()
	if len(run.Rows)+len(run.Facts) == 0 && run.Interrupted {
		return errors.New("interrupted before anything was measured")
	}
	run.Command = commandLine(os.Args[1:])
	if err := errors.Join(report.Save(b.out, run), printReport(cmd, run, b.all)); err != nil {
		return err
	}
	page := filepath.Join(b.out, report.PageFile)
	cmd.PrintErrln("\nThe report is", page)
	if b.open {
		if err := lab.OpenInBrowser(page); err != nil {
			cmd.PrintErrln("No browser could be started:", err)
		}
	}
	if run.Interrupted {
		return errors.New("interrupted: the report holds what was measured")
	}
	return nil
}

// makeOutput finds out before the measuring whether its results can be kept.
func (b *benchFlags) makeOutput() error {
	dir := b.out
	if b.CPUProfile || b.MemProfile {
		dir = b.ProfileDir
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	probe, err := os.CreateTemp(dir, "")
	if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

var plainWord = regexp.MustCompile(`^[\w%+,./:=@-]+$`)

// commandLine quotes args so that the report's reader can paste them into a shell.
func commandLine(args []string) string {
	words := []string{"taut"}
	for _, arg := range args {
		if !plainWord.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
