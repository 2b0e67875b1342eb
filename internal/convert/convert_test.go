package convert_test

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	stdjson "encoding/json"
	"errors"
	"io"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/internal/convert"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/internal/testio"
	"github.com/taut/taut/internal/token/walk"
)

func rewrite(src []byte, from, to *walk.Format) ([]byte, error) {
	var out bytes.Buffer
	err := convert.Sequence(&out, to, bytes.NewReader(src), from)
	return out.Bytes(), err
}

// spelled returns JSON as it is, and the bytes of any other format's hex.
func spelled(t testing.TB, format *walk.Format, text string) []byte {
	if format == walk.JSON {
		return []byte(text)
	}
	b, err := hex.DecodeString(text)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

var rules = []struct{ name, from, in, to, want string }{
	{"key order and repeats", "json", `{"b":1,"a":[],"b":{}}`, "msgpack", "83a16201a16190a16280"},
	{"64-bit integers", "json", `[18446744073709551615,-9223372036854775808]`, "msgpack", "92cfffffffffffffffffd38000000000000000"},
	{"and back", "msgpack", "92cfffffffffffffffffd38000000000000000", "json", "[18446744073709551615,-9223372036854775808]\n"},
	{"floats stay floats", "json", `[1.0,1e2,-0,1]`, "cbor", "84f93c00f95640f9800001"},
	{"and back", "cbor", "84f93c00f95640f9800001", "json", "[1.0,100.0,-0.0,1]\n"},
	{"a narrow float is exact", "msgpack", "ca3dcccccd", "json", "0.10000000149011612\n"},
	{"a narrow float stays narrow", "cbor", "fa3dcccccd", "msgpack", "ca3dcccccd"},
	{"zero keeps its sign", "cbor", "f98000", "binc", "338000000000000000"},
	{"JSON numbers are copied", "json", `[ 1.50, 1e999 ]`, "json", "[1.50,1e999]\n"},
	{"bignums", "json", `18446744073709551616 -18446744073709551617`, "cbor", "c249010000000000000000c349010000000000000000"},
	{"and back", "cbor", "c249010000000000000000c349010000000000000000", "json", "18446744073709551616\n-18446744073709551617\n"},
	{"a small bignum", "cbor", "c24105", "msgpack", "05"},
	{"bytes", "msgpack", "c403010203", "json", "\"AQID\"\n"},
	{"keys of other kinds", "msgpack", "8407c0c3c0c0c0c40101c0", "json", `{"7":null,"true":null,"null":null,"AQ==":null}` + "\n"},
	{"a time", "msgpack", "d6ff6553f100", "cbor", "c11a6553f100"},
	{"times as text", "cbor", "82c11a6553f100c1fb41d954fc40200000", "json", `["2023-11-14T22:13:20Z","2023-11-14T22:13:20.5Z"]` + "\n"},
	{"dates", "cbor", "82d864194d4fd903ec6a323032342d30332d3039", "json", `["2024-03-09T00:00:00Z","2024-03-09T00:00:00Z"]` + "\n"},
	{"milliseconds", "cbor", "c1fb41d97b0d70001062", "json", `"2024-03-09T10:11:12.001Z"` + "\n"},
	{"a leap second", "cbor", "c074323031362d31322d33315432333a35393a36305a", "msgpack", "d6ff58684680"},
	{"fractions", "cbor", "a2c48221196ab3c59f2003ff01d81e820104", "json", `{"273.15":1.5,"1":0.25}` + "\n"},
	{"a decimal as a float", "cbor", "82c48221196ab301", "msgpack", "92cb407112666666666601"},
	{"indefinite lengths", "cbor", "d9d9f7bf7f61616162ff9ff7ffff", "msgpack", "81a2616291c0"},
	{"tags stay in CBOR", "cbor", "d82082f7f0", "cbor", "d82082f7f0"},
	{"an extension", "msgpack", "d407aa", "binc", "f507aa"},
	{"symbols outlive a value", "binc", "b4010161b001", "json", "\"a\"\n\"a\"\n"},
	{"control characters", "json", "\"\\u001b\x7f\u009b\u202eé<\"", "json", `"\u001b\u007f\u009b\u202eé<"` + "\n"},
	{"lines as Windows joins them", "json", "\ufeff1\r\n\r\n\ufeff[2]{}\r\n", "msgpack", "01910280"},
	{"UTF-16", "json", "\xff\xfe[\x00\"\x00\xe9\x00\"\x00]\x00", "msgpack", "91a2c3a9"},
}

func TestValuesFollowTheRules(t *testing.T) {
	for _, c := range rules {
		from, to := walk.Named(c.from), walk.Named(c.to)
		var out bytes.Buffer
		err := convert.Sequence(&out, to, iotest.OneByteReader(bytes.NewReader(spelled(t, from, c.in))), from)
		if want := spelled(t, to, c.want); err != nil || !bytes.Equal(out.Bytes(), want) {
			t.Errorf("%s: got %q, %v; want %q", c.name, out.Bytes(), err, want)
		}
	}
}

func TestErrorsSayWhereAndWhy(t *testing.T) {
	for _, c := range []struct{ from, in, to, want string }{
		{"cbor", "a161618201f97e00", "json", `byte 5, at ["a"][1]: JSON cannot hold NaN`},
		{"msgpack", "018107d407aa", "cbor", `byte 3, in value 2, at [7]: CBOR cannot hold the extension 7`},
		{"msgpack", "819000", "json", "a key that is an array"},
		{"msgpack", "a1ff", "json", "not UTF-8"},
		{"msgpack", "a1ff", "cbor", "not UTF-8"},
		{"msgpack", "ddffffffff", "cbor", "byte 5, at [0]: the input ends"},
		{"binc", "f5ffaa", "msgpack", "the extension -1"},
		{"cbor", "d82060", "json", "the tag 32"},
		{"cbor", "82d81c07d81d00", "msgpack", "the tag 28"},
		{"cbor", "c482321b112210f47de98115", "msgpack", "every digit of 0.1234567890123456789"},
		{"cbor", "f0", "simple", "the simple value 16"},
		{"cbor", "c180", "json", "want a time"},
		{"cbor", "c201", "json", "bignum"},
		{"cbor", "3bffffffffffffffff", "msgpack", "-18446744073709551616, which needs more than 64 bits"},
		{"cbor", strings.Repeat("81", 10_002), "json", "nests more than 10000 deep"},
		{"json", "{}\n{\"é\":\n [1e999]}", "cbor", `line 3, column 3, at ["é"][0]: CBOR cannot hold 1e999`},
		{"json", "1e-999", "cbor", "outside the range"},
		{"json", "[1,]", "cbor", "trailing comma"},
		{"json", "```json\n{}\n```", "cbor", "Markdown code fence"},
		{"json", "007", "cbor", "no space between them"},
		{"json", "[\"caf\xe9\"]", "cbor", "not valid UTF-8"},
		{"json", strings.Repeat("9", 11e6), "cbor", "longer than 10100891 digits"},
		{"json", " \n", "cbor", "the input is empty"},
	} {
		from := walk.Named(c.from)
		if _, err := rewrite(spelled(t, from, c.in), from, walk.Named(c.to)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %.40q to %s: got %v, want %q", c.from, c.in, c.to, err, c.want)
		}
	}
}

func TestFailingReadersAndWritersAreReported(t *testing.T) {
	const lines = "[1]\n22\n\"three\"\n"
	broken := errors.New("broken")
	for at := range len(lines) {
		in := io.MultiReader(strings.NewReader(lines[:at]), iotest.ErrReader(broken))
		if err := convert.Sequence(io.Discard, walk.CBOR, in, walk.JSON); !errors.Is(err, broken) {
			t.Errorf("reading fails at %d: got %v", at, err)
		}
		for want, sink := range testio.Failing(at) {
			if err := convert.Sequence(sink, walk.JSON, strings.NewReader(lines), walk.JSON); !errors.Is(err, want) {
				t.Errorf("writing fails at %d: got %v, want %v", at, err, want)
			}
		}
	}
}

func TestCorpusComesBackEqual(t *testing.T) {
	names := []string{"twitter", "citm_catalog", "canada", "golang_source"}
	if testing.Short() {
		names = names[:1]
	}
	for _, name := range names {
		original := gunzip(t, testenv.Shared(t, "corpus/"+name+".json.gz"))
		data, from := original, walk.JSON
		for _, to := range []*walk.Format{walk.Msgpack, walk.CBOR, walk.Binc, walk.Simple, walk.JSON} {
			var err error
			if data, err = rewrite(data, from, to); err != nil {
				t.Fatalf("%s to %s: %v", name, to.Name, err)
			}
			from = to
		}
		if !reflect.DeepEqual(standardTokens(t, data), standardTokens(t, original)) {
			t.Errorf("%s came back changed", name)
		}
	}
}

func gunzip(t *testing.T, path string) []byte {
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// standardTokens is what encoding/json reads, in order: an integer as its digits,
// and a float as its value.
func standardTokens(t *testing.T, src []byte) (tokens []any) {
	d := stdjson.NewDecoder(bytes.NewReader(src))
	d.UseNumber()
	for {
		token, err := d.Token()
		if n, ok := token.(stdjson.Number); ok && strings.ContainsAny(string(n), ".eE") {
			token, err = n.Float64()
		}
		if errors.Is(err, io.EOF) {
			return tokens
		} else if err != nil {
			t.Fatal(err)
		}
		tokens = append(tokens, token)
	}
}

const smallValue = `{"id":12345,"name":"a\tb","tags":[1.5,true,null]}` + "\n"

// A repeater gives its chunk many times, and notes the largest live heap between them.
type repeater struct {
	chunk, rest []byte
	times       int
	peak        uint64
}

func (r *repeater) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		r.peak = max(r.peak, liveHeap())
		if r.times--; r.times < 0 {
			return 0, io.EOF
		}
		r.rest = r.chunk
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestASequenceTakesConstantMemory(t *testing.T) {
	for from, to := range map[*walk.Format]*walk.Format{walk.JSON: walk.Msgpack, walk.CBOR: walk.JSON} {
		value, err := rewrite([]byte(smallValue), walk.JSON, from)
		if err != nil {
			t.Fatal(err)
		}
		in := &repeater{chunk: bytes.Repeat(value, 1<<20/len(value)), times: 4}
		before := liveHeap()
		if err := convert.Sequence(io.Discard, to, in, from); err != nil {
			t.Fatal(err)
		}
		if in.peak > before+512<<10 {
			t.Errorf("4 MB of %s grew the heap by %d bytes", from.Name, in.peak-before)
		}
	}
}

func TestAValueIsWrittenBeforeTheNextIsAwaited(t *testing.T) {
	in, feed := io.Pipe()
	results, out := io.Pipe()
	go func() { out.CloseWithError(convert.Sequence(out, walk.JSON, in, walk.Msgpack)) }()
	defer feed.Close()
	got := make([]byte, len("[7]\n"))
	if _, err := feed.Write([]byte{0x91, 7}); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadFull(results, got); err != nil || string(got) != "[7]\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func BenchmarkLinesToMsgpack(b *testing.B) {
	src := bytes.Repeat([]byte(smallValue), 20_000)
	b.SetBytes(int64(len(src)))
	for b.Loop() {
		if err := convert.Sequence(io.Discard, walk.Msgpack, bytes.NewReader(src), walk.JSON); err != nil {
			b.Fatal(err)
		}
	}
}
