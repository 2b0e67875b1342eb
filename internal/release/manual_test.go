package release

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

// unindented returns text as lines with single spaces, each ended by a newline.
func unindented(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
	}
	return out.String()
}

func TestCodeInTheManualIsCompiledCode(t *testing.T) {
	var source strings.Builder
	err := filepath.WalkDir(testenv.Root(), func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") {
			var text []byte
			text, err = os.ReadFile(path)
			source.WriteString(unindented(string(text)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for page, text := range testenv.Manual(t) {
		for _, block := range testenv.Blocks(text, "go") {
			if !strings.Contains(source.String(), unindented(block)) {
				t.Errorf("%s: no Go file has this code:\n%s", page, block)
			}
		}
	}
}

var (
	link = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
	code = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
)

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	for page, text := range testenv.Manual(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
