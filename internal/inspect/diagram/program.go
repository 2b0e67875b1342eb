package diagram

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/taut/taut/internal/inspect/diagram/explain"
	"github.com/taut/taut/internal/lab/build"
)

const (
	tautModule = "github.com/taut/taut"

	// A path under taut's lets the program import an internal package.
	programModule = tautModule + "/inspect/user"

	mainFile = `package main

import (
	"` + tautModule + `/internal/inspect/diagram/explain"
	user %q
)

func main() { explain.Main(new(user.%s)) }
`
)

// decode builds a program around the type and runs it on src. Reflection cannot
// make a type that is recursive, or that has its hooks and String methods.
func (t *Type) decode(ctx context.Context, src []byte) (report explain.Report, err error) {
	scratch, err := os.MkdirTemp("", "taut-inspect-")
	if err != nil {
		return report, err
	}
	defer os.RemoveAll(scratch)
	dir, program, answer := filepath.Join(scratch, "module"), filepath.Join(scratch, "explain.exe"), filepath.Join(scratch, "report")

	main := fmt.Appendf(nil, mainFile, t.source.Package, t.source.Expr)
	if err := build.Program(ctx, dir, t.module, t.dir, main, program); err != nil {
		return report, fmt.Errorf("building %s: %w", t.source.Name, err)
	}

	cmd := exec.CommandContext(ctx, program, answer)
	cmd.Stdin = bytes.NewReader(src)
	if out, err := cmd.CombinedOutput(); err != nil {
		return report, fmt.Errorf("decoding %s: %w\n%s", t.source.Name, err, bytes.TrimSpace(out))
	}
	data, err := os.ReadFile(answer)
	if err != nil {
		return report, err
	}
	err = json.Unmarshal(data, &report)
	return report, err
}
