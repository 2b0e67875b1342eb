package build

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/taut/taut/internal/lab/usercode"
)

// Program makes dir a module of the user's packages and this main file. It builds
// that into output, against the taut that is running and with the Go of userDir.
func Program(ctx context.Context, dir string, user *usercode.Module, userDir string, main []byte, output string) error {
	source, err := FindSource(ctx)
	if err != nil {
		return err
	}
	pins, err := readPins(source)
	if err != nil {
		return err
	}
	pins.goVersion = user.GoVersion(pins.goVersion)
	goMod, err := pins.goMod(user.Path(), nil, map[string]string{tautModule: source})
	if err != nil {
		return err
	}
	tool, err := findToolchain(ctx, source, userDir, dir)
	if err == nil {
		err = tool.follow(ctx, userDir)
	}
	if err != nil {
		return err
	}
	user.Overlay = tool.overlay
	err = errors.Join(
		user.Write(dir),
		writeFile(filepath.Join(dir, "go.mod"), goMod),
		writeFile(filepath.Join(dir, "go.sum"), pins.sums),
		writeFile(filepath.Join(dir, "main.go"), main),
		tool.saveOverlay())
	if err != nil {
		return err
	}
	return tool.link(ctx, dir, ".", output)
}
