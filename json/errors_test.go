package json_test

import (
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/json"
)

func checkError(t *testing.T, about string, err, sentinel error, path string, offset int64) {
	t.Helper()
	e, ok := errors.AsType[*taut.Error](err)
	if !ok || !errors.Is(err, sentinel) || e.Path != path || e.Offset != offset {
		t.Errorf("%s: got %v (%#v), want %q in %q at %d", about, err, e, sentinel, path, offset)
	}
}

func TestDecodingSaysWhereItFailed(t *testing.T) {
	for _, c := range []struct {
		src      string
		sentinel error
		path     string
		offset   int64
	}{
		{``, taut.ErrInsufficientData, "", 0},
		{`{"F":"ab`, io.ErrUnexpectedEOF, "F", 5},
		{`{"H":[1,tru]}`, taut.ErrSyntax, "H[1]", 8},
		{`{"M":{"A":true "B":1}}`, taut.ErrSyntax, "M", 15},
		{`{"M":{"what":"\q"}}`, taut.ErrSyntax, "M", 13},
		{`{"M":{"\q":1}}`, taut.ErrSyntax, "M", 6},
		{`{"B":"x","F":"\u12zz"}`, taut.ErrSyntax, "F", 13},
		{`{"U":false,"F":]`, taut.ErrSyntax, "", 15},
		{`{"B":"x"} x`, taut.ErrTrailingData, "", 10},
		{`{"N":[{},{"B":128},{"A":1}]}`, taut.ErrFieldOverflow, "N[1].B", 14},
		{`{"C":-1}`, taut.ErrFieldOverflow, "C", 5},
		{`{"D":1e39}`, taut.ErrFieldOverflow, "D", 5},
		{`{"B":1.5}`, taut.ErrMismatch, "B", 5},
		{`{"G":"*"}`, taut.ErrMismatch, "G", 5},
		{`{"O":1}`, taut.ErrMismatch, "O", 5},
		{`{"J":{"a\n":[]}}`, taut.ErrMismatch, `J["a\n"]`, 12},
		{`{"K":{"-3":0}}`, taut.ErrMismatch, `K[-3]`, 11},
		{`{"K":{"x":true}}`, taut.ErrMismatch, `K["x"]`, 6},
		{`{"L":{"a":[0,1e999]}}`, taut.ErrFieldOverflow, `L["a"][1]`, 13},
		{`{"B":"x","M":{"U":false}}`, errHook, "M.U", 18},
		{`{"Channel":1}`, taut.ErrUnsupportedType, "Channel", 11},
	} {
		checkError(t, c.src, json.Unmarshal([]byte(c.src), new(everything)), c.sentinel, c.path, c.offset)
	}
}

func TestStrictRefusesCarelessInput(t *testing.T) {
	strict := json.With(taut.Strict())
	for _, c := range []struct {
		src      string
		sentinel error
		path     string
		offset   int64
	}{
		{`{"M":{"what":1,"A":true}}`, taut.ErrMismatch, "M", 6},
		{`{"a":true}`, taut.ErrMismatch, "A", 1},
		{`{"A":true,"A":true}`, taut.ErrMismatch, "A", 10},
		{`{"J":{"a":1,"\u0061":2}}`, taut.ErrMismatch, `J["a"]`, 12},
		{`{"K":{"1":null,"01":null}}`, taut.ErrMismatch, `K[1]`, 15},
		{`{"L":{"a":1,"a":2}}`, taut.ErrMismatch, `L["a"]`, 12},
		{"{\"F\":\"\xff\"}", taut.ErrSyntax, "F", 5},
		{`{"F":"\ud800"}`, taut.ErrSyntax, "F", 5},
		{"{\"U\":[\"\xff\"]}", taut.ErrSyntax, "U", 5},
	} {
		if err := json.Unmarshal([]byte(c.src), new(everything)); err != nil {
			t.Errorf("%s without Strict: %v", c.src, err)
		}
		checkError(t, c.src, strict.Unmarshal([]byte(c.src), new(everything)), c.sentinel, c.path, c.offset)
	}
	if err := strict.Unmarshal([]byte(`{"J":{"a":1},"F":"\ufffd\u2028"}`), &everything{J: map[string]int{"a": 0}}); err != nil {
		t.Errorf("careful input: %v", err)
	}
	if strict.Valid([]byte(`[{"a":1,"a":1}]`)) || !strict.Valid([]byte(`[{"a":1e999},{"a":1}]`)) {
		t.Error("Valid does not follow Strict")
	}
	_, err := strict.Marshal(everything{I: [2]string{1: "\xff"}})
	checkError(t, "encoding", err, taut.ErrSyntax, "I[1]", -1)
}

func TestSyntaxErrorsNameTheCause(t *testing.T) {
	for src, want := range map[string]string{
		"[\n  1,\n  ]":    "line 3, column 3: invalid character ']' looking for beginning of value (JSON allows no trailing comma)",
		`{"a":1,}`:        "trailing comma",
		"{\r\n// note\n}": "line 2, column 1: invalid character '/' looking for beginning of object key string (JSON has no comments)",
		`1 /* note */`:    "no comments",
		`{'a':1}`:         "not single quotes",
		`{a:1}`:           "a key needs double quotes",
		`[NaN]`:           "no NaN",
		`[-Infinity]`:     "no NaN or Infinity",
		`[True]`:          "true, false and null",
		`[01]`:            "leading zero",
		`["a" "b"]`:       "comma may be missing",
		"\"a\tb\"":        "control character",
		`"C:\Users"`:      "an escape is one of",
		"\xff\xfe[\x00":   "UTF-16",
		"[\x001\x00]\x00": "UTF-16",
		"\x00[\x001\x00]": "UTF-16",
		"1\x002\x00":      "UTF-16",
		"<html>":          "HTML",
		"{}\n{}":          "use a Decoder",
		"[1":              "unexpected end of JSON input",
	} {
		err := json.Unmarshal([]byte(src), new(any))
		if _, ok := err.(*json.SyntaxError); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", src, err, want)
		}
	}
}

type failing struct{}

func (failing) MarshalText() ([]byte, error) { return nil, errHook }

func TestEncodingSaysWhereItFailed(t *testing.T) {
	for _, c := range []struct {
		value    any
		sentinel error
		path     string
	}{
		{&everything{N: []everything{{E: math.NaN()}}}, taut.ErrFieldOverflow, "N[0].E"},
		{map[uint8]any{7: []any{func() {}}}, taut.ErrUnsupportedType, "[7][0]"},
		{map[string]any{"a": failing{}}, errHook, `["a"]`},
		{map[failing]int{{}: 1}, errHook, ""},
		{natives{Raw: []byte("{]")}, taut.ErrSyntax, "Raw"},
	} {
		out, err := json.Append(append(make([]byte, 0, 500), "old"...), c.value)
		checkError(t, c.path, err, c.sentinel, c.path, -1)
		if string(out) != "old" {
			t.Errorf("%s: dst became %q", c.path, out)
		}
	}
}

func TestForRefusesWhatJSONCannotHold(t *testing.T) {
	_, err := json.For[struct{ Rows []struct{ F func() } }]()
	checkError(t, "func", err, taut.ErrUnsupportedType, "Rows.F", -1)
	_, err = json.For[map[[2]int]int]()
	checkError(t, "key", err, taut.ErrUnsupportedType, "", -1)
}

func TestCyclesEndInErrLimit(t *testing.T) {
	object, list, node, self := map[string]any{}, []any{nil}, &tree{}, new(any)
	object["a"], list[0], node.Kids, *self = object, list, []*tree{node}, &self
	for _, v := range []any{object, list, node, self} {
		_, err := json.Marshal(v)
		if _, ok := err.(*json.UnsupportedValueError); !ok || !errors.Is(err, taut.ErrLimit) {
			t.Errorf("%T: %v", v, err)
		}
	}
	if err := json.Unmarshal([]byte("1"), self); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("decoding into a cycle: %v", err)
	}
}

func TestTheHighestMaxDepthFitsTheStack(t *testing.T) {
	if testing.Short() {
		t.Skip("-short: this test fills a large stack")
	}
	type link map[int8]*any
	cycle := link{}
	cycle[0] = new(any(cycle))
	config := json.With(taut.MaxDepth(math.MaxInt))
	if _, err := config.Marshal(cycle); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("encoding: %.200v", err)
	}
	type nest map[int8]*nest
	if err := config.Unmarshal([]byte(strings.Repeat(`{"0":`, 300_000)), new(nest)); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("decoding: %.200v", err)
	}
}

func TestMaxDepthCountsContainers(t *testing.T) {
	for _, limit := range []int{2, 64, 130, 10_000} {
		config := json.With(taut.MaxDepth(limit))
		for _, extra := range []string{"0", "[]"} {
			src := []byte(strings.Repeat(`{"kids":[`, limit/2) + extra + strings.Repeat("]}", limit/2))
			var v any
			if err := json.With(taut.MaxDepth(limit+1)).Unmarshal(src, &v); err != nil {
				t.Fatal(err)
			}
			_, encoding := config.Marshal(v)
			_, raw := config.Marshal(json.RawMessage(src))
			for i, err := range []error{
				encoding, raw, config.Unmarshal(src, new(any)), config.Unmarshal(src, new(tree)),
				config.Unmarshal(src, new(Base)), config.NewDecoder(strings.NewReader(string(src))).Decode(new(any)),
			} {
				if tooDeep := extra == "[]"; errors.Is(err, taut.ErrLimit) != tooDeep || config.Valid(src) == tooDeep {
					t.Errorf("limit %d, around %s, way %d: %.200v", limit, extra, i, err)
				}
			}
		}
	}
}

type nestedCall struct{}

func (*nestedCall) UnmarshalJSON(b []byte) error { return json.Unmarshal(b, new(Base)) }

func TestATypeErrorFromAHookKeepsItsType(t *testing.T) {
	err := json.Unmarshal([]byte(`{"Outer":{"X":"1"}}`), new(struct{ Outer nestedCall }))
	if e, ok := err.(*json.UnmarshalTypeError); !ok || e.Field != "Outer.X" {
		t.Errorf("got %#v", err)
	}
}
