package memory_test

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

// A Pointer must cost nothing, so each function has to be small enough to inline.
func TestEverythingInlines(t *testing.T) {
	build := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), "build", "-gcflags=-m=2", ".", "../engine")
	build.Env = append(os.Environ(), "GOFLAGS=")
	listing, err := build.CombinedOutput()
	if err != nil || !bytes.Contains(listing, []byte("can inline Pointer.Load")) {
		t.Fatalf("%v\n%.2000s", err, listing)
	}
	refused := regexp.MustCompile(`pointer_unsafe\.go:.*cannot inline.*|cannot inline \(\*(Member|Literal)\)\.(Omitted|Next|IsAt):.*`)
	for _, line := range refused.FindAll(listing, -1) {
		t.Errorf("%s", line)
	}
}
