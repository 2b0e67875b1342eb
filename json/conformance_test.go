package json_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/json"
)

func TestJSONTestSuite(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "conformance/json/test_parsing"), "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	counts := map[byte]int{}
	for _, file := range files {
		src, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(file)
		counts[name[0]]++
		if !bytes.HasPrefix(src, []byte("\ufeff")) {
			sameDecoding(t, src, new(any), new(any))
		}
		if name[0] == 'i' { // left to the implementation
			continue
		}

		// A stream may hold more, so it is one value only if the end comes next.
		d := json.NewDecoder(bytes.NewReader(src))
		for way, accepted := range map[string]bool{
			"Valid":         json.Valid(src),
			"Unmarshal":     json.Unmarshal(src, new(any)) == nil,
			"RawMessage":    json.Unmarshal(src, new(json.RawMessage)) == nil,
			"skipped field": json.Unmarshal([]byte(`{"a":`+string(src)+`}`), new(struct{})) == nil,
			"Decoder":       d.Decode(new(any)) == nil && d.Decode(new(any)) == io.EOF,
		} {
			if accepted != (name[0] == 'y') {
				t.Errorf("%s: %s accepts it: %v", name, way, accepted)
			}
		}
	}
	if counts['y'] != 95 || counts['n'] != 188 {
		t.Errorf("ran %d valid and %d invalid files, want 95 and 188", counts['y'], counts['n'])
	}
}

var corpus = []string{"twitter", "citm_catalog", "canada", "golang_source"}

func document(t testing.TB, name string) []byte {
	packed, err := os.ReadFile(testenv.Shared(t, "corpus/"+name+".json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	src, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func TestCorpusAgreesWithEncodingJSON(t *testing.T) {
	names := corpus
	if testing.Short() {
		names = names[:1]
	}
	for _, name := range names {
		var v any
		src := document(t, name)
		sameDecoding(t, src, &v, new(any))
		sameEncoding(t, v)
		sameLayout(t, src)
	}
}
