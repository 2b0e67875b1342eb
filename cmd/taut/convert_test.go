package main

import (
	"context"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func runLine(t *testing.T, stdin, line string) (status int, output string) {
	var out strings.Builder
	status = run(t.Context(), strings.Fields(line), strings.NewReader(stdin), &out, &out)
	return status, out.String()
}

// inDirectory makes the test's working directory a new one with these files.
func inDirectory(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func wantFiles(t *testing.T, want map[string]string) {
	t.Helper()
	if entries, err := os.ReadDir("."); len(entries) != len(want) {
		t.Errorf("the directory holds %v, %v", entries, err)
	}
	for name, content := range want {
		if got, err := os.ReadFile(name); string(got) != content {
			t.Errorf("%s holds %.40q, %v; want %.40q", name, got, err, content)
		}
	}
}

func TestCommandLinesEndAsDocumented(t *testing.T) {
	inDirectory(t, map[string]string{"a.JSONL": "[1]\n", "a.cbor.hex": "81 01", "a.bin": "\x01", "bad.json": "[1"})
	for _, c := range []struct {
		stdin, line string
		status      int
		want        string
	}{
		{"", "convert --to msgpack a.JSONL", 0, "\x91\x01"},
		{"", "convert --to json --hex a.cbor.hex", 0, "[1]\n"},
		{"0x91 0x01", "convert --from MsgPack --to json --hex -o - -", 0, "[1]\n"},
		{"", "inspect a.JSONL", 0, "array"},
		{"", "inspect --format simple a.bin", 0, "null"},
		{"", "version", 0, runtime.Version()},
		{"", "--version", 0, runtime.Version()},
		{"", "__complete convert --to c", 0, "cbor\n"},
		{"", "__complete inspect --format s", 0, "simple\n"},
		{"", "__complete gen --format bitpack,m", 0, "bitpack,msgpack\n"},
		{"", "completion bash", 0, "__start_taut"},
		{"", "help convert", 0, "--force"},
		{"", "inspect bad.json", exitFailure, "bad.json: line 1, column 3"},
		{"", "inspect absent.cbor", exitFailure, "absent.cbor"},
		{"", "inspect --format cbor", exitFailure, "empty"},
		{"zz", "inspect --format cbor --hex", exitFailure, "not a hex digit"},
		{"", "inspect --format cbor --hex 8101", exitFailure, "pipe it in"},
		{"", "convert a.JSONL -o absent/a.cbor", exitFailure, "absent/a.cbor"},
		{"", "inspect a.bin", exitUsage, "give --format"},
		{"", "inspect --format yaml", exitUsage, "choose from msgpack, cbor"},
		{"", "inspect --format bitpack", exitUsage, "--type"},
		{"", "inspect --format cbor --type T", exitUsage, "[format type]"},
		{"", "inspect a b", exitUsage, "at most 1"},
		{"", "convert a.JSONL a.cbor", exitUsage, "with --output"},
		{"", "report", exitUsage, "the folder that taut bench wrote"},
		{"", "compare a", exitUsage, "two runs"},
		{"", "convert a.JSONL", exitUsage, "give --to"},
		{"", "convert --to json", exitUsage, "give --from"},
		{"", "convert --to json --output= a.JSONL", exitUsage, "--output is empty"},
		{"", "completion", exitUsage, "name a shell"},
		{"", "completion csh", exitUsage, "csh"},
		{"", "help nothing", exitUsage, "nothing"},
	} {
		if status, out := runLine(t, c.stdin, c.line); status != c.status || !strings.Contains(out, c.want) {
			t.Errorf("taut %s: status %d, %q; want %d, %q", c.line, status, out, c.status, c.want)
		}
	}
}

func TestEveryHelpHasAnExample(t *testing.T) {
	lines := []string{"", "help", "completion", "completion bash", "completion zsh", "completion fish", "completion powershell"}
	for _, newCommand := range commands {
		lines = append(lines, newCommand().Name())
	}
	for _, line := range lines {
		status, out := runLine(t, "", line+" --help")
		if _, examples, _ := strings.Cut(out, "Examples:\n"); status != 0 || !strings.Contains(examples, "taut "+line) {
			t.Errorf("taut %s --help: status %d:\n%s", line, status, out)
		}
	}
}

func TestBinaryReachesATerminalOnlyByForce(t *testing.T) {
	defer func(real func(any) bool) { isTerminal = real }(isTerminal)
	isTerminal = func(any) bool { return true }
	for flags, want := range map[string]int{"--to cbor": exitUsage, "--to cbor --force": 0, "--to json": 0} {
		status, out := runLine(t, "[]", "convert --from json "+flags)
		if status != want || strings.Contains(out, "\x80") != strings.Contains(flags, "force") {
			t.Errorf("%s: status %d, %q", flags, status, out)
		}
	}
}

func TestAFailedRunLeavesTheOutputAsItWas(t *testing.T) {
	files := map[string]string{"in.jsonl": strings.Repeat("[1, 2]\n", 50_000) + "[", "old.cbor": "old"}
	inDirectory(t, files)
	for _, output := range []string{"old.cbor", "new.cbor", "in.jsonl"} {
		wantOutput(t, exitFailure, "line 50001", "convert", "in.jsonl", "--output", output)
		wantFiles(t, files)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	stdin, feed := io.Pipe()
	defer feed.Close()
	go func() {
		_, _ = io.WriteString(feed, "[1]\n")
		interrupt()
	}()
	if status := run(ctx, strings.Fields("convert --from json -o old.cbor"), stdin, io.Discard, io.Discard); status != exitFailure {
		t.Errorf("interrupted: status %d", status)
	}
	wantFiles(t, files)
}

func TestAFileIsConvertedInPlaceThroughItsLink(t *testing.T) {
	inDirectory(t, map[string]string{"data.json": "[1]"})
	if err := os.Symlink("data.json", "link"); err != nil {
		t.Skip(err)
	}
	modes := func() (all []os.FileMode) {
		for _, name := range []string{"data.json", "link"} {
			info, err := os.Lstat(name)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, info.Mode())
		}
		return all
	}
	before := modes()
	wantOutput(t, 0, "", "convert", "data.json", "--to", "cbor", "--output", "link")
	wantFiles(t, map[string]string{"data.json": "\x81\x01", "link": "\x81\x01"})
	if after := modes(); !slices.Equal(after, before) {
		t.Errorf("the modes went from %v to %v", before, after)
	}
	wantOutput(t, 0, "", "convert", "data.json", "--from", "cbor", "--to", "json", "--output", os.DevNull)
}
