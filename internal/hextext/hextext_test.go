package hextext

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestPastedHexIsRead(t *testing.T) {
	for _, text := range []string{
		"0ab0ff", "0AB0FF\n", " 0a b0\tff ", "0a:b0:ff", "0a: b0: ff", "0A-B0-FF", "0x0ab0ff", "0xa, 0XB0, 0xff,", "0x0a0xb00xff",
		`\x0a\xb0\xff`, "0ab0\r\n\r\nff\r\n", "0ab0:ff", "\ufeff0a\u00a0b0 ff", "\xff\xfe0\x00a\x00b\x000\x00f\x00f\x00",
	} {
		if err := iotest.TestReader(NewReader(strings.NewReader(text)), []byte{0x0a, 0xb0, 0xff}); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestWhatIsNotHexIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"01\n0g":                `line 2, column 2 of the hex: 'g'`,
		"abc":                   "odd number",
		"1 2":                   "odd number",
		"0x ff":                 "no digit follows",
		"[10 20]":               `'['`,
		"\x82\xa1":              "not a hex digit",
		"00000000: 6162  ab":    "starts with an offset",
		"00000000  61 62  |ab|": `'|'`,
	} {
		if got, err := io.ReadAll(NewReader(strings.NewReader(text))); err == nil || !strings.Contains(err.Error(), want) || len(got) > 1 {
			t.Errorf("%q: got %x, %v; want %q", text, got, err, want)
		}
	}
}
