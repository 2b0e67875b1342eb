// Package build makes the lab's workers: for each library, a module in the
// cache with the pinned versions, the library's generated code and a main
// function.
package build

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/runner"
	"github.com/taut/taut/internal/lab/usercode"
)

// A Request says which workers to build.
type Request struct {
	Source  string // taut's module
	Cache   string
	Scratch string // where the programs go
	Suites  []string

	Dir   string   // where the user is
	Type  string   // such as ./shop.Order, or empty
	Peers []string // directories of the user's adapters

	// Narrow, if set, spares the libraries that a run has no use for. It is given
	// the workers of the guides, and says which entries are wanted in a suite.
	Narrow func(guides *Workers) (wanted func(suite, entry string) bool)

	// Progress is told how many of the workers are done, and what comes next.
	Progress func(done, total int, doing string)
}

// Workers is what came of a Request.
type Workers struct {
	Programs []runner.Program
	Failures []result.Row  // libraries that did not build, and subjects that a generator refused
	Facts    []result.Fact // about the generators
	Modules  []result.Module
	Go       string // the toolchain's version
	TypeName string // of the user's type
}

type builder struct {
	Request
	workspace   string
	pins        *pins
	tool        *toolchain
	user        *usercode.Module
	subjects    []subject
	libraries   []*library
	typeName    string
	done, total int      // workers
	generators  sync.Map // of *generator, by package and versions
}

// Build builds the workers. A library that fails is no error, but a row.
func Build(ctx context.Context, request Request) (*Workers, error) {
	b := &builder{Request: request}
	if err := b.plan(ctx); err != nil {
		return nil, err
	}
	// A user's types have a workspace apart, or each run would undo the last.
	key := fmt.Sprint(b.Source, runtime.GOOS, runtime.GOARCH, b.Type != "")
	workspace, unlock, err := lockWorkspace(ctx, b.Cache, key, func() {
		b.Progress(0, len(b.libraries), "waiting for another run's build")
	})
	if err != nil {
		return nil, err
	}
	defer unlock()
	b.workspace = workspace
	if err := b.writeUserModule(); err != nil {
		return nil, err
	}

	all := &Workers{Go: b.tool.version, TypeName: b.typeName}
	rest := b.libraries
	if b.total = len(rest); b.Narrow != nil {
		b.buildAll(ctx, slices.DeleteFunc(slices.Clone(rest), func(lib *library) bool { return !lib.guide }), all)
		rest = narrow(rest, b.Narrow(all))
		b.total = b.done + len(rest)
	}
	b.buildAll(ctx, rest, all)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(all.Programs) == 0 && len(all.Failures) > 0:
		return nil, errors.New("no worker could be built: " + all.Failures[0].Reason)
	}
	return all, nil
}

// plan finds the libraries and the subjects.
func (b *builder) plan(ctx context.Context) (err error) {
	if b.tool, err = findToolchain(ctx, b.Source, b.Dir, b.Scratch); err != nil {
		return err
	}
	if err := b.tool.saveOverlay(); err != nil {
		return err
	}
	if b.pins, err = readPins(b.Source); err != nil {
		return err
	}
	if b.libraries, err = readLibraries(b.Source, b.tool.release(), b.Suites); err != nil {
		return err
	}
	b.user = usercode.NewModule(userModule, b.pins.has)
	b.user.Overlay = b.tool.overlay
	if b.Type != "" {
		t, err := b.user.AddType(ctx, b.Dir, b.Type)
		if err != nil {
			return fmt.Errorf("--type: %w", err)
		}
		b.typeName = t.Name
		b.subjects = []subject{{Name: t.Name, User: true, Original: typeName{t.Package, t.Expr}, suite: TypeSuite, typ: t.Type}}
	}
	for i, dir := range b.Peers {
		peer, err := b.user.AddPeer(ctx, b.Dir, dir)
		if err != nil {
			return fmt.Errorf("--peer: %w", err)
		}
		for slices.ContainsFunc(b.libraries, func(lib *library) bool { return lib.name == peer.Name }) {
			peer.Name = "my " + peer.Name
		}
		suites := []string{TypeSuite}
		b.libraries = append(b.libraries, &library{
			dir: fmt.Sprint("peer-", i), name: peer.Name, pkg: peer.Package, suites: suites, generic: suites, peer: &peer,
		})
	}
	if b.Type != "" || len(b.Peers) > 0 {
		b.pins.goVersion = b.user.GoVersion(b.pins.goVersion)
		if err := b.tool.follow(ctx, b.Dir); err != nil {
			return err
		}
	}
	builtin, err := b.builtinSubjects(ctx)
	b.subjects = append(b.subjects, builtin...)
	return err
}

func (b *builder) userDir() string { return filepath.Join(b.workspace, "user-code") }

func (b *builder) writeUserModule() error {
	if err := b.user.Write(b.userDir()); err != nil {
		return err
	}
	return writeFile(filepath.Join(b.userDir(), "go.mod"), fmt.Appendf(nil, "module %s\n\ngo %s\n", userModule, b.pins.goVersion))
}

// maxParallelBuilds is small because each go command uses every core.
const maxParallelBuilds = 4

// narrow returns the libraries, guides apart, that have an entry which is wanted.
// They leave the suites in which they have none.
func narrow(libraries []*library, wanted func(suite, entry string) bool) []*library {
	return slices.DeleteFunc(slices.Clone(libraries), func(lib *library) bool {
		entries := lib.entries()
		unwanted := func(suite string) bool {
			return entries != nil && !slices.ContainsFunc(entries, func(entry string) bool { return wanted(suite, entry) })
		}
		lib.suites, lib.generic = slices.DeleteFunc(lib.suites, unwanted), slices.DeleteFunc(lib.generic, unwanted)
		return lib.guide || len(lib.suites) == 0
	})
}

// buildAll adds the libraries' workers to all.
func (b *builder) buildAll(ctx context.Context, libraries []*library, all *Workers) {
	var (
		built = make([]Workers, len(libraries))
		group errgroup.Group
		mu    sync.Mutex
	)
	advance := func(step int, doing string) {
		mu.Lock()
		defer mu.Unlock()
		b.done += step
		b.Progress(b.done, b.total, doing)
	}
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxParallelBuilds))
	for i, lib := range libraries {
		group.Go(func() error {
			advance(0, "building "+lib.title())
			built[i] = b.buildWorker(ctx, lib)
			advance(1, "built "+lib.title())
			return nil
		})
		if i == 0 {
			_ = group.Wait() // the first compiles what all share
		}
	}
	_ = group.Wait() // failures are rows
	for _, w := range built {
		all.Programs = append(all.Programs, w.Programs...)
		all.Failures = append(all.Failures, w.Failures...)
		all.Facts = append(all.Facts, w.Facts...)
		for _, module := range w.Modules {
			if !slices.Contains(all.Modules, module) {
				all.Modules = append(all.Modules, module)
			}
		}
	}
}
