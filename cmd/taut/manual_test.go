package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/taut/taut/internal/gen/gentest"
	"github.com/taut/taut/internal/testenv"
)

// words splits a command line at spaces, except inside single quotes.
func words(line string) (args []string) {
	for i, part := range strings.Split(line, "'") {
		if i%2 == 1 {
			args = append(args, part)
		} else {
			args = append(args, strings.Fields(part)...)
		}
	}
	return args
}

func readFile(t *testing.T, path string) string {
	text, err := os.ReadFile(filepath.FromSlash(path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// A run of the lab takes minutes, so its command lines are only parsed here.
func TestCommandsInTheManualRun(t *testing.T) {
	results, pages := readFile(t, "../../internal/lab/store/testdata/v1/results.json"), testenv.Manual(t)
	t.Chdir(gentest.NewModule(t, map[string]string{
		"game.go":              "package game\n\ntype Player struct{ Level uint8 }\n\ntype Team struct{ Players [2]Player }\n",
		"rtp/rtp.go":           "package rtp\n\ntype Header struct{ Sequence uint16 }\n",
		"packet.bin":           "\x01\x02",
		"reply.cbor":           "\xa1\x61a\x01",
		"data.bin":             "\x66\x90\x91",
		"events.jsonl":         "{}\n[1]\n",
		"before/results.json":  results,
		"after/results.json":   results,
		"results/results.json": results,
	}).Dir)

	ran := 0
	for _, page := range slices.Sorted(maps.Keys(pages)) {
		for line := range strings.Lines(strings.Join(testenv.Blocks(pages[page], "sh"), "")) {
			line, _, _ = strings.Cut(strings.TrimPrefix(line, "go run ./cmd/"), " #")
			args, stdin, want := words(strings.TrimPrefix(line, "go tool ")), "", 0
			if len(args) > 3 && args[0] == "echo" {
				args, stdin = args[3:], args[1]
				if !slices.Contains(args, "--lossy") { // it is the example of a broken message
					want = exitFailure
				}
			}
			if len(args) < 2 || args[0] != "taut" {
				continue
			}
			if args[1] == "bench" {
				args = append(args, "--help")
			}
			var out strings.Builder
			if ran++; run(t.Context(), args[1:], strings.NewReader(stdin), &out, &out) != want {
				t.Errorf("%s: %s\n%s", filepath.Base(page), line, &out)
			}
		}
	}
	if ran < 20 {
		t.Errorf("found only %d commands", ran)
	}
}

// Each line of the list is a promise: add new ones, and remove none.
func TestCommandsAndFlagsAreAsListed(t *testing.T) {
	var now []string
	for _, newCommand := range commands {
		cmd := newCommand()
		now = append(now, cmd.Name())
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			line := cmd.Name() + " --" + f.Name + " " + f.Value.Type()
			if f.Shorthand != "" {
				line += " -" + f.Shorthand
			}
			now = append(now, line)
		})
	}
	slices.Sort(now)
	if got := strings.Join(now, "\n") + "\n"; got != strings.ReplaceAll(readFile(t, "testdata/flags.txt"), "\r", "") {
		t.Errorf("testdata/flags.txt does not match the commands, which are:\n%s", got)
	}
}
