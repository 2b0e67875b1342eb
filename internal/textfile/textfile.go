// Package textfile reads text as editors and shells save it.
package textfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf16"
	"unicode/utf8"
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

type encoding struct {
	mark  string
	unit  int // bytes in a code unit
	order binary.ByteOrder
}

// UTF-32LE comes before UTF-16LE, whose mark is a prefix of its own.
var encodings = []encoding{
	{"\xff\xfe\x00\x00", 4, binary.LittleEndian},
	{"\x00\x00\xfe\xff", 4, binary.BigEndian},
	{"\xff\xfe", 2, binary.LittleEndian},
	{"\xfe\xff", 2, binary.BigEndian},
	{"\xef\xbb\xbf", 1, nil},
}

type reader struct {
	in *bufio.Reader
	encoding
	offset  int64        // in the input, of the next code unit
	decoded bytes.Buffer // not yet handed out
	err     error
}

func (r *reader) Read(p []byte) (int, error) {
	if r.unit == 0 {
		r.detect()
	}
	if r.unit == 1 && (r.err == nil || r.in.Buffered() > 0) {
		return r.in.Read(p)
	}
	for r.err == nil && r.decoded.Len() < len(p) && (r.decoded.Len() == 0 || r.in.Buffered() >= utf8.UTFMax) {
		r.err = r.decodeRune()
	}
	if r.decoded.Len() > 0 {
		return r.decoded.Read(p)
	}
	return 0, r.err
}

func (r *reader) detect() {
	head, err := r.in.Peek(2)
	if err == nil && (head[0] == 0 || head[1] == 0 || head[0] >= 0xef) {
		head, err = r.in.Peek(4)
	}
	if !errors.Is(err, io.EOF) {
		r.err = err // Peek reports an error only once
	}
	for _, e := range encodings {
		if bytes.HasPrefix(head, []byte(e.mark)) {
			r.encoding, r.offset = e, int64(len(e.mark))
			_, _ = r.in.Discard(len(e.mark)) // they are in the buffer
			return
		}
	}
	r.encoding = unmarked(head)
}

// unmarked takes the first character to be ASCII.
func unmarked(head []byte) encoding {
	zeros := func(from, to int) bool { return len(head) >= to && len(bytes.Trim(head[from:to], "\x00")) == 0 }
	switch {
	case zeros(0, 3):
		return encoding{unit: 4, order: binary.BigEndian}
	case zeros(1, 4):
		return encoding{unit: 4, order: binary.LittleEndian}
	case zeros(0, 1):
		return encoding{unit: 2, order: binary.BigEndian}
	case zeros(1, 2):
		return encoding{unit: 2, order: binary.LittleEndian}
	}
	return encoding{unit: 1}
}

func (r *reader) decodeRune() error {
	start := r.offset
	c, err := r.codeUnit()
	if errors.Is(err, io.EOF) {
		return err
	}
	if err == nil && r.unit == 2 && utf16.IsSurrogate(c) {
		var low rune
		low, err = r.codeUnit()
		if pair := utf16.DecodeRune(c, low); pair != utf8.RuneError {
			c = pair
		}
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), err == nil && !utf8.ValidRune(c):
		return fmt.Errorf("%w at byte %d of UTF-%d text", errBroken, start, r.unit*8)
	case err != nil:
		return err
	}
	r.decoded.WriteRune(c)
	return nil
}

func (r *reader) codeUnit() (rune, error) {
	b, err := r.in.Peek(r.unit)
	if err != nil {
		if len(b) > 0 && errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		return 0, err
	}
	c := rune(r.order.Uint16(b))
	if r.unit == 4 {
		c = rune(r.order.Uint32(b))
	}
	r.offset += int64(r.unit)
	_, err = r.in.Discard(r.unit)
	return c, err
}
