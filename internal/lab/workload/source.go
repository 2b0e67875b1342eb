package workload

import (
	"math"
	"math/rand/v2"
	"strings"
	"time"
)

// A source draws the pieces that values are made of. One seed gives the same
// pieces on every platform.
type source struct{ *rand.Rand }

func newSource(seed uint64) source { return source{rand.New(rand.NewPCG(seed, 0x74617574))} }

var (
	plainWords = strings.Fields(`amber basin cedar delta ember fjord garnet harbour indigo juniper
		kestrel lantern meadow north orchard pebble quartz river saffron timber upland valley
		willow yarrow zenith ash bay elm ivy oak lighthouse marketplace observatory`)

	// Words of two, three and four bytes a rune, and ones that JSON must escape.
	awkwardWords = []string{
		"café", "Straße", "ñandú", "γειά", "привет", "שלום", "東京", "안녕하세요", "🚀", "𝄞",
		`"quoted"`, `C:\temp`, "two\nlines", "a\ttab", "<b>&</b>",
	}

	// Floats that are long, tiny, huge or just past a change of notation.
	awkwardFloats = []float64{
		0.1, 1.0 / 3, -2.5e-7, 1e21, 123456789.12345679, 1 << 53, 4.35, -1e-300,
		math.MaxFloat64, math.SmallestNonzeroFloat64, math.Pi, 0,
	}
)

func pick[T any](s source, from []T) T { return from[s.IntN(len(from))] }

func list[T any](n int, next func() T) []T {
	out := make([]T, n)
	for i := range out {
		out[i] = next()
	}
	return out
}

// table has n entries, or fewer where a key comes up twice.
func table[T any](s source, n int, next func() T) map[string]T {
	out := make(map[string]T, n)
	for range n {
		key := s.word()
		out[key] = next()
	}
	return out
}

func (s source) between(low, high int) int { return low + s.IntN(high-low+1) }
func (s source) flag() bool                { return s.IntN(2) == 0 }
func (s source) word() string              { return pick(s, plainWords) }
func (s source) words(n int) string        { return strings.Join(list(n, s.word), " ") }

// text is n words, of which about one in five is not plain ASCII.
func (s source) text(n int) string {
	return strings.Join(list(n, func() string {
		if s.IntN(5) == 0 {
			return pick(s, awkwardWords)
		}
		return s.word()
	}), " ")
}

func (s source) bytes(n int) []byte {
	return list(n, func() byte { return byte(s.Uint32()) })
}

// unsigned has at most the given bits. Every length is as likely as any other,
// so that each of a format's integer forms is used.
func (s source) unsigned(bits int) uint64 { return s.Uint64() >> (64 - s.between(1, bits)) }

func (s source) signed(bits int) int64 { return int64(s.Uint64()) >> (64 - s.between(1, bits)) }

// price has two decimal places, as most floats in business data do.
func (s source) price() float64 { return float64(s.IntN(1_000_000)) / 100 }

// measure uses all of a float's digits.
func (s source) measure() float64 { return (s.Float64() - 0.5) * 360 }

func (s source) awkwardFloat() float64 {
	if s.flag() {
		return pick(s, awkwardFloats)
	}
	return s.measure()
}

func (s source) unixSeconds() int64 { return 1_500_000_000 + s.Int64N(300_000_000) }

// time is in whole milliseconds, the finest that every format with times holds.
func (s source) time() time.Time {
	return time.Unix(s.unixSeconds(), s.Int64N(1000)*1e6).UTC()
}

// scalar is a value for an interface, of a type that every format gives back.
func (s source) scalar() any {
	switch s.IntN(3) {
	case 0:
		return s.text(2)
	case 1:
		return s.measure()
	}
	return s.flag()
}
