package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
)

const (
	tautModule = "github.com/taut/taut"
	peersDir   = "internal/lab/peers"
)

// FindSource returns the directory of the taut module that this program was
// built from, downloading it again if need be.
func FindSource(ctx context.Context) (string, error) {
	// The compiler recorded where it was, in a checkout or the module cache,
	// unless it was given -trimpath or a vendor directory.
	if _, file, _, ok := runtime.Caller(0); ok && filepath.IsAbs(file) {
		if dir := filepath.Join(filepath.Dir(file), "..", "..", ".."); isSource(dir) {
			return dir, nil
		}
	}
	var cause error
	if version := releasedVersion(); version != "" {
		// Outside any module, so that no go.sum of the user's is touched.
		dir, err := moduleDir(ctx, os.TempDir(), "mod", "download", "-json", version)
		if err == nil {
			return dir, nil
		}
		cause = err
	}
	// A checkout, or a module that replaces taut with one.
	dir, err := moduleDir(ctx, "", "list", "-mod=readonly", "-m", "-json", tautModule)
	if err != nil {
		return "", fmt.Errorf("the lab builds its workers from taut's source, and cannot find it: "+
			"run this in a checkout of taut, or install it with 'go install %s/cmd/taut@latest': %w", tautModule, errors.Join(cause, err))
	}
	return dir, nil
}

func isSource(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, peersDir, "peers.mod"))
	return err == nil
}

// releasedVersion returns path@version of this program's module, or "" if it
// was built from a directory.
func releasedVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	module := &info.Main
	if module.Replace != nil {
		module = module.Replace
	}
	if module.Version == "" || module.Version == "(devel)" {
		return ""
	}
	return module.Path + "@" + module.Version
}

func moduleDir(ctx context.Context, workDir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = workDir
	out, err := cmd.Output()
	var module struct{ Dir, Error string }
	_ = json.Unmarshal(out, &module) // output that is not JSON leaves Dir empty
	switch {
	case module.Error != "":
		return "", errors.New(module.Error)
	case err != nil:
		return "", fmt.Errorf("go %s: %w", args[0], err)
	case module.Dir == "" || !isSource(module.Dir):
		return "", errors.New("the module has no " + peersDir)
	}
	return module.Dir, nil
}
