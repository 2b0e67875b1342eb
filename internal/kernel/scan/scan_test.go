package scan

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"
)

// eachPlacement puts every byte value at every place of runs of many lengths.
// What follows the slice would continue the run, so an overread shows.
func eachPlacement(fill string, check func(b []byte, at int)) {
	for _, n := range []int{1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33, 64, 65} {
		b := bytes.Repeat([]byte(fill), n+40)[:n]
		for at, old := range b {
			for c := range 256 {
				b[at] = byte(c)
				check(b, at)
			}
			b[at] = old
		}
	}
}

func TestTextStopsAtItsClass(t *testing.T) {
	for class, extra := range map[Class]string{Syntax: `"\`, ASCII: `"\`, HTML: `"\<>&`} {
		eachPlacement("a !#]", func(b []byte, at int) {
			want, c := len(b), b[at]
			if c < ' ' || strings.IndexByte(extra, c) >= 0 || c > 0x7f && class != Syntax {
				want = at
			}
			if got, words := Text(b, class), textWords(b, class); got != want || words != want {
				t.Fatalf("class %d in %q: %d, by words %d, want %d", class, b, got, words, want)
			}
		})
	}
}

func checkCopy(t *testing.T, copier func(*byte, string) bool) {
	eachPlacement("a !#]", func(b []byte, _ int) {
		out := append(make([]byte, 1+len(b)), 0)
		plain := copier(&out[1], string(b))
		if plain != (textWords(b, HTML) == len(b)) || string(out) != "\x00"+string(b)+"\x00" {
			t.Fatalf("%q: wrote %q, plain %v", b, out, plain)
		}
	})
}

func TestCopyWritesOnlyTheString(t *testing.T) {
	checkCopy(t, Copy)
	checkCopy(t, copyWords)
}

func plainByRunes(b []byte, c Class) (n int) {
	for n < len(b) {
		r, size := utf8.DecodeRune(b[n:])
		if size == 1 && c.Has(b[n]) || r == '\u2028' || r == '\u2029' {
			break
		}
		n += size
	}
	return n
}

func TestPlainStopsAtWhatIsNotUTF8(t *testing.T) {
	check := func(b []byte, _ int) {
		for _, c := range []Class{ASCII, HTML} {
			if got, words, want := Plain(b, c), plainWords(b, c), plainByRunes(b, c); got != want || words != want {
				t.Fatalf("class %d in %q: %d, by words %d, want %d", c, b, got, words, want)
			}
		}
	}
	eachPlacement("é日a😀\u2027 ", check)

	// Every lead byte and second byte, on each side of the edge of a block.
	for pair := 0x8000; pair <= 0xffff; pair++ {
		for _, rest := range []string{"", "\xa8", "\x80\xbf"} {
			b := append([]byte("é 12 plain bytes")[:13+pair%5], byte(pair>>8), byte(pair))
			check(append(b, rest+"and then sixteen more"...), 0)
		}
	}
}

func TestSpaceStopsAtAnythingElse(t *testing.T) {
	for _, fill := range []string{" ", "\r\n\t\t "} {
		eachPlacement(fill, func(b []byte, _ int) {
			want := len(b) - len(bytes.TrimLeft(b, " \t\r\n"))
			if got, words := Space(b), spaceWords(b); got != want || words != want {
				t.Fatalf("%q: %d, by words %d, want %d", b, got, words, want)
			}
		})
	}
}

func BenchmarkText(b *testing.B) {
	text := bytes.Repeat([]byte("plain text "), 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Text(text, HTML)
	}
}
