package cbor_test

import (
	"encoding/hex"
	"errors"
	"net"
	"reflect"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
)

// internal/lab/peers/compat compares this option with the library itself.

func TestLikeFxamackerReadsWhatItWould(t *testing.T) {
	type single struct{ A int }
	like := cbor.With(cbor.LikeFxamacker())
	for src, want := range map[string]any{
		"440a000001":       net.IP{10, 0, 0, 1},
		"a2614101614102":   single{1},
		"a2616101614102":   single{1},
		"1a6553f100":       time.Unix(1700000000, 0),
		"83f7a16161010f":   []any{nil, map[any]any{"a": uint64(1)}, uint64(15)},
		"82c11a6553f10020": []any{time.Unix(1700000000, 0), int64(-1)},
	} {
		data, _ := hex.DecodeString(src)
		got := reflect.New(reflect.TypeOf(want))
		if err := like.Unmarshal(data, got.Interface()); err != nil || !reflect.DeepEqual(got.Elem().Interface(), want) {
			t.Errorf("%s: got %#v, %v, want %#v", src, got.Elem(), err, want)
		}
	}

	strict := cbor.With(cbor.LikeFxamacker(), taut.Strict())
	for _, src := range []string{"\xa2\x61A\x01\x61A\x02", "\xa1\x61a\x01"} {
		if err := strict.Unmarshal([]byte(src), new(single)); !errors.Is(err, taut.ErrMismatch) {
			t.Errorf("%x under Strict: %v", src, err)
		}
	}
}

func TestLikeFxamackerKeepsAFractionOfASecond(t *testing.T) {
	like := cbor.With(cbor.LikeFxamacker())
	for _, want := range []time.Time{{}, time.Unix(1700000000, 0), time.Unix(1700000000, 5)} {
		var got time.Time
		data, err := like.Marshal(want)
		if err := errors.Join(err, like.Unmarshal(data, &got)); err != nil || !got.Equal(want) {
			t.Errorf("%x: got %v, %v, want %v", data, got, err, want)
		}
	}
}
