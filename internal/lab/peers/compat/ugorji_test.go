package compat

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/ugorji/go/codec"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/internal/schema/model/modeltest"
	"github.com/taut/taut/simple"
)

type twin struct {
	name              string
	handle            codec.Handle
	marshal           func(any) ([]byte, error)
	unmarshal, strict func([]byte, any) error
}

func twins(symbols uint8) []twin {
	b, s := &codec.BincHandle{AsSymbols: symbols}, &codec.SimpleHandle{}
	b.MaxInitLen, s.MaxInitLen = 64, 64 // or a declared length is allocated
	return []twin{
		{"binc", b, binc.Marshal, binc.Unmarshal, binc.With(taut.Strict()).Unmarshal},
		{"simple", s, simple.Marshal, simple.Unmarshal, simple.With(taut.Strict()).Unmarshal},
	}
}

func (p twin) encode(v any) (out []byte, err error) {
	err = codec.NewEncoderBytes(&out, p.handle).Encode(v)
	return out, err
}

// ugorji drops the leading ff of a negative Binc integer of four bytes.
var clipped = regexp.MustCompile(`^(..)*23ff[89a-f]`)

func (p twin) hitsDefect(ours []byte) bool {
	return p.name == "binc" && clipped.MatchString(fmt.Sprintf("%x", ours))
}

func TestRandomTypesAgreeWithUgorji(t *testing.T) {
	compared := 0
	for seed := range uint64(600) {
		m := modeltest.New(seed)
		m.Tag, m.Leaves = "codec", append(m.Leaves, modeltest.TypesOf(time.Time{}, [3]byte{})...)
		typ := m.Type(3)
		v := m.Value(typ)
		for _, p := range twins(uint8(seed % 2)) {
			ours, err := p.marshal(v)
			theirs, theirErr := p.encode(v)
			if err = errors.Join(err, theirErr); err != nil {
				t.Fatalf("%s, seed %d: %v", p.name, seed, err)
			}
			got := reflect.New(typ).Interface()
			if err := codec.NewDecoderBytes(ours, p.handle).Decode(got); err != nil || !reflect.DeepEqual(got, v) {
				t.Fatalf("%s, seed %d: ugorji reads %x as %+v, %v; want %+v", p.name, seed, ours, got, err, v)
			}
			if p.hitsDefect(ours) {
				continue
			}
			got = reflect.New(typ).Interface()
			if err := p.unmarshal(theirs, got); err != nil || !reflect.DeepEqual(got, v) {
				t.Fatalf("%s, seed %d: taut reads %x as %+v, %v; want %+v", p.name, seed, theirs, got, err, v)
			}
			if p.name == "binc" && seed%2 == 1 {
				continue // taut writes no symbols
			}
			if bytes.Contains([]byte(typ.String()), []byte("map[")) { // in any order
				slices.Sort(ours)
				slices.Sort(theirs)
			}
			if compared++; !bytes.Equal(ours, theirs) {
				t.Fatalf("%s, seed %d: %s\ntaut:   %x\nugorji: %x", p.name, seed, typ, ours, theirs)
			}
		}
	}
	if compared < 600 {
		t.Errorf("compared only %d encodings", compared)
	}
}

// plain returns an untyped value in one form for both libraries. It reports false
// for what they give in ways that cannot be compared.
func plain(v any) (_ any, ok bool) {
	switch value := reflect.ValueOf(v); value.Kind() {
	case reflect.Uint64, reflect.Int64:
		return "integer " + fmt.Sprint(v), true
	case reflect.Float64:
		return "float " + fmt.Sprint(v), true
	case reflect.Map:
		out := map[any]any{}
		for entry := value.MapRange(); entry.Next(); {
			key, keyOK := plain(entry.Key().Interface())
			elem, elemOK := plain(entry.Value().Interface())
			if f, isFloat := entry.Key().Interface().(float64); !keyOK || !elemOK || isFloat && math.IsNaN(f) {
				return nil, false
			}
			out[key] = elem
		}
		return out, true
	}
	switch v := v.(type) {
	case []any:
		out := make([]any, len(v))
		for i := range v {
			if out[i], ok = plain(v[i]); !ok {
				return nil, false
			}
		}
		return out, true
	case []byte:
		return "bytes " + string(v), true
	case time.Time:
		if v.IsZero() {
			return nil, true
		}
		return [2]int64{v.Unix(), int64(v.Nanosecond())}, true
	case nil, bool, string:
		return v, true
	}
	return nil, false // an extension
}

// FuzzAgainstUgorji checks that ugorji finds the same value in whatever taut
// accepts, and that taut reads back what ugorji then writes.
func FuzzAgainstUgorji(f *testing.F) {
	pairs := twins(1)
	for i, p := range pairs {
		seed, _ := p.encode([]any{nil, true, 17, -300, 1 << 30, 1.5, 0.1, float32(2), "text", []byte{1}, time.Unix(1700000000, 5),
			map[string]any{"key": map[string]int{"key": 1}}, map[int]bool{1: false}})
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, which uint8, src []byte) {
		p := pairs[which%2]
		var ours, theirs, back any
		// ugorji nests no deeper than 1024, and decodes a repeated key into the
		// earlier value, which fails if their types differ.
		if len(src) > 1000 || p.strict(src, &ours) != nil {
			return
		}
		want, ok := plain(ours)
		if !ok {
			return
		}
		dec := codec.NewDecoderBytes(src, p.handle)
		err := dec.Decode(&theirs)
		if got, _ := plain(theirs); err != nil || dec.NumBytesRead() != len(src) || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s %x: taut has %#v, ugorji %#v, %v", p.name, src, ours, theirs, err)
		}

		again, err := p.encode(theirs)
		if mine, _ := p.marshal(ours); err != nil || p.hitsDefect(mine) {
			return
		}
		err = p.unmarshal(again, &back)
		if got, _ := plain(back); err != nil || !reflect.DeepEqual(got, want) && !bytes.Contains(fmt.Append(nil, want), []byte("float -0")) {
			t.Fatalf("%s %x: ugorji writes %x, which taut reads as %#v, %v", p.name, src, again, back, err)
		}
	})
}
