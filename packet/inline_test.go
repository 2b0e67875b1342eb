package packet_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

func TestHotMethodsInline(t *testing.T) {
	names := []string{
		"NewWriter", "(*Writer).Reset", "(*Writer).Start", "(*Writer).WriteBytes", "(*Writer).Finish",
		"NewReader", "(*Reader).Reset", "(*Reader).Next", "(*Reader).Err", "(*Reader).Finish",
	}
	for kind := range strings.FieldsSeq(`String Bool Int8 Uint8
		Int16 Int32 Int64 Uint16 Uint32 Uint64 Float32 Float64
		Int16BE Int32BE Int64BE Uint16BE Uint32BE Uint64BE Float32BE Float64BE`) {
		names = append(names, "(*Writer).Write"+kind, "(*Reader).Read"+kind)
	}

	build := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), "build", "-gcflags=-m", ".")
	build.Env = append(os.Environ(), "GOARCH=amd64", "GOFLAGS=")
	out, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, name := range names {
		if !strings.Contains(string(out), "can inline "+name+"\n") {
			t.Errorf("%s does not inline", name)
		}
	}
}
