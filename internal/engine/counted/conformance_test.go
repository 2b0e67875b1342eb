package counted_test

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/msgpack"
)

func readVectors(t *testing.T, name string, into any) {
	data, err := os.ReadFile(testenv.Shared(t, "conformance/"+name))
	if err != nil {
		t.Fatal(err)
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	if err := dec.Decode(into); err != nil {
		t.Fatal(err)
	}
}

// byValue replaces each number in v with its exact value as text.
func byValue(v any) any {
	type number string
	var r big.Rat
	switch v := v.(type) {
	case json.Number:
		if _, isInt := new(big.Int).SetString(string(v), 10); !isInt {
			f, _ := v.Float64()
			return byValue(f)
		}
		r.SetString(string(v))
	case int64:
		r.SetInt64(v)
	case uint64:
		r.SetUint64(v)
	case float64:
		r.SetFloat64(v)
	case cbor.Tag:
		n := new(big.Int).SetBytes(v.Content.([]byte))
		if v.Number == 3 {
			n.Not(n)
		}
		r.SetInt(n)
	case []any:
		out := []any{}
		for _, e := range v {
			out = append(out, byValue(e))
		}
		return out
	case map[string]any:
		out := map[string]any{}
		for k, e := range v {
			out[k] = byValue(e)
		}
		return out
	default:
		return v
	}
	return number(r.String())
}

func TestMessagePackSuite(t *testing.T) {
	var groups map[string][]map[string]any
	readVectors(t, "msgpack/msgpack-test-suite.json", &groups)
	integer := func(v any) int64 { n, _ := v.(json.Number).Int64(); return n }
	count := 0
	for _, cases := range groups {
		for _, c := range cases {
			encodings := c["msgpack"].([]any)
			delete(c, "msgpack")
			if c["bignum"] != nil {
				c = map[string]any{"number": json.Number(c["bignum"].(string))}
			}
			var want any
			for kind, v := range c {
				switch want = v; kind {
				case "binary":
					want = unhex(v.(string))
				case "timestamp":
					want = time.Unix(integer(v.([]any)[0]), integer(v.([]any)[1])).UTC()
				case "ext":
					want = msgpack.Ext{Type: int8(integer(v.([]any)[0])), Data: unhex(v.([]any)[1].(string))}
				}
			}
			for _, text := range encodings {
				count++
				var got any
				if err := msgpack.Unmarshal(unhex(text.(string)), &got); err != nil || !reflect.DeepEqual(byValue(got), byValue(want)) {
					t.Errorf("%s: got %v, %v; want %v", text, got, err, want)
				}
				out := msgpackFormat.bytes(t, got)
				_, isFloat := got.(float64) // written at full width, which not every case lists
				if !isFloat && !slices.ContainsFunc(encodings, func(e any) bool { return bytes.Equal(unhex(e.(string)), out) }) {
					t.Errorf("%v is written as %x, which is not one of %v", got, out, encodings)
				}
			}
		}
	}
	if count != 233 {
		t.Errorf("read %d encodings", count)
	}
}

// rewritten is the vectors that come back in other bytes, as docs/formats.md
// explains: a time has one form, whichever it came in.
var rewritten = map[string]string{
	"c074323031332d30332d32315432303a30343a30305a": "c11a514b67b0",
	"c1fb41d452d9ec200000":                         "c076323031332d30332d32315432303a30343a30302e355a",
}

func TestCBORAppendixA(t *testing.T) {
	var cases []struct {
		Hex        string
		Roundtrip  bool
		Decoded    any
		Diagnostic string
	}
	readVectors(t, "cbor/test-vectors/appendix_a.json", &cases)
	for _, c := range cases {
		var got any
		err := cbor.Unmarshal(unhex(c.Hex), &got)
		if c.Hex == "f818" { // not well-formed since RFC 8949
			wantError(t, err, taut.ErrSyntax, "")
			continue
		}
		if err != nil || c.Diagnostic == "" && !reflect.DeepEqual(byValue(got), byValue(c.Decoded)) {
			t.Errorf("%s: got %v, %v; want %v", c.Hex, got, err, c.Decoded)
		}
		if out := cborFormat.bytes(t, got); c.Roundtrip && !bytes.Equal(out, unhex(cmp.Or(rewritten[c.Hex], c.Hex))) {
			t.Errorf("%s is written as %x", c.Hex, out)
		}
	}
	if len(cases) != 82 {
		t.Errorf("read %d cases", len(cases))
	}
}

func TestCBORWorkingGroupVectors(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "conformance/cbor/cbor-test-vectors"), "*", "*.cbor"))
	strict, count := cbor.With(taut.Strict()), 0
	for _, file := range files {
		var doc struct {
			Fail  bool `cbor:"fail"`
			Tests []struct {
				Description string          `cbor:"description"`
				Encoded     []byte          `cbor:"encoded"`
				Decoded     cbor.RawMessage `cbor:"decoded"`
				Roundtrip   *bool           `cbor:"roundtrip"`
				Fail        bool            `cbor:"fail"`
			} `cbor:"tests"`
		}
		data, _ := os.ReadFile(file)
		if err := cbor.Unmarshal(data, &doc); err != nil {
			t.Fatal(err)
		}
		for _, c := range doc.Tests {
			count++
			var got, want any
			err := strict.Unmarshal(c.Encoded, &got)
			if doc.Fail || c.Fail {
				if err == nil {
					t.Errorf("%s: accepted %x", c.Description, c.Encoded)
				}
				continue
			}
			if c.Description == "Map: interesting keys" || c.Description == "map: deeply-nested key" {
				// Go cannot hash these keys; see docs/formats.md.
				if !errors.Is(err, taut.ErrMismatch) || !strict.Valid(c.Encoded) {
					t.Errorf("%s: %v", c.Description, err)
				}
				continue
			}
			if err != nil || strict.Unmarshal(c.Decoded, &want) != nil {
				t.Errorf("%s: %.40x: %v", c.Description, c.Encoded, err)
				continue
			}
			out := cborFormat.bytes(t, got)
			if !bytes.Equal(out, cborFormat.bytes(t, want)) {
				t.Errorf("%s: %.40x is not what the vector says", c.Description, c.Encoded)
			}
			if text := hex.EncodeToString(c.Encoded); (c.Roundtrip == nil || *c.Roundtrip) && !bytes.Equal(out, unhex(cmp.Or(rewritten[text], text))) {
				t.Errorf("%s: %.40x is written as %.40x", c.Description, c.Encoded, out)
			}
		}
	}
	if count != 81+88+47+1165 {
		t.Errorf("read %d cases", count)
	}
}
