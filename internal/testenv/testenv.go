// Package testenv tells tests what the machine that runs them can do.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Missing skips the test for want of something that CI installs, and fails it
// in CI.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("TAUT_TEST_REQUIRE_ALL") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Root returns the directory of taut's go.mod.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns the path of public test data, which lives beside the checkout.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "the public test data ../shared/%s is absent", name)
	}
	return path
}

// Tool returns the path of another program. Tests that start programs skip
// under -short, which is how CI runs on other architectures and with -race.
func Tool(t testing.TB, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skipf("-short: this test runs %s", name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "%s is not installed", name)
	}
	return path
}

// CountsAllocations skips a test of allocation counts under the race detector,
// where sync.Pool drops items on purpose.
func CountsAllocations(t testing.TB) {
	t.Helper()
	if Race {
		t.Skip("the race detector changes allocation counts")
	}
}
