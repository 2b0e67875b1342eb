package scan

import (
	"math/rand/v2"
	"testing"
	"unicode/utf8"
)

func TestValidAgreesWithUTF8(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "plain words ", "\"", "\n", "é", "語", "😀", "\u2028", "\ufffd"}
	for range 20_000 {
		var text []byte
		for kinds := 1 + r.IntN(len(pieces)); len(text) < 200; {
			text = append(text, pieces[(kinds+r.IntN(kinds))%len(pieces)]...)
		}
		if text = text[:r.IntN(len(text))+1]; r.IntN(2) == 0 {
			text[r.IntN(len(text))] = byte(r.Uint32())
		}
		if Valid(text) != utf8.Valid(text) {
			t.Fatalf("%q: %t", text, Valid(text))
		}
	}
}
