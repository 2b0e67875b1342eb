package scratch

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/gen/gentest/agree"
)

func TestCorners(t *testing.T) {
	for _, check := range []func(*testing.T){
		walk[Empty], walk[Number], walk[Flags], walk[Grid], walk[Nibble], walk[Bag], walk[Framed], walk[Pointers],
		walk[Optional], walk[Constants], walk[Straddling], walk[StraddlingMSB], walk[Shifted], walk[Swapped],
		walk[Lengths], walk[Settled], walk[Tail], walk[Measured], walk[Distant], walk[Boxed], walk[Counted],
	} {
		check(t)
	}
}

// walk goes from the zero value to others, by changes to the value or its bytes
// that stay valid.
func walk[T any](t *testing.T) {
	codec, err := bitpack.For[T](taut.MaxMemory(1 << 30)) // that option means reflection
	if err != nil {
		t.Fatal(err)
	}
	pair, rng := agree.New(codec, "Bits"), rand.New(rand.NewPCG(1, 2))
	wire, ok := pair.Append(t, new(T))
	if !ok {
		t.Fatalf("the zero %s does not encode", pair.Type)
	}
	for step := range 400 {
		v, noisy := new(T), slices.Concat(wire, make([]byte, 200))
		if step%2 == 0 {
			noisy[rng.IntN(min(len(wire), 4)+1)] = byte(rng.Uint32())
		}
		if _, err := codec.Decode(noisy, v); err == nil {
			agree.Disturb(v, rng)
		}
		next, ok := pair.Append(t, v)
		if _, err := codec.Decode(next, new(T)); ok && err == nil && len(next) < 2000 {
			if step%10 == 0 {
				pair.Around(t, next, wire, rng)
			}
			wire = next
		}
	}
}
