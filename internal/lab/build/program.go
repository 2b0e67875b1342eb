package build

import (
	"context"
	"errors"
	"path/filepath"
)

// Program makes dir a module with this path and main file, and builds it into
// output against the taut that is running.
func Program(ctx context.Context, dir, modulePath string, main []byte, output string) error {
	source, err := FindSource(ctx)
	if err != nil {
		return err
	}
	pins, err := readPins(source)
	if err != nil {
		return err
	}
	goMod, err := pins.goMod(modulePath, nil, map[string]string{tautModule: source})
	if err != nil {
		return err
	}
	err = errors.Join(
		writeFile(filepath.Join(dir, "go.mod"), goMod),
		writeFile(filepath.Join(dir, "go.sum"), pins.sums),
		writeFile(filepath.Join(dir, "main.go"), main))
	if err != nil {
		return err
	}
	tool, err := findToolchain(ctx, dir)
	if err != nil {
		return err
	}
	return tool.link(ctx, dir, ".", output)
}
