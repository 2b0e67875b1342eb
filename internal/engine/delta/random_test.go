package delta_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/engine/delta"
	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/layout/layouttest"
)

// A coder is a Codec's delta methods, for a type that is made at run time.
type coder struct {
	*delta.Coder
	typ reflect.Type
}

func coderFor(t reflect.Type) coder { return coder{delta.For(packed.For(t, packed.Message)), t} }

func at(v any) memory.Pointer {
	if v == nil {
		return memory.Pointer{}
	}
	return memory.In(v)
}

func (c coder) append(base, v any) ([]byte, error) {
	return c.Append(nil, at(base), at(v), &options.Set{})
}

func (c coder) decode(src []byte, base, v any) (int, error) {
	return c.Decode(src, at(base), at(v), &options.Set{})
}

func (c coder) received(t testing.TB, wire []byte) any {
	t.Helper()
	v := reflect.New(c.typ).Interface()
	if err := bitpack.Unmarshal(wire, v); err != nil {
		t.Fatal(err)
	}
	return v
}

// mix replaces a few parts of v with those of other, shuffles some slices, and moves
// some numbers a little.
func mix(r *rand.Rand, v, other reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanSet() || r.IntN(4) == 0:
	case r.IntN(8) == 0:
		v.Set(other)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).Tag.Get("bits") != "param" {
				mix(r, v.Field(i), other.Field(i))
			}
		}
	case kind == reflect.Pointer && !v.IsNil() && !other.IsNil():
		mix(r, v.Elem(), other.Elem())
	case (kind == reflect.Slice || kind == reflect.Array) && v.Len() > 0 && other.Len() > 0:
		mix(r, v.Index(r.IntN(v.Len())), other.Index(r.IntN(other.Len())))
		if kind == reflect.Slice {
			reflect.Swapper(v.Interface())(r.IntN(v.Len()), r.IntN(v.Len()))
			v.SetLen(v.Len() - r.IntN(2))
		}
	case r.IntN(4) > 0:
	case v.CanInt():
		v.SetInt(v.Int() + r.Int64N(5) - 2)
	case v.CanUint():
		v.SetUint(v.Uint() + r.Uint64N(5) - 2)
	case v.CanFloat():
		v.SetFloat(v.Float() + r.Float64() - 0.5)
	}
}

// isSame is DeepEqual, but takes an empty slice for nil, as a reused target has them.
func isSame(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if !isSame(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if !isSame(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case reflect.Pointer:
		return a.IsNil() == b.IsNil() && (a.IsNil() || isSame(a.Elem(), b.Elem()))
	}
	return a.Equal(b)
}

func same(a, b any) bool { return isSame(reflect.ValueOf(a), reflect.ValueOf(b)) }

func TestADeltaDecodesToWhatAppendAndDecodeGive(t *testing.T) {
	layouts, asChanges := uint64(600), 0
	if testing.Short() {
		layouts = 60
	}
	for seed := range layouts {
		for _, l := range []layouttest.Layout{layouttest.Any(seed), layouttest.World(seed)} {
			for i := range uint64(6) {
				if checkChange(t, l, seed*8+i) {
					asChanges++
				}
				if t.Failed() {
					t.Fatalf("seed %d, %d: %s", seed, i, l.Type)
				}
			}
		}
	}
	if asChanges < 4*int(layouts) {
		t.Errorf("only %d deltas were not whole messages", asChanges)
	}
}

// checkChange reports whether the delta that it checked had changes, and no whole message.
func checkChange(t *testing.T, l layouttest.Layout, seed uint64) bool {
	c, sample := coderFor(l.Type), l.Sample(seed)
	v := l.Sample(seed).Stale
	mix(rand.New(rand.NewPCG(seed, 3)), reflect.ValueOf(v).Elem(), reflect.ValueOf(l.Sample(seed+1).Stale).Elem())

	wire, refused := bitpack.Marshal(v)
	sent, err := c.append(sample.Stale, v)
	switch {
	case c.Root.HasSum():
		if !errors.Is(err, taut.ErrUnsupportedType) {
			t.Errorf("a type with a sum gives %v", err)
		}
		return false
	case refused != nil:
		if err == nil || err.Error() != refused.Error() {
			t.Errorf("Append says %v, and AppendDelta %v", refused, err)
		}
		return false
	case errors.Is(err, taut.ErrMismatch) && bytes.Contains([]byte(err.Error()), []byte("has the key")):
		return false
	case err != nil || len(sent) > len(wire)+3:
		t.Errorf("%d bytes for a message of %d: %v", len(sent), len(wire), err)
		return false
	}
	want := c.received(t, wire)
	if again, err := c.append(sample.Value, want); err != nil || !bytes.Equal(again, sent) {
		t.Errorf("exact values give %x, and decoded ones %x, %v", sent, again, err)
	}
	if unchanged, err := c.append(want, v); err != nil || !bytes.Equal(unchanged, []byte{0x80}) {
		t.Errorf("no change is %x, %v", unchanged, err)
	}

	held, shallow := c.received(t, sample.Wire), reflect.New(l.Type)
	shallow.Elem().Set(reflect.ValueOf(sample.Value).Elem())
	for name, pair := range map[string][2]any{
		"a new target":   {sample.Value, reflect.New(l.Type).Interface()},
		"an exact base":  {sample.Stale, l.Sample(seed + 2).Value},
		"a shallow copy": {sample.Value, shallow.Interface()},
		"in place":       {held, held},
	} {
		if n, err := c.decode(append(sent, 0xff), pair[0], pair[1]); err != nil || n != len(sent) || !same(pair[1], want) {
			t.Errorf("%s: %x gives %+v, %d, %v; want %+v", name, sent, pair[1], n, err, want)
		}
	}
	if !reflect.DeepEqual(sample, l.Sample(seed)) {
		t.Error("the base has changed")
	}
	for i := 0; i < len(sent); i += 1 + len(sent)/6 {
		if checkAnyDelta(t, c, sample.Wire, sent[:i]) == nil {
			t.Errorf("%x, cut to %d bytes, decodes", sent, i)
		}
		damaged := bytes.Clone(sent)
		damaged[i] ^= 1 << (seed % 8)
		_ = checkAnyDelta(t, c, sample.Wire, damaged)
	}
	return sent[0] > 0x80
}

// checkAnyDelta decodes src in place. That fails and changes nothing, or gives a valid value.
func checkAnyDelta(t *testing.T, c coder, baseWire, src []byte) error {
	v := c.received(t, baseWire)
	_, err := c.decode(src, v, v)
	var e *taut.Error
	if err == nil {
		if _, err := c.append(nil, v); err != nil {
			t.Errorf("%x decodes to %+v, which does not encode: %v", src, v, err)
		}
	} else if !errors.As(err, &e) || !same(v, c.received(t, baseWire)) {
		t.Errorf("%x changes the base, or fails oddly: %v", src, err)
	}
	return err
}

func FuzzDecodeDelta(f *testing.F) {
	pick := func(which uint8) layouttest.Layout {
		if which%2 == 0 {
			return layouttest.World(uint64(which))
		}
		return layouttest.Any(uint64(which / 2))
	}
	for which := range uint8(64) {
		l := pick(which)
		sent, _ := coderFor(l.Type).append(l.Sample(0).Value, l.Sample(1).Value)
		f.Add(which, sent)
		f.Add(which, []byte{0xe9, 0x55, 0x80})
	}
	f.Fuzz(func(t *testing.T, which uint8, src []byte) {
		l := pick(which)
		_ = checkAnyDelta(t, coderFor(l.Type), l.Sample(0).Wire, src)
	})
}
