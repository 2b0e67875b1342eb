package convert_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/convert"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/internal/token/walk"
)

func lossy(src []byte, from *walk.Format) (string, []convert.Change, error) {
	var out strings.Builder
	changes, err := convert.Lossy(&out, bytes.NewReader(src), from)
	return out.String(), changes, err
}

var standIns = []struct{ from, in, want, change string }{
	{"cbor", "82d8206178d863d8638101", `[{"tag":32,"value":"x"},{"tag":99,"value":{"tag":99,"value":[1]}}]`, "tags"},
	{"cbor", "d863c11a6553f100", `{"tag":99,"value":"2023-11-14T22:13:20Z"}`, "tags"},
	{"cbor", "82c0a16161f6c201", `[{"tag":0,"value":{"a":null}},{"tag":2,"value":1}]`, "tags"},
	{"cbor", "c11b7fffffffffffffff", `{"tag":1,"value":9223372036854775807}`, "tags"},
	{"cbor", "d81e820103", `{"tag":30,"value":[1,3]}`, "tags"},
	{"cbor", "83f97e00f97c00f9fc00", `["NaN","Infinity","-Infinity"]`, "NaN"},
	{"cbor", "f0", `{"simple":16}`, "simple"},
	{"cbor", "a2820161780ad863f50b", `{"[1,\"x\"]":10,"{\"tag\":99,\"value\":true}":11}`, "keys"},
	{"cbor", "a1a1a101020304", `{"{{1:2}:3}":4}`, "keys"},
	{"msgpack", "d407aa", `{"ext":7,"data":"qg=="}`, "extensions"},
	{"msgpack", "d4ffaa", `{"ext":-1,"data":"qg=="}`, "extensions"},
	{"msgpack", "c70cff000000050000010000000000", `{"seconds":1099511627776,"nanoseconds":5}`, "times outside"},
	{"msgpack", "81a261ffa1ff", "{\"a\ufffd\":\"\ufffd\"}", "text"},
	{"json", `["\ud800"]`, "[\"\ufffd\"]", "text"},
}

func TestLossyWritesStandIns(t *testing.T) {
	for _, c := range standIns {
		from := walk.Named(c.from)
		src := spelled(t, from, c.in)
		got, changes, err := lossy(src, from)
		if err != nil || got != c.want+"\n" || len(changes) == 0 || !strings.HasPrefix(changes[0].What, c.change) {
			t.Errorf("%s: got %s, %v, %v; want %s", c.in, got, changes, err, c.want)
		}
		if _, err := rewrite(src, from, walk.JSON); err == nil || from != walk.JSON && !errors.Is(err, convert.ErrNeedsLoss) {
			t.Errorf("%s: without loss, got %v", c.in, err)
		}
	}
	if _, changes, err := lossy([]byte(`{"a":["\ufffd",1.5]}`), walk.JSON); changes != nil || err != nil {
		t.Errorf("plain JSON: %v, %v", changes, err)
	}
}

func TestKeysInKeysTakeLinearSpace(t *testing.T) {
	const depth = 5000
	got, _, err := lossy(spelled(t, walk.CBOR, strings.Repeat("a1", depth)+strings.Repeat("6122", depth+1)), walk.CBOR)
	if err != nil || len(got) > 20*depth || !stdjson.Valid([]byte(got)) {
		t.Errorf("%d bytes, %v", len(got), err)
	}
}

func TestLossyTakesEveryPublicVector(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	glob := func(pattern string) []string {
		names, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "conformance"), pattern))
		return names
	}
	valid := map[*walk.Format][][]byte{}

	for _, name := range glob("cbor/cbor-test-vectors/*/*.cbor") {
		var set struct {
			Fail  bool `cbor:"fail"`
			Tests []struct {
				Fail    bool   `cbor:"fail"`
				Encoded []byte `cbor:"encoded"`
			} `cbor:"tests"`
		}
		if err := cbor.Unmarshal(read(name), &set); err != nil {
			t.Fatal(err)
		}
		valid[walk.CBOR] = append(valid[walk.CBOR], read(name))
		for _, c := range set.Tests {
			if !set.Fail && !c.Fail {
				valid[walk.CBOR] = append(valid[walk.CBOR], c.Encoded)
			} else if _, _, err := lossy(c.Encoded, walk.CBOR); err == nil && !cbor.Valid(c.Encoded) {
				t.Errorf("%x is malformed, and converts", c.Encoded)
			}
		}
	}
	var appendix []struct{ Hex string }
	var suite map[string][]struct{ Msgpack []string }
	if err := errors.Join(
		stdjson.Unmarshal(read(glob("cbor/test-vectors/*.json")[0]), &appendix),
		stdjson.Unmarshal(read(glob("msgpack/*.json")[0]), &suite),
	); err != nil {
		t.Fatal(err)
	}
	for _, c := range appendix {
		if c.Hex != "f818" { // which is no longer well-formed
			valid[walk.CBOR] = append(valid[walk.CBOR], spelled(t, walk.CBOR, c.Hex))
		}
	}
	for _, group := range suite {
		for _, c := range group {
			for _, text := range c.Msgpack {
				valid[walk.Msgpack] = append(valid[walk.Msgpack], spelled(t, walk.Msgpack, strings.ReplaceAll(text, "-", "")))
			}
		}
	}
	for _, name := range glob("json/test_parsing/[yi]_*.json") {
		valid[walk.JSON] = append(valid[walk.JSON], read(name))
	}

	for format, least := range map[*walk.Format]int{walk.CBOR: 1400, walk.Msgpack: 233, walk.JSON: 130} {
		if t.Logf("%s: %d", format.Name, len(valid[format])); len(valid[format]) < least {
			t.Errorf("%s has too few vectors", format.Name)
		}
		for _, src := range valid[format] {
			if got, _, err := lossy(src, format); err != nil || !stdjson.Valid([]byte(got)) {
				t.Errorf("%s %.40x: %.80s, %v", format.Name, src, got, err)
			}
		}
	}
}

func TestLongIntegersConvertBothWays(t *testing.T) {
	v := new(big.Int).Exp(big.NewInt(-7), big.NewInt(200_001), nil) // 70 KB
	src, err := cbor.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	text, err := rewrite(src, walk.CBOR, walk.JSON)
	if err != nil || string(text) != v.String()+"\n" {
		t.Fatalf("to JSON: %.40s, %v", text, err)
	}
	if back, err := rewrite(text, walk.JSON, walk.CBOR); err != nil || !bytes.Equal(back, src) {
		t.Errorf("and back: %.40x, %v", back, err)
	}

	beyond := append(spelled(t, walk.CBOR, "c25a00400001"), bytes.Repeat([]byte{1}, 4<<20+1)...)
	if _, err := rewrite(beyond, walk.CBOR, walk.JSON); !errors.Is(err, convert.ErrNeedsLoss) {
		t.Errorf("past the limit: %v", err)
	}
	if got, _, err := lossy(beyond, walk.CBOR); err != nil || !strings.HasPrefix(got, `{"tag":2,"value":"AQEB`) {
		t.Errorf("past the limit, with loss: %.40s, %v", got, err)
	}
}
