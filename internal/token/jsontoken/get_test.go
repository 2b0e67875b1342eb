package jsontoken

import (
	"encoding/json"
	"math/rand/v2"
	"testing"
)

// Damage must be found whether the skimmer or the Scanner passes over it.
func TestGetChecksWhatItPasses(t *testing.T) {
	values := []string{
		`[]`, `{}`, `0`, `-0.5`, `12.25`, `1e5`, `true`, `false`, `null`, `"a\\\"]"`, `"\u00e9, {"`,
		"{\"a\" :\t[1, {\"b\":null}],\n\"c\":{}}", `[[[10,200],[]],"x"]`,
	}
	const damage = "[]{},:\"\\ .-01eEux\x00\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		b := []byte("[")
		for range random.IntN(30) {
			b = append(append(b, values[random.IntN(len(values))]...), ',')
		}
		b = append(b, "[1]]"...)
		b[1+random.IntN(len(b)-1)] = damage[random.IntN(len(damage))]

		s := Scanner{MaxDepth: 100}
		complete := s.Scan(b, true) == Complete
		_, end, malformed := Get(b, nil, 100)
		if malformed == complete || complete && (end != s.Pos || !json.Valid(b[:end])) {
			t.Fatalf("%q: ends at %d, malformed: %v", b, end, malformed)
		}
	}
}
