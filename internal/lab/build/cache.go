package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// CacheDir returns the directory where the lab keeps its modules and workers.
func CacheDir() (string, error) {
	if dir := os.Getenv("TAUT_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w: set TAUT_CACHE to a directory for the lab's workers", err)
	}
	return filepath.Join(dir, "taut"), nil
}

// The cache's directories are named for their use. Nothing else is pruned.
const (
	workspacePrefix = "lab-work-"
	scratchPrefix   = "lab-run-"
	keepUnused      = 14 * 24 * time.Hour
)

// NewScratch makes a directory of the cache for one run, which removes it.
func NewScratch(cache string) (string, error) {
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(cache, scratchPrefix)
}

// lockWorkspace returns the directory for builds that are known by key. No
// other run touches it until unlock is called.
func lockWorkspace(ctx context.Context, cache, key string, waiting func()) (dir string, unlock func(), err error) {
	dir = filepath.Join(cache, workspacePrefix+digest([]byte(key))[:12])
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", nil, err
	}
	if err := os.Chtimes(dir, time.Now(), time.Now()); err != nil {
		return "", nil, err
	}
	prune(cache)
	lock := flock.New(filepath.Join(dir, "lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		waiting()
		_, err = lock.TryLockContext(ctx, 200*time.Millisecond)
	}
	return dir, func() { _ = lock.Close() }, err
}

// prune removes what old versions and killed runs have left. It is only
// housekeeping, so a failure is left for the next run.
func prune(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		workspace, _ := filepath.Match(workspacePrefix+"*", entry.Name())
		scratch, _ := filepath.Match(scratchPrefix+"*", entry.Name())
		if info, err := entry.Info(); err == nil && (workspace || scratch) && time.Since(info.ModTime()) > keepUnused {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}

func digest(parts ...[]byte) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintln(hash, len(part))
		hash.Write(part)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func writeFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o600)
}

// keepProgram gives a run its own name for a program, which a later build then
// cannot change under it: the go command replaces files and never rewrites them.
func keepProgram(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o700)
}
