package scan

import (
	"bytes"
	"strings"
	"testing"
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
