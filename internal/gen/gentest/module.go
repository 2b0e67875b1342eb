// Package gentest builds and runs generated code for the generator's tests.
package gentest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/taut/taut/internal/gen"
	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/testenv"
)

// ModulePath is the path of every Module. It starts with taut's, so that the
// module may import taut's internal packages.
const ModulePath = emit.Module + "/scratch"

// A Module is a Go module in a temporary directory that uses this checkout.
type Module struct {
	Dir string
	t   testing.TB
}

// NewModule returns a module with the given files, keyed by slashed path. It
// skips the test under -short.
func NewModule(t testing.TB, files map[string]string) *Module {
	t.Helper()
	testenv.Tool(t, "go")
	m := &Module{Dir: t.TempDir(), t: t}

	// A workspace needs no go.sum and no list of indirect requirements.
	const version = "go 1.26.0\n"
	m.Write("go.mod", "module "+ModulePath+"\n"+version)
	m.Write("go.work", version+"use .\nuse "+strconv.Quote(testenv.Root())+"\n")
	for name, text := range files {
		m.Write(name, text)
	}
	return m
}

// Write creates or replaces one file.
func (m *Module) Write(name, text string) {
	m.t.Helper()
	path := filepath.Join(m.Dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		m.t.Fatal(err)
	}
}

// Generate writes the default output for the module's root package.
func (m *Module) Generate(types []string, formats ...string) {
	m.t.Helper()
	request := gen.Request{Dir: m.Dir, Package: ".", Types: types, Formats: formats, Output: gen.DefaultOutput}
	out, err := gen.Generate(m.t.Context(), request)
	if err == nil {
		err = out.Write()
	}
	if err != nil {
		m.t.Fatal(err)
	}
}

// Go runs the go command in the module and returns all that it printed.
func (m *Module) Go(args ...string) (string, error) {
	cmd := exec.CommandContext(m.t.Context(), "go", args...)
	cmd.Dir = m.Dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// MustGo is Go for a command that has to succeed.
func (m *Module) MustGo(args ...string) string {
	m.t.Helper()
	out, err := m.Go(args...)
	if err != nil {
		m.t.Fatalf("go %s: %v\n%s", args[0], err, out)
	}
	return out
}
