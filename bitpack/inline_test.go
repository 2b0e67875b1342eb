package bitpack_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

// A literal that outgrew its budget would leave these slower than plain calls.
func TestFastPathsInlineIntoTheirCallers(t *testing.T) {
	const adapters = "github.com/taut/taut/internal/lab/peers/"
	build := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), "build", "-gcflags=-m", adapters+"taut", adapters+"tautgen")
	build.Env = append(os.Environ(), "GOARCH=amd64", "GOFLAGS=")
	out, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for caller, innermost := range map[string]string{
		"taut/bitfields.go":    "kernel.(*WordPacker).Pack kernel.(*WordUnpacker).Unpack memory.In",
		"tautgen/bitfields.go": "bitpackwire.Bit binary.littleEndian.Uint16",
	} {
		var inlined strings.Builder
		for line := range strings.Lines(string(out)) {
			if strings.Contains(strings.ReplaceAll(line, `\`, "/"), caller) {
				inlined.WriteString(line)
			}
		}
		for name := range strings.FieldsSeq(innermost) {
			if !strings.Contains(inlined.String(), "inlining call to "+name+"\n") {
				t.Errorf("%s is not inlined into %s", name, caller)
			}
		}
	}
}
