package counted_test

import (
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

// One callee that stopped inlining would put all of its state in memory.
func TestPutStepsCallsNothing(t *testing.T) {
	build := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), "build", "-gcflags=-S", ".")
	build.Env = append(os.Environ(), "GOARCH=amd64", "GOFLAGS=")
	listing, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	code := regexp.MustCompile(`counted\.putSteps STEXT.*\n(\t.*\n)+`).Find(listing)
	if call := regexp.MustCompile(`\tCALL\t.*`).Find(code); code == nil || call != nil {
		t.Errorf("found %d bytes of listing, and the call %q", len(code), call)
	}
}
