package bitpack_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"testing"
	"testing/iotest"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/schema/layout/layouttest"
)

func eachRandomLayout(t *testing.T, check func(t *testing.T, l layouttest.Layout, seed uint64)) {
	layouts := uint64(300)
	if testing.Short() {
		layouts = 40
	}
	for seed := range layouts {
		for _, l := range []layouttest.Layout{layouttest.Fixed(seed), layouttest.Variable(seed), layouttest.Protocol(seed), layouttest.World(seed), layouttest.Boxed(seed)} {
			if check(t, l, seed); t.Failed() {
				t.Fatalf("seed %d: %s", seed, l.Type)
			}
		}
	}
}

func TestRandomLayoutsAgreeWithABitByBitReference(t *testing.T) {
	encoders := map[string]func([]byte, any) ([]byte, error){
		"Append":        bitpack.Append,
		"Config.Append": bitpack.With().Append,
		"one at a time": bitpack.AppendOneAtATime,
		"by value": func(dst []byte, v any) ([]byte, error) {
			return bitpack.Append(dst, reflect.ValueOf(v).Elem().Interface())
		},
	}
	decoders := map[string]func([]byte, any) error{
		"Unmarshal": bitpack.Unmarshal,
		"Strict":    bitpack.With(taut.Strict()).Unmarshal,
		"Decoder": func(src []byte, v any) error {
			return bitpack.NewDecoder(iotest.OneByteReader(bytes.NewReader(src))).Decode(v)
		},
		"Borrow": bitpack.With(taut.Borrow()).Unmarshal,
		"Explain": func(src []byte, v any) error {
			_, err := bitpack.Explain(src, v)
			return err
		},
	}
	eachRandomLayout(t, func(t *testing.T, l layouttest.Layout, seed uint64) {
		reused, lent := reflect.New(l.Type).Interface(), reflect.New(l.Type).Interface()
		for i := range uint64(4) {
			s := l.Sample(seed*4 + i)
			for name, encode := range encoders {
				for _, v := range []any{s.Value, s.Stale} {
					dirty := bytes.Repeat([]byte{0xff}, len(s.Wire)+3)
					if got, err := encode(dirty[:1], v); err != nil || got[0] != 0xff || !bytes.Equal(got[1:], s.Wire) {
						t.Errorf("%s(%+v) = %x, %v; want ff%x", name, v, got, err, s.Wire)
					}
				}
			}
			for name, decode := range decoders {
				if got := fresh(s.Value); decode(s.Wire, got) != nil || !reflect.DeepEqual(got, s.Value) {
					t.Errorf("%s(%x) = %+v, %v; want %+v", name, s.Wire, got, decode(s.Wire, got), s.Value)
				}
			}
			for target, decode := range map[any]func([]byte, any) error{reused: decoders["Unmarshal"], lent: decoders["Borrow"]} {
				if err := decode(s.Wire, target); err != nil {
					t.Error(err)
				}
				wantBytes(t, target, fmt.Sprintf("%x", s.Wire))
			}
			if !reflect.DeepEqual(s.Stale, l.Sample(seed*4+i).Stale) {
				t.Error("encoding wrote to its argument")
			}
		}
	})
}

func TestRandomLayoutsFailAlikeOnEveryPath(t *testing.T) {
	eachRandomLayout(t, func(t *testing.T, l layouttest.Layout, seed uint64) {
		wire := l.Sample(seed).Wire
		for i := 0; i < len(wire); i += 1 + len(wire)/8 {
			damaged := bytes.Clone(wire)
			damaged[i] ^= 1 << (seed % 8)
			checkAnyInput(t, l.Type, damaged)
			checkAnyInput(t, l.Type, wire[:i:i])
		}
	})
}

// checkAnyInput checks what must hold whatever src is: every path agrees, and
// what decodes comes back from its own encoding.
func checkAnyInput(t *testing.T, typ reflect.Type, src []byte) {
	t.Helper()
	for _, v := range decodeOnEveryPath(t, typ, src) {
		first, err := bitpack.Marshal(v)
		if err != nil {
			t.Errorf("%x decodes to %+v, which does not encode: %v", src, v, err)
			continue
		}
		again := fresh(v)
		if err := bitpack.With(taut.Strict()).Unmarshal(first, again); err != nil {
			t.Errorf("%x encodes again as %x, which does not decode: %v", src, first, err)
		}
		wantBytes(t, again, hexOf(first))
	}
}

// decodeOnEveryPath checks the short cuts against Explain, which takes none, and
// returns what src decodes to with and without Strict.
func decodeOnEveryPath(t *testing.T, typ reflect.Type, src []byte) (values []any) {
	t.Helper()
	for _, config := range []bitpack.Config{bitpack.With(), bitpack.With(taut.Strict())} {
		v, explained := reflect.New(typ).Interface(), reflect.New(typ).Interface()
		err := config.Unmarshal(src, v)
		if _, other := config.Explain(src, explained); fmt.Sprint(err) != fmt.Sprint(other) {
			t.Errorf("%x: Unmarshal says %v, and Explain %v", src, err, other)
		}
		// A target with room takes short cuts that a new one does not.
		if again := config.Unmarshal(src, explained); fmt.Sprint(err) != fmt.Sprint(again) {
			t.Errorf("%x: a new target gives %v, and a used one %v", src, err, again)
		}
		if err != nil {
			var e *taut.Error
			if !errors.As(err, &e) || e.Offset < 0 || e.Offset > int64(len(src)) {
				t.Errorf("%x: the error %v has no place in the input", src, err)
			}
			continue
		}
		// Encodings are compared because a NaN equals nothing.
		if quick, slow := fmt.Sprint(bitpack.Marshal(v)), fmt.Sprint(bitpack.AppendOneAtATime(nil, explained)); quick != slow {
			t.Errorf("%x encodes again as %s, and without short cuts as %s", src, quick, slow)
		}
		values = append(values, v)
	}
	return values
}
