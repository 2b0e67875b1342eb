package scan

import (
	"math/rand/v2"
	"testing"
)

func TestSkimAgreesWithItsTwin(t *testing.T) {
	values := []string{
		`[]`, `{}`, `0`, `-0.5`, `12.25`, `1e5`, `true`, `false`, `null`, `"a\\\"]"`, `"\\\\"`, `"é, {"`,
		"{\"a\" :\t[1, {\"b\":null}],\n\"c\":{}}", `[[[10,200],[]],"x"]`,
	}
	const damage = "[]{},:\"\\ .-0e\x00\xff"
	random, ended := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		b := []byte("[")
		for range random.IntN(40) {
			b = append(append(b, values[random.IntN(len(values))]...), ',')
		}
		b = append(b, "1]"...)
		if random.IntN(2) == 0 {
			b[random.IntN(len(b))] = damage[random.IntN(len(damage))]
		}
		b = append(b, make([]byte, len(window{}))...)

		got := Skimmer{Skip: random.Uint64N(30)}
		got.Start(false, 2+random.IntN(4))
		for at, want := 0, got; len(b)-at >= len(window{}); at += BlockSize {
			before := at
			if at += skim(&got, b[at:]); at != before+skimWords(&want, b[before:]) {
				t.Fatalf("%q: they stop in different blocks", b)
			}
			if stops := want.Bad | want.End; stops != 0 {
				first := stops & -stops
				known := first | (first - 1)
				if ((got.Bad^want.Bad)|(got.Unusual^want.Unusual)|(got.Escapes^want.Escapes))&known != 0 || (got.End^want.End)&known != 0 {
					t.Fatalf("%q: got %+v, want %+v", b, got, want)
				}
				if want.Bad&known == 0 {
					ended++
				}
				break
			}
			if got != want {
				t.Fatalf("%q: got %+v, want %+v", b, got, want)
			}
		}
	}
	if ended < 1000 {
		t.Errorf("only %d arrays were followed to their end", ended)
	}
}
