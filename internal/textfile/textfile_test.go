package textfile

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	xencoding "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var savedAs = []xencoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
	utf32.UTF32(utf32.BigEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
}

func FuzzEveryEncodingReadsAlike(f *testing.F) {
	for _, rest := range []string{"", "\"é東🚀\ufffd\"\r\n\r\n2]", "\x00\xd8"} {
		f.Add(rest)
	}
	f.Fuzz(checkEveryEncoding)
}

func TestCharactersMayStraddleTheBuffer(t *testing.T) {
	checkEveryEncoding(t, strings.Repeat("𝄞x", 3000))
}

func checkEveryEncoding(t *testing.T, rest string) {
	text := "[" + rest
	if _, err := io.ReadAll(NewReader(strings.NewReader(rest))); err != nil && !errors.Is(err, errBroken) {
		t.Fatal(err)
	}
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return
	}
	for _, e := range savedAs {
		saved, err := e.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, in := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
			if err := iotest.TestReader(NewReader(in), []byte(text)); err != nil {
				t.Errorf("%v: %v", e, err)
			}
		}
	}
}

func TestBrokenCharactersAreErrors(t *testing.T) {
	for in, want := range map[string]string{
		"\xff\xfe1\x002":                    "byte 4 of UTF-16",
		"\xff\xfe1\x00\x00\xd8":             "byte 4 of UTF-16",
		"\xff\xfe1\x00\x00\xd81\x00":        "byte 4 of UTF-16",
		"\x00\x00\x001\x00\x20\x00\x00":     "byte 4 of UTF-32",
		"\x00\x00\xfe\xff\x00\x00\x001\x00": "byte 8 of UTF-32",
	} {
		got, err := io.ReadAll(NewReader(strings.NewReader(in)))
		if string(got) != "1" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want 1 and an error at %s", in, got, err, want)
		}
	}
}

func TestReadErrorsComeAfterTheText(t *testing.T) {
	for _, in := range []string{"1", "\xff\xfe1\x00"} {
		r := io.MultiReader(strings.NewReader(in), iotest.ErrReader(io.ErrClosedPipe))
		if got, err := io.ReadAll(NewReader(r)); string(got) != "1" || !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%q: got %q, %v", in, got, err)
		}
	}
}
