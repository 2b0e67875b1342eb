package scratch

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/gen/gentest/agree"
	"github.com/taut/taut/internal/schema/layout/layouttest"
)

func check[T any](t *testing.T, i int) {
	codec, err := bitpack.For[T](taut.MaxMemory(1 << 30)) // that option means reflection
	if err != nil {
		t.Fatal(err)
	}
	checkPair(t, agree.New(codec, "Bits"), i)
}

func checkPair(t *testing.T, pair agree.Pair, i int) {
	layout := layouttest.Any(uint64(i))
	rng := rand.New(rand.NewPCG(uint64(i), 0))
	var earlier []byte
	for seed := range uint64(4) {
		sample := layout.Sample(seed)

		// The type is the layout's but for its names, so it has the same memory.
		stale := reflect.NewAt(pair.Type, reflect.ValueOf(sample.Stale).UnsafePointer()).Interface()
		if wire, _ := pair.Append(t, stale); !bytes.Equal(wire, sample.Wire) {
			t.Fatalf("got %x, and the bit-by-bit reference has %x", wire, sample.Wire)
		}
		pair.Around(t, sample.Wire, earlier, rng)
		earlier = sample.Wire
	}
}
