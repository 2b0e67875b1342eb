package build

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// A toolchain runs the go command and generators in the lab's modules.
type toolchain struct {
	version string
	env     []string
	userFlags

	// offline is set at the first sign that the network is down, so that the
	// other libraries do not each wait to find the same.
	offline atomic.Bool
}

// findToolchain returns the toolchain that the go command picks in dir, with the
// flags of a user who is in userDir. It may need a file in scratch.
func findToolchain(ctx context.Context, dir, userDir, scratch string) (*toolchain, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the lab builds its workers with the go command, which is not in PATH")
	}
	t := &toolchain{env: append(os.Environ(), "GOWORK=off", "GO111MODULE=on", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)}
	out, err := t.run(ctx, dir, "go", "env", "GOFLAGS", "GOVERSION")
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.TrimSuffix(out, "\n"), "\n")
	if len(lines) < 2 {
		return nil, fmt.Errorf("go env printed %q", out)
	}
	if t.userFlags, err = readFlags(lines[len(lines)-2], userDir, scratch); err != nil {
		return nil, fmt.Errorf("GOFLAGS: %w", err)
	}
	t.env = append(t.env, "GOFLAGS="+t.goflags+" -mod=mod -buildvcs=false")
	t.version = lines[len(lines)-1]
	return t, nil
}

// release returns the toolchain's version without any experiments that follow it.
func (t *toolchain) release() string {
	release, _, _ := strings.Cut(t.version, " ")
	return release
}

// follow switches to the toolchain that the go command picks in the user's
// directory, if that is newer. Their go.mod or go.work may name one.
func (t *toolchain) follow(ctx context.Context, userDir string) error {
	cmd := exec.CommandContext(ctx, "go", "env", "GOVERSION")
	cmd.Dir = userDir
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("go env GOVERSION: %w", err)
	}
	name, _, _ := strings.Cut(strings.TrimSpace(string(out)), " ")
	if own := t.release(); version.IsValid(own) && version.Compare(name, own) > 0 {
		t.version, t.env = name, append(t.env, "GOTOOLCHAIN="+name)
	}
	return nil
}

var (
	networkDown = regexp.MustCompile(`dial (tcp|udp)|i/o timeout|TLS handshake timeout|GOPROXY=off`)
	noDownload  = regexp.MustCompile(networkDown.String() + `|reading (https?|file)://|Get "http`)
	noise       = regexp.MustCompile(`(?m)^(go: (downloading|finding|found) |# ).*\n|\x1b\[[0-9;]*m`)
)

// commandPatience is generous: a first build may download and compile much.
const commandPatience = 15 * time.Minute

// run returns a command's output, which on failure is the error's text too.
func (t *toolchain) run(ctx context.Context, dir, name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandPatience)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = append([]string{}, t.env...)
	cmd.Env = append(cmd.Env, "PWD="+dir)
	if t.offline.Load() {
		cmd.Env = append(cmd.Env, "GOPROXY=off")
	}
	out, err := cmd.CombinedOutput()
	if err == nil {
		return string(out), nil
	}
	if networkDown.Match(out) {
		t.offline.Store(true)
	}
	if text := summarize(string(out)); text != "" && ctx.Err() == nil {
		return "", errors.New(text)
	}
	return "", errors.Join(ctx.Err(), err)
}

// summarize keeps the start of a command's complaint, on one line.
func summarize(output string) string {
	const most = 60
	words := strings.Fields(noise.ReplaceAllString(output, ""))
	if len(words) > most {
		words = append(words[:most], "…")
	}
	return strings.Join(words, " ")
}

// link builds a program without its symbols, which is quicker. The go command
// does nothing if the file is up to date.
func (t *toolchain) link(ctx context.Context, dir, pkg, output string, tags ...string) error {
	args := []string{"build", "-ldflags=-s -w", "-o", output}
	if len(tags) > 0 {
		// This flag replaces the one in GOFLAGS.
		args = append(args, "-tags="+strings.Join(slices.Concat(t.tags, tags), ","))
	}
	_, err := t.run(ctx, dir, "go", append(args, pkg)...)
	return err
}

func executable(path string) string {
	if runtime.GOOS == "windows" {
		return path + ".exe"
	}
	return path
}
