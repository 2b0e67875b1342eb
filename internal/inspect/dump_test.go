package inspect_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/taut/taut/internal/hextext"
	"github.com/taut/taut/internal/inspect"
	"github.com/taut/taut/internal/token/walk"
)

func ExampleDump() {
	in := hextext.NewReader(strings.NewReader("82 a2 69 64 07 a4 74 61 67 73 92 a1 78 c1"))
	fmt.Println(inspect.Dump(os.Stdout, in, walk.Msgpack))
	// Output:
	// offset  bytes                    meaning
	//      0  82                       map, 2 pairs
	//      1  a2 69 64                   "id":
	//      4  07                         7
	//      5  a4 74 61 67 73             "tags":
	//     10  92                         array, 2 elements
	//     11  a1 78                        "x"
	//     13  c1
	//         ^^ no value starts with the byte 0xc1
	// byte 13, at ["tags"][1]: no value starts with the byte 0xc1
}

func TestTokensAreDescribed(t *testing.T) {
	for _, c := range []struct {
		format   *walk.Format
		in, want string
	}{
		{walk.Msgpack, "\xd6\xff\x65\x53\xf1\x00", "time (2023-11-14T22:13:20Z)"},
		{walk.Msgpack, "\xd4\x07\xaa\x01", "extension 7, 1 byte 3 01 1"},
		{walk.Msgpack, "\xa4\x1b[m\xff", `"\x1b[m\xff" (not UTF-8)`},
		{walk.Msgpack, "\xd9\xff" + strings.Repeat("a", 255), `aaa"... (255 bytes)`},
		{walk.Msgpack, "\xc4\xff" + strings.Repeat("a", 255), "24 (233 more bytes)"},
		{walk.Msgpack, strings.Repeat("\x91", 30) + "\xc0", "(depth 30) null"},
		{walk.CBOR, "\xc1\x00", "tag 1 (time in seconds) 1 00 0 (1970-01-01T00:00:00Z)"},
		{walk.CBOR, "\xc3\x41\x05", "1 byte (-6)"},
		{walk.CBOR, "\x9f\xf9\x3c\x00\xf7\xff", "9f array 1 f9 3c 00 1.0 4 f7 undefined 5 ff end"},
		{walk.CBOR, "\x19", "^^ the input ends after the first byte of a value"},
		{walk.CBOR, "\x82\x01", "2 (end of input) ^^ the input ends"},
		{walk.JSON, `{"a": 1.50}`, `0 7b object 1 22 61 22 "a": 6 31 2e 35 30 1.50 10 7d end`},
		{walk.JSON, `{"a" 1}`, `"a": 5 31 7d ^^ invalid character '1' after object key`},
	} {
		var out strings.Builder
		err := inspect.Dump(&out, strings.NewReader(c.in), c.format)
		if (err != nil) != strings.Contains(c.want, "^^") || !strings.Contains(strings.Join(strings.Fields(out.String()), " "), c.want) {
			t.Errorf("%s %.20q: %v; want %q in:\n%s", c.format.Name, c.in, err, c.want, &out)
		}
	}
}
