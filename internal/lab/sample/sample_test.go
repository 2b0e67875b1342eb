package sample

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/lab/value"
)

type order struct {
	ID    int
	At    time.Time
	Items []struct {
		Count uint8 `json:"count"`
	}
}

func saved(t testing.TB, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "s.json")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestEveryFormOfFileIsRead(t *testing.T) {
	for _, c := range []struct {
		text string
		into any
		want int
	}{
		{`{"ID":1}`, order{}, 1},
		{`[{"ID":1}, {"ID":2}]`, order{}, 2},
		{"\ufeff{\"ID\":1}\r\n\r\n{\"ID\":2}\r\n{}\r\n", order{}, 3},
		{"\xff\xfe{\x00}\x00\r\x00\n\x00", order{}, 1},
		{`[1, 2, 3]`, []int{}, 1},
		{`[[1], [2, 3]]`, []int{}, 2},
		{strings.Repeat("{}\n", 2*Limit), order{}, Limit},
	} {
		set, err := Read(saved(t, c.text), reflect.TypeOf(c.into))
		if err != nil || len(set.Values) != c.want {
			t.Errorf("%q: got %v, %v; want %d values", c.text, set, err, c.want)
		}
	}
}

func TestBadSampleNamesItsLineAndField(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "s.json: holds no samples",
		"[]":                           "s.json: holds no samples",
		"{}\nnull":                     "s.json:2: the sample is null",
		"{}\n\n{\"ID\":1,}\n{}":        "s.json:3: invalid character '}'",
		"{}\n{\"ID\":\n":               "s.json:2: unexpected end",
		"{}\n{\"ID\":\"\xe9\"}":        "s.json:2: byte 0xe9 is not UTF-8",
		"{}\n7":                        "s.json:2: number does not fit sample.order",
		"{}\r\n{\"ID\":\"one\"}":       "s.json:2: field ID: string does not fit int",
		"{\n\"ID\":{\n\"a\":1}}":       "s.json:2: field ID: object does not fit int",
		"{\"ID\":1,\n\"At\":\"noon\"}": `s.json:2: field At: parsing time "noon"`,
		"[{},\n{\"Items\":[{},\n{\"count\":300}]}]":        "s.json:3: field Items[1].count: number 300 does not fit uint8",
		"{\n\"name\":\"a file meant for another type\"\n}": "s.json:2: field name: the type has no such field",
	} {
		if _, err := Read(saved(t, text), reflect.TypeFor[order]()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestExtraKeysAreReported(t *testing.T) {
	set, err := Read(saved(t, "{\"ID\":1,\n\"note\":2}"), reflect.TypeFor[order]())
	if err != nil || !strings.Contains(set.Ignored, "s.json:2: field note") {
		t.Errorf("got %+v, %v", set, err)
	}
}

func TestDocumentIsOneValue(t *testing.T) {
	if v, text, err := Document(saved(t, "\ufeff[1]\r\n")); err != nil || string(text) != "[1]" || !reflect.DeepEqual(v, []any{1.0}) {
		t.Errorf("got %v, %q, %v", v, text, err)
	}
	for text, want := range map[string]string{" ": "holds no JSON", "1\n2": ":2: a second", "{\"a\":\n1e999}": ":2: field a"} {
		if _, _, err := Document(saved(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`[{"ID":1,"At":"2020-01-01T00:00:00Z","Items":[{"count":1,"x":[]}]}]`)
	f.Add("{}\n{\"Items\":[7]}")
	placed := regexp.MustCompile(`s\.json(:\d+: |: holds no|: broken character)`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Read(saved(t, text), reflect.TypeFor[order]()); err != nil && !placed.MatchString(err.Error()) {
			t.Errorf("the error has no place: %v", err)
		}
	})
}

// A state reads any text that it does not know as -1, which it cannot write.
type state int

var stateNames = []string{"new", "paid", "sent"}

func (s state) MarshalText() ([]byte, error) { return []byte(stateNames[s]), nil }

func (s *state) UnmarshalText(text []byte) error {
	*s = state(slices.Index(stateNames, string(text)))
	return nil
}

func TestEnumerationsTakeOnlyTheirOwnValues(t *testing.T) {
	got := Generate(reflect.TypeFor[[64]state](), 1).Interface().([64]state)
	slices.Sort(got[:])
	if seen := slices.Compact(got[:]); !slices.Equal(seen, []state{0, 1, 2}) {
		t.Errorf("got the values %d", seen)
	}
}

type tree[T any] struct {
	Value    T
	Children []tree[T]
	Parent   *tree[T]
}

func TestGeneratedValuesAreFullAndSurviveJSON(t *testing.T) {
	type everything struct {
		order
		Tree    tree[map[int8]float32]
		Address netip.Addr
		Big     *big.Int
		Raw     json.RawMessage
		Number  json.Number
		Any     any
		Sum     [4]byte
		Secret  string `json:"-"`
	}
	typ := reflect.TypeFor[everything]()
	for seed := range uint64(20) {
		v := Generate(typ, seed)
		if !reflect.DeepEqual(v.Interface(), Generate(typ, seed).Interface()) {
			t.Fatal("one seed gave two values")
		}
		for f := range typ.Fields() {
			if zero := v.FieldByIndex(f.Index).IsZero(); zero != (f.Name == "Secret") && f.Name != "Sum" {
				t.Errorf("seed %d: %s is zero: %v", seed, f.Name, zero)
			}
		}
		text, err := json.Marshal(v.Interface())
		back := reflect.New(typ)
		if err == nil {
			err = json.Unmarshal(text, back.Interface())
		}
		if err == nil {
			err = new(value.Comparison).Compare(v, back.Elem())
		}
		if err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}
