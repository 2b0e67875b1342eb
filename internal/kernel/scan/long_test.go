package scan

import (
	"bytes"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

func TestRunsOfSeveralPieces(t *testing.T) {
	const piece = 1 << 20
	for _, fill := range []string{" ", "é", "日", "😀", "a😀"} {
		b := bytes.Repeat([]byte(fill), (2*piece+40)/len(fill))
		for _, at := range []int{piece - 4, piece - 3, piece - 1, piece, piece + 1, 2 * piece, len(b) - 1} {
			old := b[at]
			b[at] = '"'
			if got := Text(b, Syntax); got != at {
				t.Errorf("Text in %q: %d, want %d", fill, got, at)
			}
			if got, want := Plain(b, HTML), plainWords(b, HTML); got != want {
				t.Errorf("Plain in %q: %d, want %d", fill, got, want)
			}
			if got := Space(b); fill == " " && got != at {
				t.Errorf("Space: %d, want %d", got, at)
			}
			b[at] = old
		}
	}
}

func BenchmarkCollectionDuring256MiB(b *testing.B) {
	spaces, letters := bytes.Repeat([]byte(" "), 256<<20), bytes.Repeat([]byte("é"), 128<<20)
	b.Run("Space", func(b *testing.B) { testenv.TimeCollections(b, func() { Space(spaces) }) })
	b.Run("Text", func(b *testing.B) { testenv.TimeCollections(b, func() { Text(spaces, Syntax) }) })
	b.Run("Plain", func(b *testing.B) { testenv.TimeCollections(b, func() { Plain(letters, HTML) }) })
}
