// Package textfile reads text as editors and shells save it.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// NewReader returns the text of r as UTF-8 with no byte order mark. UTF-16 and
// UTF-32 are known by their mark, or else by the zero bytes of an ASCII first
// character; a broken character in them is an error that gives its offset.
//
// Line ends and blank lines stay, so that line numbers do: to JSON they are
// white space. The reader never waits for more input than a character needs,
// and so suits a pipe.
func NewReader(r io.Reader) io.Reader { return &reader{in: bufio.NewReader(r)} }

// ReadFile returns the text of a file as NewReader gives it.
func ReadFile(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(NewReader(f))
	if errors.Is(err, errBroken) {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return text, err
}

var errBroken = errors.New("broken character")

// A charset is one way to save Unicode text.
type charset struct {
	encoding.Encoding
	unit int // bytes in a code unit
	mark string

	zerosFrom, zerosTo int // which bytes of an ASCII character are zero
}

// The first that fits wins: UTF-32LE starts as UTF-16LE does, and UTF-8 has no zeros.
var charsets = []charset{
	{utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), 4, "\x00\x00\xfe\xff", 0, 3},
	{utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), 4, "\xff\xfe\x00\x00", 1, 4},
	{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 2, "\xfe\xff", 0, 1},
	{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2, "\xff\xfe", 1, 2},
	{encoding.Nop, 1, "\xef\xbb\xbf", 0, 0},
}

// detect returns the charset of a text that starts with head, and its mark if it has one.
func detect(head []byte) (_ charset, mark string) {
	for _, c := range charsets {
		if bytes.HasPrefix(head, []byte(c.mark)) {
			return c, c.mark
		}
	}
	return charsets[slices.IndexFunc(charsets, func(c charset) bool {
		return len(head) >= c.zerosTo && len(bytes.Trim(head[c.zerosFrom:c.zerosTo], "\x00")) == 0
	})], ""
}

// A reader looks at its input only when it is first read.
type reader struct {
	in   *bufio.Reader
	text io.Reader
}

func (r *reader) Read(p []byte) (int, error) {
	if r.text == nil {
		head, err := r.in.Peek(2)
		if err == nil && (head[0] == 0 || head[1] == 0 || head[0] >= 0xef) {
			head, err = r.in.Peek(4)
		}
		c, mark := detect(head)
		_, _ = r.in.Discard(len(mark)) // it is in the buffer
		var rest io.Reader = r.in
		if err != nil { // which Peek reports only once
			rest = io.MultiReader(bytes.NewReader(head[len(mark):]), failing{err})
		}
		r.text = transform.NewReader(rest, &decoder{Transformer: c.NewDecoder(), charset: c, offset: int64(len(mark))})
	}
	return r.text.Read(p)
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// A decoder stops at a broken character, which x/text would replace with U+FFFD.
type decoder struct {
	transform.Transformer
	charset charset
	offset  int64 // in the input, of what comes next
}

func (d *decoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = d.Transformer.Transform(dst, src, atEOF)
	if d.charset.unit > 1 && bytes.ContainsRune(dst[:written], utf8.RuneError) {
		// A U+FFFD that the text really has is encoded as it was found.
		again, _ := d.charset.NewEncoder().Bytes(dst[:written])
		same := 0
		for same < min(read, len(again)) && src[same] == again[same] {
			same++
		}
		if same < len(again) {
			written, read, _ = d.Transformer.Transform(dst, src[:same-same%d.charset.unit], true)
			err = fmt.Errorf("%w at byte %d of UTF-%d text", errBroken, d.offset+int64(read), 8*d.charset.unit)
		}
	}
	d.offset += int64(read)
	return written, read, err
}
