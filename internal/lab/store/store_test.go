package store

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/text/encoding/unicode"

	"github.com/taut/taut/internal/lab/result"
)

// version1 uses every field of the first format. It must never be edited.
const version1 = "testdata/v1"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestVersion1OpensWithNothingLost(t *testing.T) {
	var stored, kept any
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(version1, ResultsFile))), &stored); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(must(json.Marshal(must(Read(version1)))), &kept); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(stored, kept) {
		t.Errorf("stored %v\nread %v", stored, kept)
	}
}

func TestAFolderAndItsRawFileSayTheSame(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	if err := Write(dir, must(Read(version1))); err != nil {
		t.Fatal(err)
	}
	want := must(ReadBenchmarks(dir))
	if got := want.Values["numbers/swap,size=8192,goroutines=2/decode/copy"]; got[Time][0] != 900 || got[WireBytes][0] != 32768 {
		t.Errorf("copy's values are %v", got)
	}
	if got := want.Failed["codecs/records/decode/gamma"]; got != "panic: index out of range" || want.Config["seed"] != "42" {
		t.Errorf("failures %v, configuration %v", want.Failed, want.Config)
	}

	plain := must(os.ReadFile(filepath.Join(dir, RawFile)))
	crlf := bytes.ReplaceAll(plain, []byte("\n"), []byte("\r\n"))
	for name, text := range map[string][]byte{
		"as written":        plain,
		"CRLF":              crlf,
		"a byte order mark": append([]byte("\ufeff"), crlf...),
		"UTF-16":            must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(crlf)),
		"no last line end":  bytes.TrimSpace(plain),
	} {
		path := filepath.Join(t.TempDir(), RawFile)
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadBenchmarks(filepath.Dir(path)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestAnyNameSurvivesRawText(t *testing.T) {
	run := &result.Run{Machine: result.Machine{CPU: "x\nBenchmarkForged 1 1 ns/op"}}
	var want []string
	for _, library := range []string{"a b", "a_b", "a/b", "a%2Fb", "a", "a-2", "new\nline", "no\u00a0break", "日本", ""} {
		row := result.Row{Suite: "s", Workload: "Box[a/b.T]", Operation: "op", Library: library, Samples: []result.Sample{{Ns: 1}}}
		run.Rows, want = append(run.Rows, row), append(want, row.Name())
	}
	if got := must(ParseBenchmarks("raw", Raw(run))).Names; !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	// benchstat must find the suite and three keys, and no count of processors.
	for reader := benchfmt.NewReader(bytes.NewReader(Raw(run)), "raw"); reader.Scan(); {
		if base, parts := reader.Result().(*benchfmt.Result).Name.Parts(); string(base) != "S" || len(parts) != 3 {
			t.Errorf("benchfmt reads %q %q", base, parts)
		}
	}
}

func TestGoTestOutputKeepsPackagesApart(t *testing.T) {
	b := must(ParseBenchmarks("out", []byte("pkg: a\nBenchmarkX-8 1 5 ns/op\nPASS\npkg: b\nBenchmarkX-8 1 7 ns/op\n--- FAIL: BenchmarkY-8\n")))
	if !slices.Equal(b.Names, []string{"a.X", "b.X"}) || b.Failed["b.Y"] == "" {
		t.Errorf("names %q, failures %q", b.Names, b.Failed)
	}
}

func TestBadFilesSayWhereAndWhy(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":3,"rows":"another shape"}`:           "f has format version 3, and this taut reads up to 2",
		`{"name":"some other file"}`:                     "f has no format version",
		"{\"version\":1,\n\"rows\":[{":                   "f is damaged at line 2, column 9: unexpected end",
		`{"version":1,"rows":7}`:                         "f is damaged at line 1, column 21",
		`{"version":1,"started":"noon"}`:                 "f is damaged",
		`{"version":1,"rows":[{"samples":[{"ns":-1}]}]}`: "sample 1 of",
		"":                                     "f holds no benchmark results",
		"# Notes\n":                            "f holds no benchmark results",
		"BenchmarkA 1 5 ns/op\nBenchmarkA 1 5": "f:2: missing units",
		"BenchmarkA 1 5 ns/op\nBenchmarkA 1 NaN ns/op\n": "f:2: NaN ns/op cannot be a measurement",
		"BenchmarkA 1 5 ns/op\nBenchmarkA 1 5 ns/":       "f:2: the line is cut short",
	} {
		if _, err := ParseBenchmarks("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	for path, want := range map[string]string{t.TempDir(): "holds no results.json", "store.go": "is a file"} {
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%s): got %v, want %q", path, err, want)
		}
	}
}
