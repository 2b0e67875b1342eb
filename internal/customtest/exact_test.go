package customtest

import (
	"bytes"
	"errors"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
)

// onlyExactRefuses checks that doc reads as a T by default, and not under Exact.
func onlyExactRefuses[T any](r run, doc any) {
	r.Helper()
	src := r.document(nil, doc)
	if _, err := decode[T](r, src); err != nil {
		r.Errorf("%s into %s without Exact: %v", r.show(src), reflect.TypeFor[T](), err)
	}
	if _, err := decode[T](r.plus(taut.Exact()), src); !errors.Is(err, taut.ErrMismatch) {
		r.Errorf("%s into %s under Exact: %v", r.show(src), reflect.TypeFor[T](), err)
	}
}

type pair struct {
	_    struct{} `codec:",toarray"`
	A, B int
}

func TestExactRefusesARepeatedKeyKnownOrNot(t *testing.T) {
	twice := object{"R", 1, "R", 1}
	each(t, func(r run) {
		onlyExactRefuses[circle](r, twice)
		onlyExactRefuses[square](r, twice)
		onlyExactRefuses[square](r, object{"a", 1, "b", 1, "c", 1, "d", 1, "e", 1, "f", 1, "e", 1})
		onlyExactRefuses[square](r, object{"x", list{twice}})
		onlyExactRefuses[map[string]int](r, twice)
		onlyExactRefuses[map[string]string](r, object{"k", "a", "k", "b"})
		onlyExactRefuses[map[int]int](r, object{1, 1, 1, 2})
		onlyExactRefuses[any](r, list{twice})
		onlyExactRefuses[json.RawMessage](r.plus(taut.JSONHooks()), list{twice})
		refusesToRead[[]circle](r.plus(taut.Exact()), list{twice}, taut.ErrMismatch, "[0].R")
		reads(r.plus(taut.Exact()), object{"x", object{"x", 1}, "R", 1, "y", nil}, circle{1})

		d := r.decoder(bytes.NewReader(r.document(nil, twice)), taut.Exact())
		_, err := d.BeginMap()
		if err = errors.Join(err, d.Decode(new(string)), d.Decode(new(int))); err != nil || !errors.Is(d.Decode(new(string)), taut.ErrMismatch) {
			r.Errorf("a map that is read in parts may repeat a key; before it: %v", err)
		}
	})
	onlyExactRefuses[circle](run{T: t, format: formats[4]}, object{"R", 1, "r", 2})
	onlyExactRefuses[msgpack.RawMessage](run{T: t, format: formats[0]}, twice)
}

func TestExactRefusesAnotherKind(t *testing.T) {
	each(t, func(r run) {
		onlyExactRefuses[[]byte](r, list{1})
		reads(r.plus(taut.Exact()), list{1, -2}, []float32{1, -2})
	})
	eachBinary(t, func(r run) {
		onlyExactRefuses[int](r, 1.0)
		onlyExactRefuses[[]uint16](r, list{1.0})
		onlyExactRefuses[circle](r, object{"R", 1.0})
		onlyExactRefuses[string](r, []byte("a"))
		onlyExactRefuses[[]byte](r, "a")
		onlyExactRefuses[[1]byte](r, "a")
		onlyExactRefuses[map[string]int](r, object{1, 1})
		onlyExactRefuses[map[string]int](r, list{})
		onlyExactRefuses[circle](r, list{})
		onlyExactRefuses[pair](r, object{"A", 1, "B", 2})
		onlyExactRefuses[time.Time](r, "2024-03-09T00:00:00Z")
		reads(r.plus(taut.Exact()), "2001:db8::1:2:30", netip.MustParseAddr("2001:db8::1:2:30"))
	})
	onlyExactRefuses[json.Number](run{T: t, format: formats[4]}, "1")

	old, r := "\x0a\x00\x00\x01", run{T: t, format: formats[0]}
	reads(r, old, netip.MustParseAddr("10.0.0.1"))
	if v, err := decode[netip.Addr](r.plus(taut.Exact()), r.document(nil, old)); err == nil {
		t.Errorf("text reached the binary hook, and gave %v", v)
	}
}

func TestExactRefusesNilForWhatCannotBeNil(t *testing.T) {
	type nilable struct {
		P *int
		S []int
		B []byte
		M map[string]int
		A any
	}
	type quoted struct {
		N int `json:",string"`
	}
	each(t, func(r run) {
		onlyExactRefuses[bool](r, nil)
		onlyExactRefuses[float64](r, nil)
		onlyExactRefuses[[]string](r, list{nil})
		onlyExactRefuses[map[string]string](r, object{"k", nil})
		onlyExactRefuses[circle](r, nil)
		onlyExactRefuses[circle](r, object{"R", nil})
		onlyExactRefuses[quoted](r, object{"N", nil})
		onlyExactRefuses[[1]int](r, nil)
		onlyExactRefuses[netip.Addr](r, nil)
		if !bytes.Equal(r.document(nil, time.Time{}), r.document(nil, nil)) {
			onlyExactRefuses[time.Time](r, nil)
		}
		codes(r, time.Time{}, time.Time{})
		codes(r, nilable{}, object{"P", nil, "S", nil, "B", nil, "M", nil, "A", nil})
	})
	onlyExactRefuses[quoted](run{T: t, format: formats[4]}, object{"N", "null"})
}

func TestExactRefusesAWrongLength(t *testing.T) {
	each(t, func(r run) {
		onlyExactRefuses[[2]int](r, list{1})
		refusesToRead[[][2]int](r.plus(taut.Exact()), list{list{1, 2, 3}}, taut.ErrMismatch, "[0]")
		codes(r, [2]int{1, 2}, list{1, 2})
	})
	eachBinary(t, func(r run) {
		onlyExactRefuses[[2]byte](r, []byte{1})
		onlyExactRefuses[pair](r, list{1})
		onlyExactRefuses[pair](r, list{1, 2, 3})
		codes(r, pair{A: 1, B: 2}, list{1, 2})
		codes(r, [2]byte{1, 2}, []byte{1, 2})
	})
}
