package jsontoken

import (
	"strings"
	"testing"
)

func TestScannerGivesTheSameHoweverTheInputIsCut(t *testing.T) {
	for _, text := range []string{
		`{ "k\u00e9y" : [ -0.5e+10, true, false, null, "a\\\"b", {}, [ ] ], "":0 } `, `[01]`, `[-01]`, `[1.e1]`,
		`[123456x]`, `["\u12g4"]`, `[tRue]`, `{"a" 1}`, `[1}`, `123456 `, strings.Repeat(`[{"":`, 70) + "1" + strings.Repeat("}]", 70),
	} {
		src := []byte(text)
		whole, pieces := Scanner{MaxDepth: 200}, Scanner{MaxDepth: 200}
		want, got := whole.Scan(src, false), Incomplete
		for n := 0; got == Incomplete && n <= len(src); n++ {
			got = pieces.Scan(src[:n], false)
		}
		if want == Incomplete || got != want || pieces.Pos != whole.Pos {
			t.Errorf("%s: %d at %d in pieces, %d at %d whole", text, got, pieces.Pos, want, whole.Pos)
		}
	}
}

// Time is linear if old bytes are not read again. So spoil them, and see that the
// Scanner does not notice.
func TestScannerDoesNotGoBack(t *testing.T) {
	const lookBack = len(`\u0000`)
	for _, parts := range [][2]string{{`["`, `a\u00e9\\`}, {`{"`, "k"}, {"[", " "}, {"[1", "0"}, {"[0.", "1"}, {"[1e", "1"}, {"[", "[true],"}} {
		src := []byte(parts[0] + strings.Repeat(parts[1], 100))
		s := Scanner{MaxDepth: 10}
		for n := range src {
			if n > 2*lookBack {
				src[n-lookBack-1] = 0
			}
			if status := s.Scan(src[:n], false); status != Incomplete || s.Pos < n-lookBack {
				t.Fatalf("%q: status %d at %d of %d bytes", parts, status, s.Pos, n)
			}
		}
	}
}
