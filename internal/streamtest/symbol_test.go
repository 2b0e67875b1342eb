package streamtest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/convert"
	"github.com/taut/taut/internal/inspect"
	"github.com/taut/taut/internal/token/walk"
	"github.com/taut/taut/wire/binarywire"
	"github.com/taut/taut/wire/bincwire"
)

// define appends Binc's definition of a symbol of n bytes.
func define(b []byte, id, n int) []byte {
	b = binary.BigEndian.AppendUint16(append(b, 0xbe), uint16(id))
	return append(binary.BigEndian.AppendUint32(b, uint32(n)), strings.Repeat("s", n)...)
}

func definitions(count int) (src []byte) {
	for id := range count {
		src = define(src, id, 1000)
	}
	return src
}

// references is one long symbol, and then values that are only its number.
func references(count int) []byte {
	return append(define(nil, 1, 32000), bytes.Repeat(unhex("b001"), count)...)
}

func TestSymbolTableCountsTowardsMaxBytes(t *testing.T) {
	const limit = 64 << 10
	reads := map[string]func(decoder) error{
		"Decode":   func(d decoder) error { return d.Decode(new(string)) },
		"mismatch": func(d decoder) error { return d.Decode(new(int)) },
		"Skip":     decoder.Skip,
	}
	for name, read := range reads {
		for _, count := range []int{1000, 10000} {
			d := bincFormat.with(taut.MaxBytes(limit)).decoderOf(definitions(count))
			before, values := live(), 0
			for err := read(d); !errors.Is(err, taut.ErrLimit); err = read(d) {
				if values++; values > count {
					t.Fatalf("%s: no limit", name)
				}
			}
			if held := live() - before; values != limit/1003 || held > 3*limit {
				t.Errorf("%s: read %d values, and holds %d bytes", name, values, held)
			}
			wantError(t, read(d), taut.ErrLimit)
		}
	}
}

func TestRedefinedSymbolCountsOnce(t *testing.T) {
	d := bincFormat.with(taut.MaxBytes(2000)).decoderOf(bytes.Repeat(define(nil, 1, 1000), 50))
	for range 50 {
		must(t, d.Decode(new(string)))
	}
}

func TestSpelledOutValueCountsTowardsMaxBytes(t *testing.T) {
	src := append(define(nil, 1, 1000), unhex("67 b001 b001 b001  66 b001 b001")...)
	d := bincFormat.with(taut.MaxBytes(2500)).decoderOf(src)
	must(t, d.Skip())
	wantError(t, d.Decode(new([]string)), taut.ErrLimit)
	must(t, d.Decode(new([]string)))
}

func TestSymbolsCannotInflateAStream(t *testing.T) {
	for _, count := range []int{20000, 200000} {
		src, spelled := references(count), 0
		most := 32<<10 + 129*len(src)
		for d := bincFormat.decoderOf(src); spelled <= most; {
			var text string
			if err := d.Decode(&text); err != nil {
				wantError(t, err, taut.ErrLimit)
				break
			}
			spelled += len(text)
		}
		written := 0
		out := writerFunc(func(b []byte) { written += len(b) })
		converted := convert.Sequence(out, walk.JSON, bytes.NewReader(src), walk.Binc)
		inspected := inspect.Dump(io.Discard, bytes.NewReader(src), walk.Binc)
		if spelled > most || written > most || !errors.Is(converted, taut.ErrLimit) || !errors.Is(inspected, taut.ErrLimit) {
			t.Errorf("%d bytes decoded to %d and converted to %d: %v, %v", len(src), spelled, written, converted, inspected)
		}
	}
}

// BenchmarkHostileSymbols should show the same cost at both sizes.
func BenchmarkHostileSymbols(b *testing.B) {
	for name, shape := range map[string]func(int) []byte{"definitions": definitions, "references": references} {
		for _, count := range []int{5000, 50000} {
			src, f := shape(count), bincFormat.with(taut.MaxBytes(1<<20))
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					for d := f.decoderOf(src); d.Decode(new([]byte)) == nil; {
					}
				}
			})
		}
	}
}

func TestValueThatIsCutShortLeavesTheSymbolsAlone(t *testing.T) {
	// The second value uses the symbol, and then defines it anew.
	src := unhex("b4010161  67 b001 b4010162 b001")
	d := bincFormat.newDecoder(&halting{data: src, piece: len(src) - 1, err: io.EOF, failed: true})
	wantNext(t, d, "a")
	wantError(t, d.Decode(new([]string)), taut.ErrInsufficientData)
	wantNext(t, d, [3]string{"a", "b", "b"})
}

// Each of these hooks changes the bytes that it is given.
type (
	shoutedText   struct{ text string }
	shoutedBinary struct{ text string }
)

func shout(b []byte) string { copy(b, bytes.ToUpper(b)); return string(b) }

func (s *shoutedText) UnmarshalText(b []byte) error     { s.text = shout(b); return nil }
func (s *shoutedBinary) UnmarshalBinary(b []byte) error { s.text = shout(b); return nil }
func (shoutedText) MarshalText() ([]byte, error)        { return nil, nil }
func (shoutedBinary) MarshalBinary() ([]byte, error)    { return nil, nil }

func TestHookCannotChangeASymbol(t *testing.T) {
	type row struct {
		_      struct{} `codec:",toarray"`
		Before string
		Text   shoutedText
		Binary shoutedBinary
		Keys   map[shoutedText]int
		Bytes  []byte
		After  string
	}
	src := unhex("6a b401026162 b001 b001 75b00190 b001 b001")
	for name, decode := range map[string]func(any) error{
		"Unmarshal": func(v any) error { return bincFormat.unmarshal(src, v) },
		"Borrow":    func(v any) error { return bincFormat.with(taut.Borrow()).unmarshal(src, v) },
		"Decoder":   bincFormat.decoderOf(src).Decode,
	} {
		var r row
		must(t, decode(&r))
		if shout(r.Bytes); r.Before != "ab" || r.After != "ab" || r.Text.text != "AB" || r.Binary.text != "AB" || r.Keys[r.Text] != 1 {
			t.Errorf("%s: got %+v", name, r)
		}
	}

	// These are the calls that generated code makes.
	var (
		d             binarywire.Decoder
		before, after string
		text          shoutedText
	)
	d.Start(bincwire.Format(), unhex("b401026162 b001 b001"))
	binarywire.ReadString(&d, &before)
	binarywire.ReadHook(&d, binarywire.TextHook, &text)
	if binarywire.ReadString(&d, &after); before != "ab" || after != "ab" || text.text != "AB" {
		t.Errorf("generated code got %q, %q and %q", before, text.text, after)
	}
}
