package build

import (
	"context"
	"encoding/json"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/taut/taut/internal/lab/mirror"
	"github.com/taut/taut/internal/lab/result"
)

// typesFile is the copy of the subjects that a generator reads.
const typesFile = "types.go"

// A generation is the outcome of one run of a generator. It is stored beside
// the output, and stands for as long as its key does.
type generation struct {
	Key     string
	Refusal string // why the generator failed, or its output did not compile
	Time    time.Duration
	Lines   int
	Linked  int64 // bytes that the output adds to a stripped program
}

// generate runs the library's generator on copies of a suite's subjects, and
// returns those that it took. Some generators are slow, so all go through in
// one run, and only after a refusal one at a time.
func (j *job) generate(ctx context.Context, suite string, subjects []binding) ([]binding, error) {
	// What could be missing is fetched first, so that it is never stored as a
	// refusal, and compiled first, so that it is not in the generator's time.
	if _, err := j.tool.run(ctx, j.dir, "go", "build", j.lib.pkg, subjects[0].Original.Package); err != nil {
		return nil, err
	}
	if j.generator = j.buildGenerator(ctx); j.generator.err != nil {
		return nil, j.generator.err
	}
	setup := digest(j.goMod, fmt.Append(nil, j.generator.digest, j.tool.version, j.tool.tags, j.lib.generator))

	g, err := j.generatePackage(ctx, setup, suite, subjects)
	if err != nil {
		return nil, err
	}
	if g.Refusal == "" {
		j.recordGeneration(suite, "", g)
		return subjects, nil
	}
	var taken []binding
	for i, s := range subjects {
		if len(subjects) > 1 {
			if g, err = j.generatePackage(ctx, setup, fmt.Sprint(suite, i), subjects[i:i+1]); err != nil {
				return nil, err
			}
		}
		if g.Refusal == "" {
			j.recordGeneration(suite, s.Name, g)
			taken = append(taken, subjects[i])
		} else if !s.untimed {
			j.out.Failures = append(j.out.Failures, j.failure(suite, s.Name, result.Unsupported, g.Refusal))
		}
	}
	return taken, nil
}

// A generator is a program that is built once for all libraries that name it.
type generator struct {
	once         sync.Once
	path, digest string
	err          error
}

func (j *job) buildGenerator(ctx context.Context) *generator {
	name := digest(fmt.Append(nil, j.lib.generator[0], j.lib.requires))[:12]
	shared, _ := j.generators.LoadOrStore(name, &generator{path: executable(filepath.Join(j.workspace, "generator-"+name))})
	g := shared.(*generator)
	g.once.Do(func() {
		if g.err = j.tool.link(ctx, j.dir, j.lib.generator[0], g.path); g.err == nil {
			var program []byte
			program, g.err = os.ReadFile(g.path)
			g.digest = digest(program)
		}
	})
	return g
}

// copySubjects points the bindings at a package of copies, and returns its source
// and the directory to write that to.
func (j *job) copySubjects(name string, subjects []binding) (copied *mirror.File, dir string, err error) {
	form := subjects[0].Form
	name += form + "types"
	roots := make([]*types.Named, len(subjects))
	for i, s := range subjects {
		roots[i] = s.typ
	}
	if copied, err = mirror.Source(name, form, j.user.ImportPath, roots...); err != nil {
		return nil, "", err
	}
	for i := range subjects {
		subjects[i].As = typeName{workerModule + "/" + name, copied.Roots[i]}
	}
	return copied, filepath.Join(j.dir, name), nil
}

// generatePackage makes a package with the subjects' copies and the generator's
// output, unless it is there already, and points the bindings at it.
func (j *job) generatePackage(ctx context.Context, setup, name string, subjects []binding) (generation, error) {
	copied, dir, err := j.copySubjects(name, subjects)
	if err != nil {
		return generation{}, err
	}
	stamp := filepath.Join(dir, "generation.json")
	key := digest([]byte(setup), copied.Text, fmt.Append(nil, copied.Roots))
	var g generation
	if data, err := os.ReadFile(stamp); err == nil && json.Unmarshal(data, &g) == nil && g.Key == key {
		return g, nil
	}

	if err := os.RemoveAll(dir); err != nil {
		return g, err
	}
	if err := writeFile(filepath.Join(dir, typesFile), copied.Text); err != nil {
		return g, err
	}
	g = generation{Key: key}
	if err := j.runGenerator(ctx, dir, copied, &g); ctx.Err() != nil || err != nil && noDownload.MatchString(err.Error()) {
		return g, fmt.Errorf("running the generator: %w", err)
	} else if err != nil {
		g.Refusal = err.Error()
	} else if subjects[0].suite == generatorSuite {
		if g.Lines, g.Linked, err = j.weigh(ctx, filepath.Base(dir)); err != nil {
			return g, err
		}
	}
	data, err := json.Marshal(g)
	if err != nil {
		return g, err
	}
	return g, writeFile(stamp, data) // last, so that it vouches for the rest
}

func (j *job) runGenerator(ctx context.Context, dir string, copied *mirror.File, g *generation) error {
	expand := strings.NewReplacer(
		"$FILE", typesFile,
		"$ROOTS", strings.Join(copied.Roots, ","),
		"$TYPES", strings.Join(copied.Structs, ","),
	)
	var args []string
	for _, arg := range j.lib.generator[1:] {
		args = append(args, expand.Replace(arg))
	}
	start := time.Now()
	if _, err := j.tool.run(ctx, dir, j.generator.path, args...); err != nil {
		return fmt.Errorf("the generator failed: %w", err)
	}
	g.Time = time.Since(start)
	if _, err := j.tool.run(ctx, dir, "go", "build", "."); err != nil {
		return fmt.Errorf("the generated code does not compile: %w", err)
	}
	return nil
}

func (j *job) recordGeneration(suite, workload string, g generation) {
	if suite != generatorSuite {
		return
	}
	add := func(column string, value float64, unit result.Unit) {
		j.out.Facts = append(j.out.Facts, result.Fact{
			Suite: suite, Workload: workload, Table: "Generator", Library: j.lib.title(), Column: column, Value: value, Unit: unit,
		})
	}
	add("time to generate", float64(g.Time), result.Nanoseconds)
	add("lines generated", float64(g.Lines), result.Count)
	add("added to a stripped program", float64(g.Linked), result.Bytes)
}
