package convert_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/taut/taut/internal/hextext"
	"github.com/taut/taut/internal/inspect"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/walk"
)

const document = `{"id":-300,"name":"é\n","list":[1.5,true,null,[],{"k":18446744073709551615}],"long":"0123456789"}`

func documentIn(t testing.TB, format *walk.Format) []byte {
	src, err := rewrite([]byte(document), walk.JSON, format)
	if err != nil {
		t.Fatal(err)
	}
	return bytes.TrimSuffix(src, []byte("\n"))
}

func FuzzInspectAndConvert(f *testing.F) {
	for i, format := range walk.Formats {
		f.Add(uint8(i), documentIn(f, format))
	}
	for _, c := range rules {
		from := walk.Named(c.from)
		f.Add(uint8(slices.Index(walk.Formats, from)), spelled(f, from, c.in))
	}
	for _, c := range standIns {
		from := walk.Named(c.from)
		f.Add(uint8(slices.Index(walk.Formats, from)), spelled(f, from, c.in))
	}
	f.Add(uint8(0), []byte("0x1, \\xAB:cd\r\n"))
	f.Fuzz(func(t *testing.T, n uint8, src []byte) {
		_, _ = checkInput(t, walk.Formats[int(n)%len(walk.Formats)], src)
		_, _ = io.ReadAll(hextext.NewReader(bytes.NewReader(src))) // it must only not panic
	})
}

func TestEveryCutIsDumpedUpToTheFault(t *testing.T) {
	for _, format := range walk.Formats {
		src := documentIn(t, format)
		whole, _ := checkInput(t, format, src)
		for cut := 1; cut < len(src); cut++ {
			dump, err := checkInput(t, format, src[:cut])
			e, ok := errors.AsType[*walk.Error](err)
			if !ok {
				t.Fatalf("%s cut at %d: got %v", format.Name, cut, err)
			}
			// A JSON number that is cut short is still a number, so the last line may differ.
			lines := strings.SplitAfter(dump, "\n")
			before := strings.Join(lines[:max(len(lines)-6, 0)], "")
			if !strings.HasPrefix(whole, before) || cut-int(e.Offset) > len(`"0123456789"`) {
				t.Errorf("%s cut at %d:\n%s", format.Name, cut, dump)
			}
			requireRowsBefore(t, whole, dump, e.Offset)
		}
	}
}

func TestEveryMutationIsDumpedUpToTheFault(t *testing.T) {
	for _, format := range walk.Formats {
		src := documentIn(t, format)
		whole, _ := checkInput(t, format, src)
		for i := 2; i < len(src); i++ { // a zero in the first two would announce UTF-16
			for _, c := range []byte{0, src[i] ^ 1, src[i] ^ 0x80, 0xff} {
				mutant := slices.Clone(src)
				mutant[i] = c
				dump, _ := checkInput(t, format, mutant)
				requireRowsBefore(t, whole, dump, int64(i-len("18446744073709551615")))
			}
		}
	}
}

// requireRowsBefore checks that dump has a row at each offset below end that whole has.
func requireRowsBefore(t *testing.T, whole, dump string, end int64) {
	t.Helper()
	for offset := range max(end, 0) {
		if row := fmt.Sprintf("\n%6d  ", offset); strings.Contains(whole, row) && !strings.Contains(dump, row) {
			t.Fatalf("no row at %d in:\n%s", offset, dump)
		}
	}
}

// checkInput dumps src and converts it to every format, and checks what must
// hold for any input.
func checkInput(t *testing.T, from *walk.Format, src []byte) (string, error) {
	var dump, trickled strings.Builder
	dumpErr := inspect.Dump(&dump, bytes.NewReader(src), from)
	if e, ok := errors.AsType[*walk.Error](dumpErr); ok && (e.Why == "" || !strings.HasSuffix(dump.String(), "^^ "+e.Why+"\n")) {
		t.Fatalf("%s %q: the dump does not point at %v:\n%s", from.Name, src, e, &dump)
	}
	if strings.ContainsFunc(dump.String()+fmt.Sprint(dumpErr), func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		t.Fatalf("%s %q: a control character in %q, %q", from.Name, src, &dump, dumpErr)
	}
	err := inspect.Dump(&trickled, iotest.OneByteReader(bytes.NewReader(src)), from)
	if (err == nil) != (dumpErr == nil) || err == nil && trickled.String() != dump.String() {
		t.Fatalf("%s %q: byte by byte gives %v, at once %v", from.Name, src, err, dumpErr)
	}

	mended, _, err := lossy(src, from)
	if dumpErr == nil && err != nil || !wellFormed(walk.JSON, []byte(mended)) {
		t.Fatalf("%s %q gives %q, %v with loss", from.Name, src, mended, err)
	}

	for _, to := range walk.Formats {
		out, err := rewrite(src, from, to)
		if err != nil {
			continue
		}
		if dumpErr != nil {
			t.Fatalf("%s %q converts to %s, but its dump says %v", from.Name, src, to.Name, dumpErr)
		}
		if again, err := rewrite(out, to, to); err != nil || !bytes.Equal(again, out) {
			t.Fatalf("%s %q gives %s %q, and that %q, %v", from.Name, src, to.Name, out, again, err)
		}
		if !wellFormed(to, out) {
			t.Fatalf("%s %q gives malformed %s %q", from.Name, src, to.Name, out)
		}
	}
	return dump.String(), dumpErr
}

// wellFormed asks encoding/json, or the decoder of the format's package.
func wellFormed(format *walk.Format, sequence []byte) bool {
	if format == walk.JSON {
		return !slices.ContainsFunc(slices.Collect(bytes.Lines(sequence)), func(line []byte) bool { return !stdjson.Valid(line) })
	}
	var r head.Reader
	for r.Reset(format.Syntax, sequence, options.DefaultMaxDepth); r.Rest() > 0; {
		if r.Skip() != nil {
			return false
		}
	}
	return true
}
