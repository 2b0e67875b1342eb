package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/taut/taut/internal/gen"
	"github.com/taut/taut/internal/gen/gentest"
	"github.com/taut/taut/internal/testenv"
)

// TestMain lets the test binary stand in for the command as go vet's tool.
func TestMain(m *testing.M) {
	serveGoVet(os.Args[1:])
	m.Run()
}

func TestVetPrintsWhatTheManualShows(t *testing.T) {
	tool := testenv.Tool(t, "go")
	want := testenv.Blocks(readFile(t, "../../docs/vet.md"), "text")[0]
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir("testdata/sensor")
	if status, got := runLine(t, "", "vet"); status != exitFailure || got != want {
		t.Errorf("status %d:\n%s", status, got)
	}
	out, err := exec.Command(tool, "vet", "-vettool="+self).CombinedOutput()
	for line := range strings.Lines(want) {
		if err == nil || !strings.Contains(string(out), line) {
			t.Errorf("go vet: %v, and no %q in:\n%s", err, line, out)
		}
	}
}

func wantVet(t *testing.T, args string, lines ...string) {
	t.Helper()
	status, got := runLine(t, "", "vet "+args)
	pattern := "^" + strings.Join(append(lines, "$"), ".*\n")
	if status != min(len(lines), exitFailure) || !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("status %d, want %s, got:\n%s", status, pattern, got)
	}
}

func TestVetSaysWhyItCannotCheck(t *testing.T) {
	testenv.Tool(t, "go")
	inDirectory(t, map[string]string{
		"go.mod":    "module example.com/shop\n\ngo 1.26\n",
		"shop.go":   "package shop\n",
		"broken.go": "//go:build broken\n\npackage shop\n\ntype A struct {\n\tN uint8 `bits:\"9\"`\n}\n\nvar _ = missing\n",
		"lost.go":   "//go:build lost\n\npackage shop\n\nimport _ \"example.com/shop/absent\"\n",
	})
	wantVet(t, "./...")
	wantVet(t, "--tags broken", `broken.go:9:9: undefined: missing`, `broken.go:6:2: bitpack: A.N: `)
	if status, got := runLine(t, "", "vet --tags lost"); status != exitFailure || !strings.Contains(got, "lost.go:5:") {
		t.Errorf("status %d:\n%s", status, got)
	}
	if status, got := runLine(t, "", "vet ./absent"); status != exitFailure || !strings.Contains(got, "absent") {
		t.Errorf("status %d:\n%s", status, got)
	}
}

func TestVetFindsStaleGeneratedCode(t *testing.T) {
	const (
		player = "package game\n\nimport \"" + gentest.ModulePath + "/unit\"\n\ntype Player struct {\n\tLevel unit.Level\n\tSize uint8\n}\n"
		level  = "package unit\n\ntype Level uint8\n"
		hooks  = `package unit

import "github.com/taut/taut/bitpack"

type Level uint8

func (Level) MarshalText() ([]byte, error)         { return nil, nil }
func (Level) MarshalBits(*bitpack.Writer) error    { return nil }
func (*Level) UnmarshalBits(*bitpack.Reader) error { return nil }
`
	)
	m := gentest.NewModule(t, map[string]string{"game.go": player, "unit/unit.go": level})
	t.Chdir(m.Dir)
	m.Generate([]string{"Player"}, gen.Formats()...)
	wantVet(t, "./...")

	m.Write("unit/unit.go", hooks)
	var stale []string
	for _, format := range gen.Formats() {
		stale = append(stale, `taut_gen.go:\d+:\d+: the generated `+format+` code for Player is stale`)
	}
	wantVet(t, "./...", stale...)

	m.Generate([]string{"Player"}, gen.Formats()...)
	wantVet(t, "./...")

	m.Write("game.go", strings.Replace(player, "Size", "Height", 1))
	wantVet(t, "./...", `taut_gen.go:\d+:\d+: the generated code is stale`)
}
