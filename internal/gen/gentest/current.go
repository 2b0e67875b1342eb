package gentest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/taut/taut/internal/gen"
	"github.com/taut/taut/internal/testenv"
)

var directive = regexp.MustCompile(`(?m)^//go:generate .*taut gen --type (\S+) --format (\S+)\s*$`)

// Current fails unless the default output beside the file at path is what the
// file's go:generate line would write.
func Current(t testing.TB, path string) {
	t.Helper()
	testenv.Tool(t, "go")
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	flags := directive.FindStringSubmatch(string(source))
	if flags == nil {
		t.Fatalf("%s has no line that matches %s", path, directive)
	}
	out, err := gen.Generate(t.Context(), gen.Request{
		Dir: filepath.Dir(path), Package: ".", Output: gen.DefaultOutput,
		Types: strings.Split(flags[1], ","), Formats: strings.Split(flags[2], ","),
	})
	if err == nil {
		err = out.Check()
	}
	if err != nil {
		t.Errorf("%v\nAfter a change that was meant, run go generate in %s.", err, filepath.Dir(path))
	}
}
