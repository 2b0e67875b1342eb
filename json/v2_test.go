//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	stdjson "encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"math"
	"net"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/schema/model/modeltest"
	"github.com/taut/taut/json"
)

// optional has the hooks of version 2, which outrank its MarshalJSON.
type optional struct{ N *int16 }

func (o optional) MarshalJSON() ([]byte, error)            { return []byte(`"old"`), nil }
func (o optional) MarshalJSONTo(e *jsontext.Encoder) error { return jsonv2.MarshalEncode(e, o.N) }
func (o *optional) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return jsonv2.UnmarshalDecode(d, &o.N)
}

// pointerTo has them only where it is addressable.
type pointerTo struct{ S string }

func (p *pointerTo) MarshalJSONTo(e *jsontext.Encoder) error {
	return jsonv2.MarshalEncode(e, map[string]any{"<s>": p.S, "nil": []int(nil)})
}

func (p *pointerTo) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	raw, err := d.ReadValue()
	p.S = fmt.Sprint(raw.Kind())
	return err
}

// declines passes an even value on to its fields, and any object.
type declines struct {
	N    int8
	Next *declines `json:",omitzero"`
}

func (v declines) MarshalJSONTo(e *jsontext.Encoder) error {
	if v.N%2 == 0 {
		return errors.ErrUnsupported
	}
	return e.WriteToken(jsontext.Int(int64(v.N)))
}

func (v *declines) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if d.PeekKind() == '{' {
		return errors.ErrUnsupported
	}
	return jsonv2.UnmarshalDecode(d, &v.N)
}

// appended has AppendText in place of MarshalText.
type appended uint8

func (a appended) AppendText(b []byte) ([]byte, error) { return fmt.Appendf(b, "<%d\n", a), nil }
func (a *appended) UnmarshalText(b []byte) error       { *a = appended(len(b)); return nil }

// folded has keys that differ only in case, at two depths.
type folded struct {
	Deep  struct{ Key int } `json:",embed"`
	KEY   int
	Exact int `json:"exact,case:strict"`
}

// loose takes the members that no field has.
type loose struct {
	A    int
	Rest map[namedString]int8 `json:",embed"`
}

func init() {
	newerRules = func(m *modeltest.Maker) {
		m.Options = append(m.Options, "case:strict", "case:ignore", "embed")
		m.Leaves = append(m.Leaves, modeltest.TypesOf(optional{}, pointerTo{}, declines{}, appended(0), folded{})...)
		m.Keys = append(m.Keys, modeltest.TypesOf(0.0, float32(0), appended(0), time.Time{})...)
		m.Held = append(m.Held, modeltest.TypesOf(optional{}, pointerTo{}, &pointerTo{}, appended(0))...)
	}
}

func TestMapKeysOfVersion2(t *testing.T) {
	seven, text := 7, pointerText(1)
	for _, v := range []any{
		map[float64]int{1.5: 1, 1e21: 2, -0.1: 3}, map[float64]int{math.NaN(): 1}, map[any]int{"a": 1, 2: 2, float32(2.5): 3, valueText{4}: 4, &seven: 5},
		map[any]int{true: 1}, map[any]int{nil: 1}, map[*int]int{&seven: 1}, map[*pointerText]int{nil: 1, &text: 2}, map[bool]int{},
		map[bool]int{true: 1}, map[fmt.Stringer]int{time.Second: 1}, map[netip.Addr]int{netip.IPv6Loopback(): 1}, map[optional]int{{}: 1},
	} {
		sameEncoding(t, v)
	}
	for _, src := range []string{`{}`, `{"1.5":1}`, `{"7":1}`, `{"x":1}`, `{"1e999":1}`} {
		for _, typ := range modeltest.TypesOf(map[float32]int{}, map[any]int{}, map[bool]int{}, map[fmt.Stringer]int{}, map[bothHooks]int{}) {
			sameDecoding(t, []byte(src), reflect.New(typ).Interface(), reflect.New(typ).Interface())
		}
	}
	var byPointer map[*int]int
	if err := json.Unmarshal([]byte(`{"7":1}`), &byPointer); err != nil || len(byPointer) != 1 {
		t.Errorf("got %v, %v", byPointer, err)
	}
	if _, err := json.For[map[bool]int](); !errors.Is(err, taut.ErrUnsupportedType) {
		t.Errorf("For took a map that can only be empty: %v", err)
	}
}

func TestReadingUnderVersion2(t *testing.T) {
	type target struct {
		folded
		T  time.Time
		IP net.IP
		F  float64  `json:",string"`
		P  *int     `json:",string"`
		O  optional `json:",string"`
	}
	for _, src := range []string{
		`{"key":1}`, `{"Key":1}`, `{"EXACT":1}`, `{"exact":1}`, `{"T":"2026-01-02T03:04:05\u002b01:00"}`, `{"T":1}`, `{"T":null}`,
		`{"IP":null}`, `{"F":"+Inf"}`, `{"F":".5"}`, `{"P":"+1"}`, `{"P":"null"}`, `{"P":1}`, `{"O":"5"}`, `{"O":5}`,
	} {
		sameDecoding(t, []byte(src), &target{IP: net.IPv6loopback, P: new(3)}, &target{IP: net.IPv6loopback, P: new(3)})
	}
	sameEncoding(t, target{O: optional{new(int16(5))}})
}

// misbehaves writes or reads as many tokens as it says, then returns err.
type misbehaves struct {
	tokens []jsontext.Token
	err    error
}

func (m misbehaves) MarshalJSONTo(e *jsontext.Encoder) error {
	for _, token := range m.tokens {
		if err := e.WriteToken(token); err != nil {
			return err
		}
	}
	return m.err
}

func (m *misbehaves) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	for range m.tokens {
		if _, err := d.ReadToken(); err != nil {
			return err
		}
	}
	return m.err
}

func TestAStreamHookMustTakeOneValue(t *testing.T) {
	null, open := jsontext.Null, jsontext.BeginArray
	for _, m := range []misbehaves{
		{}, {tokens: []jsontext.Token{open}}, {tokens: []jsontext.Token{null, null}}, {tokens: []jsontext.Token{null, open}},
		{err: errHook}, {tokens: []jsontext.Token{open}, err: errors.ErrUnsupported},
	} {
		_, err := json.Marshal([]misbehaves{m})
		if e, ok := errors.AsType[*json.MarshalerError](err); !ok || !strings.Contains(e.Error(), "MarshalJSONTo") {
			t.Errorf("writing %v: %v", m, err)
		}
		err = json.Unmarshal([]byte(`[[1,2,3],4]`), &[1]misbehaves{m})
		if e, ok := errors.AsType[*taut.Error](err); !ok || e.Path != "[0]" || m.err == errHook && !errors.Is(err, errHook) {
			t.Errorf("reading %v: %v", m, err)
		}
	}
}

func TestOptionsReachStreamHooks(t *testing.T) {
	got, err := json.With(taut.NilAsEmpty()).Marshal(&pointerTo{})
	if want := `{"\u003cs\u003e":"","nil":[]}`; string(got) != want {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
	shallow := json.With(taut.MaxDepth(1))
	if _, err := shallow.Marshal([]pointerTo{{}}); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("writing past MaxDepth: %v", err)
	}
	if err := shallow.Unmarshal([]byte(`[[]]`), new(pointerTo)); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("reading past MaxDepth: %v", err)
	}
}

// wrongInside passes on a type error that has a reason.
type wrongInside struct{}

func (*wrongInside) UnmarshalJSON([]byte) error {
	return &stdjson.UnmarshalTypeError{Value: "string", Type: reflect.TypeFor[int](), Err: errHook}
}

func TestATypeErrorKeepsItsReason(t *testing.T) {
	err := json.Unmarshal([]byte(`{"A":1}`), new(struct{ A wrongInside }))
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok || e.Err != errHook || e.Field != "A" || !errors.Is(err, errHook) {
		t.Errorf("got %#v", err)
	}
}

// logged has AppendText, but could not read that text.
type logged struct{ N int }

func (logged) AppendText(b []byte) ([]byte, error) { return append(b, "for the log"...), nil }

func TestAppendTextNeedsUnmarshalText(t *testing.T) {
	if got, err := json.Marshal(logged{1}); string(got) != `{"N":1}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestLikeGo126KeepsTheOlderRules(t *testing.T) {
	type record struct {
		O optional
		P pointerTo
		A appended
		F folded
		L loose
	}
	const stored = `{"O":"old","P":{"S":"s"},"A":3,"F":{"Deep":{"Key":1},"KEY":2,"exact":3},"L":{"A":0,"Rest":{"k":1}}}`
	v := record{P: pointerTo{"s"}, A: 3, F: folded{struct{ Key int }{1}, 2, 3}, L: loose{Rest: map[namedString]int8{"k": 1}}}
	older := json.With(json.LikeGo126())
	if got, err := older.Marshal(&v); string(got) != stored {
		t.Errorf("got %s, %v", got, err)
	}
	var got record
	src := strings.NewReplacer(`"old"`, "{}", `"A":3`, `"A":"abc"`, "exact", "EXACT").Replace(stored)
	if err := older.Unmarshal([]byte(src), &got); err != nil || !reflect.DeepEqual(got, v) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := older.Marshal(map[float64]int{}); !errors.Is(err, taut.ErrUnsupportedType) {
		t.Errorf("a float key: %v", err)
	}
}
