package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/schema/model/modeltest"
	"github.com/taut/taut/json"
)

// From Go 1.27 the comparisons leave out the departures that docs/json.md lists
// for it, each where v2 is tested.
const v2 = delimited.JSONv2

// newerRules adds the tags and types that only that encoding/json knows.
var newerRules = func(*modeltest.Maker) {}

// respelled writes U+FFFD in one way, where the two packages differ in that.
func respelled(text []byte) string {
	if !v2 {
		return string(text)
	}
	text = replacement.ReplaceAll(text, []byte("\ufffd"))
	if invalidKey.Match(text) { // which sorts elsewhere
		slices.Sort(text)
	}
	return string(text)
}

var (
	replacement = regexp.MustCompile(`\\+ufffd|\\*\x{fffd}`)
	invalidKey  = regexp.MustCompile(`\x{fffd}(\\.|[^"\\])*":`)
)

// describe returns what a caller can learn from an error of either package.
func describe(err error) string {
	if v2 && err != nil { // whose errors have other words, offsets and paths
		switch err.(type) {
		case *json.SyntaxError, *stdjson.SyntaxError:
			return "syntax"
		}
		return "refused"
	}
	switch e := err.(type) {
	case nil:
		return "no error"
	case *json.SyntaxError:
		return fmt.Sprint("syntax ", e.Offset)
	case *stdjson.SyntaxError:
		return fmt.Sprint("syntax ", e.Offset)
	case *json.UnmarshalTypeError:
		return fmt.Sprint(e, " at ", e.Offset)
	case *stdjson.UnmarshalTypeError:
		return fmt.Sprint(e, " at ", e.Offset)
	case *json.UnsupportedTypeError:
		return fmt.Sprint("unsupported ", e.Type)
	case *stdjson.UnsupportedTypeError:
		return fmt.Sprint("unsupported ", e.Type)
	case *json.UnsupportedValueError, *stdjson.UnsupportedValueError:
		return "unsupported value"
	case *json.MarshalerError, *stdjson.MarshalerError:
		return "marshaler"
	case *json.InvalidUnmarshalError, *stdjson.InvalidUnmarshalError:
		return err.Error()
	}
	return "other"
}

func sameEncoding(t *testing.T, v any) []byte {
	t.Helper()
	want, wantErr := stdjson.Marshal(v)
	got, err := json.Marshal(v)
	if respelled(got) != respelled(want) || describe(err) != describe(wantErr) {
		t.Fatalf("%T\n got %s, %v\nwant %s, %v", v, got, err, want, wantErr)
	}
	if got, _ = json.Append([]byte("tight")[:5:5], v); respelled(got) != respelled(append([]byte("tight"), want...)) {
		t.Fatalf("%T: appended %s, want %s", v, got, want)
	}
	return want
}

// sameDecoding decodes src into two equal targets.
func sameDecoding(t *testing.T, src []byte, got, want any) {
	t.Helper()
	input := bytes.Clone(src)
	wantErr, err := stdjson.Unmarshal(src, want), json.Unmarshal(input[:len(input):len(input)], got)
	clear(input) // nothing decoded may point into it

	if cause := new(taut.Error); err != nil && !errors.As(err, &cause) {
		t.Fatalf("%q: %#v does not unwrap to a *taut.Error", src, err)
	}
	if !sameFailure(err, wantErr) {
		t.Fatalf("%q into %T\n got %s (%v)\nwant %s (%v)", src, got, describe(err), err, describe(wantErr), wantErr)
	}
	_, malformed := wantErr.(*stdjson.SyntaxError)
	if isDefined := wantErr == nil || !v2 && !malformed && !overflowsAny(wantErr); isDefined && !reflect.DeepEqual(got, want) {
		t.Fatalf("%q into %T\n got %s\nwant %s\n(%v)", src, got, show(got), show(want), err)
	}
}

func show(v any) string {
	text, _ := stdjson.Marshal(v)
	return string(text)
}

func sameFailure(err, want error) bool {
	if _, ok := want.(*stdjson.InvalidUnmarshalError); ok && v2 { // which looks at the target first
		return err != nil
	}
	return describe(err) == describe(want) || overflowsAny(want) && err != nil
}

// overflowsAny spots a number beyond float64, for which encoding/json has
// offsets and results that depend on which of its paths met it.
func overflowsAny(err error) bool {
	e, ok := err.(*stdjson.UnmarshalTypeError)
	return ok && e.Type.Kind() == reflect.Float64 && strings.HasPrefix(e.Value, "number ")
}

func newMaker(seed uint64) *modeltest.Maker {
	m := modeltest.New(seed)
	m.Lossy, m.Options = true, []string{"omitempty", "omitzero", "string"}
	m.Leaves = append(m.Leaves, modeltest.TypesOf(valueJSON{}, pointerJSON(0), valueText{}, pointerText(0), upperKey(""),
		bothHooks(0), oddIsZero(0), namedByte(0), namedObject{}, natives{}, embedding{}, tree{}, time.Time{}, uintptr(0))...)
	m.Keys = append(m.Keys, modeltest.TypesOf(valueText{}, pointerText(0), upperKey(""), bothHooks(0), namedString(""))...)
	m.Held = append(m.Held, modeltest.TypesOf(0, []any{}, map[string]any{}, new(int), new(*string), new(any), &Base{},
		Base{}, pointerJSON(0), new(pointerJSON), new(valueText), []string{})...)
	if v2 { // which takes a malformed name up to the flaw
		m.Odd = slices.DeleteFunc(m.Odd, func(tag string) bool { return tag == "it's" })
	}
	newerRules(m)
	return m
}

var scalarToken = regexp.MustCompile(`"(\\.|[^"\\])*":?|[-+.\w]+`)

// mutate replaces some scalars with other values, and changes some keys.
func mutate(m *modeltest.Maker, src []byte) []byte {
	values := strings.Fields(`null true 0 -0 -1 256 1.0 1e2 18446744073709551615 1e39 "" "7" "null" "nil" "true"
		"\"x\"" "\"" "QQ==" "\ud83d\ude00\ud83d" [] {} [1,"a",null] {"1":2} [[{}]]`)
	rarity := 1 + m.IntN(20)
	return scalarToken.ReplaceAllFunc(src, func(token []byte) []byte {
		switch {
		case m.IntN(rarity) > 0:
			return token
		case token[len(token)-1] != ':':
			return []byte(values[m.IntN(len(values))])
		case bytes.Contains(token, []byte(`\`)) || m.IntN(3) == 0:
			return []byte([]string{`"same" : `, `"\u0053ame":`, `"300":`, `"":`}[m.IntN(4)])
		}
		return bytes.ToUpper(token)
	})
}

// embedsWhatIsRefused reports whether t uses the option embed in a way that the manual
// lists as a departure: on raw JSON, on a pointer to a map, or on two maps.
func embedsWhatIsRefused(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	switch seen[t] = true; t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return embedsWhatIsRefused(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if embedsWhatIsRefused(f.Type, seen) {
				return true
			}
		}
		_, err := json.Marshal(reflect.New(t).Interface())
		return errors.Is(err, taut.ErrUnsupportedType) && strings.Contains(err.Error(), "unknown members")
	}
	return false
}

func TestRandomTypesAgreeWithEncodingJSON(t *testing.T) {
	seeds := uint64(500)
	if testing.Short() {
		seeds = 60
	}
	for seed := range seeds {
		m := newMaker(seed)
		typ := m.Struct(3)
		if seed%3 == 0 {
			typ = m.Type(3)
		}
		if v2 && embedsWhatIsRefused(typ, map[reflect.Type]bool{}) {
			continue
		}
		v := m.Value(typ)
		sameEncoding(t, reflect.ValueOf(v).Elem().Interface())
		src := sameEncoding(t, v)

		var indented bytes.Buffer
		if err := stdjson.Indent(&indented, src, "", "   "); err != nil {
			t.Fatal(err)
		}
		for _, src := range [][]byte{src, indented.Bytes(), mutate(m, src), mutate(m, src), src[:m.IntN(len(src))]} {
			sameDecoding(t, src, reflect.New(typ).Interface(), reflect.New(typ).Interface())
			sameDecoding(t, src, newMaker(^seed).Value(typ), newMaker(^seed).Value(typ))
		}
		sameDecoding(t, src, new(any), new(any))
		sameEncoderOutput(t, v)
	}
}

func sameEncoderOutput(t *testing.T, v any) {
	var got, want bytes.Buffer
	for _, e := range []interface {
		SetEscapeHTML(bool)
		SetIndent(prefix, indent string)
		Encode(any) error
	}{json.NewEncoder(&got), stdjson.NewEncoder(&want)} {
		e.SetEscapeHTML(false)
		first := e.Encode(v)
		e.SetEscapeHTML(true)
		e.SetIndent(">", "\t")
		if err := errors.Join(first, e.Encode(v)); err != nil {
			t.Fatal(err)
		}
	}
	if respelled(got.Bytes()) != respelled(want.Bytes()) {
		t.Fatalf("the Encoder wrote\n%s\nwant\n%s", &got, &want)
	}
}

func sameLayout(t *testing.T, src []byte) {
	var got, want bytes.Buffer
	json.HTMLEscape(&got, src)
	stdjson.HTMLEscape(&want, src)
	valid := stdjson.Valid(src)
	if json.Valid(src) != valid ||
		(json.Compact(&got, src) == nil) != (stdjson.Compact(&want, src) == nil) ||
		describe(json.Indent(&got, src, "p", " i")) != describe(stdjson.Indent(&want, src, "p", " i")) ||
		got.String() != want.String() {
		t.Fatalf("%q, valid %v\n got %q\nwant %q", src, valid, &got, &want)
	}
}

type streamDecoder interface {
	UseNumber()
	DisallowUnknownFields()
	Decode(any) error
	Token() (json.Token, error)
	More() bool
	InputOffset() int64
}

// transcript mixes calls on d as the bits of script say, up to the first error.
func transcript(d streamDecoder, script uint16) (log []any) {
	if script&1 == 1 {
		d.UseNumber()
		d.DisallowUnknownFields()
	}
	for step := 0; ; step++ {
		var v any
		var err error
		switch script >> (1 + step%7*2) & 3 {
		case 0:
			err = d.Decode(&v)
		case 1:
			v = new(everything)
			err = d.Decode(v)
		case 2:
			log = append(log, d.More())
			fallthrough
		default:
			v, err = d.Token()
		}
		if err != nil {
			return log
		}
		log = append(log, v, d.InputOffset())
	}
}

func sameStream(t *testing.T, src []byte, script uint16) {
	want := transcript(stdjson.NewDecoder(bytes.NewReader(src)), script)
	for _, r := range []io.Reader{iotest.DataErrReader(bytes.NewReader(src)), iotest.OneByteReader(bytes.NewReader(src))} {
		if got := transcript(json.NewDecoder(r), script); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q, script %#x\n got %v\nwant %v", src, script, got, want)
		}
	}
}

func FuzzAgainstEncodingJSON(f *testing.F) {
	for i, seed := range []string{
		`{"A":true,"B":-128,"C":18446744073709551615,"D":0.1,"E":-1.5e-300,"F":"a\n\u00e9\ud83d\ude00 日本","G":"QUJD"}`,
		`{"H":[1,null,"x",40000],"I":["a"],"J":{"a":1,"a":null},"K":{"1":true,"x":null},"L":[{"a":[]},1e3,null]}`,
		`{"M":{"m":{"f":"x"}},"N":[{"B":1},{"B":2}],"N":[{}],"unknown":[{"a":"\\"}],"\u212a":null}`,
		`{"O":"-012","P":"1e2","Q":"\"a\\n\"","R":"false","S":"1.0","Hook":"abc","Text":"\"t\"","Channel":1,"Error":{}}`,
		`{"T":"2026-01-02T03:04:05.5Z","U":[1, 2],"V":"<7","W":{"<1":["a"]},"Z":{"a":{}},"X":1,"W":null}`,
		`{"Y":{"Number":"1","Quoted":"\"2\"","Raw":{ "a":1 },"Maybe":null,"IP":"192.0.2.1"},"Shadowed":"s","Twice":1}`,
		"[\n  1,\r\n\t\t2 ,\n                                        \"<\u2028>\"\n] \n", `1 "a"null[]{} 01 -`,
		`"\q"`, `"\u12zz"`, "\"\t\"", `{} x`, `[1,]`, `{"a":1,}`, "\"\xff\xe3\x81\"", `1e999`, `2.2250738585072011e-308`,
	} {
		f.Add([]byte(seed), uint16(i*0x3b59))
	}
	f.Fuzz(func(t *testing.T, src []byte, script uint16) {
		if bytes.HasPrefix(src, []byte("\ufeff")) {
			t.Skip("encoding/json refuses a byte order mark")
		}
		sameLayout(t, src)
		sameStream(t, src, script)
		sameEncoding(t, string(src))
		sameEncoding(t, json.RawMessage(src))
		for _, typ := range modeltest.TypesOf(nil, everything{}, []float32{}, map[uint16]int64{}) {
			got := reflect.New(typ).Interface()
			sameDecoding(t, src, got, reflect.New(typ).Interface())
			sameEncoding(t, got)
		}
		_ = json.With(taut.Strict(), taut.MaxDepth(3)).Unmarshal(src, new(everything)) // must not panic
	})
}
