package bitfields

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
)

// A batch is values, and the bytes that stand for them.
type batch[T comparable] struct {
	values []T
	wire   []byte
}

// poolLength is how many different values a timed batch holds before it
// repeats. It is prime, so that no power of two lines up with it.
const poolLength = 10_007

type poolKey struct {
	seed     uint64
	msbFirst bool
}

// fresh returns n values that are all drawn anew.
func (l *Layout[T]) fresh(key poolKey, n int) batch[T] {
	r := rand.New(rand.NewPCG(key.seed, 0))
	values := make([]T, n)
	for i := range values {
		values[i] = l.random(r)
	}
	return batch[T]{values, referenceEncode(values, key.msbFirst)}
}

// repeated returns n values quickly, however large n is.
func (l *Layout[T]) repeated(key poolKey, n int) batch[T] {
	cached, ok := l.pools.Load(key)
	if !ok {
		cached, _ = l.pools.LoadOrStore(key, new(l.fresh(key, poolLength)))
	}
	pool, copies := cached.(*batch[T]), n/poolLength+1
	return batch[T]{slices.Repeat(pool.values, copies), slices.Repeat(pool.wire, copies)}.slice(0, n)
}

func (b batch[T]) slice(from, to int) batch[T] {
	size := len(b.wire) / len(b.values)
	return batch[T]{b.values[from:to:to], b.wire[from*size : to*size : to*size]}
}

func (b batch[T]) checkWire(got []byte) error {
	if bytes.Equal(got, b.wire) {
		return nil
	}
	if len(got) != len(b.wire) {
		return fmt.Errorf("wrote %d bytes, want %d", len(got), len(b.wire))
	}
	at := 0
	for got[at] == b.wire[at] {
		at++
	}
	return fmt.Errorf("byte %d is %#02x, want %#02x", at, got[at], b.wire[at])
}

func (b batch[T]) checkValues(got []T) error {
	for i := range b.values {
		if got[i] != b.values[i] {
			return fmt.Errorf("packet %d is %+v, want %+v", i, got[i], b.values[i])
		}
	}
	return nil
}

// referenceEncode is what every entry is checked against. It moves one bit at a
// time and shares no code with any of them. msbFirst overrides T's own order.
func referenceEncode[T any](values []T, msbFirst bool) []byte {
	var widths []int
	total := 0
	for f := range reflect.TypeFor[T]().Fields() {
		tag := f.Tag.Get("bits")
		width, _ := strconv.Atoi(tag) // zero for the order marker
		widths, total, msbFirst = append(widths, width), total+width, msbFirst || tag == "msb"
	}
	size := (total + 7) / 8
	wire := make([]byte, len(values)*size)
	for i := range values {
		v, pos := reflect.ValueOf(&values[i]).Elem(), 8*size*i
		for field, width := range widths {
			x := bitsOf(v.Field(field))
			for bit := range width {
				if msbFirst {
					wire[pos/8] |= byte(x>>(width-1-bit)&1) << (7 - pos%8)
				} else {
					wire[pos/8] |= byte(x>>bit&1) << (pos % 8)
				}
				pos++
			}
		}
	}
	return wire
}

func bitsOf(v reflect.Value) uint64 {
	switch {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.IsZero():
		return 0
	default:
		return 1
	}
}
