package bitpack_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"testing"
	"testing/iotest"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/schema/layout/layouttest"
)

type frame struct {
	Kind uint8  `bits:"3"`
	Body []byte `bits:"prefix=32,align=8"`
}

// A stuttering reader gives one byte, and then times out.
type stuttering struct {
	left  []byte
	stall bool
}

func (s *stuttering) Read(b []byte) (int, error) {
	if len(s.left) == 0 {
		return 0, io.EOF
	}
	if s.stall = !s.stall; s.stall {
		return 0, os.ErrDeadlineExceeded
	}
	b[0], s.left = s.left[0], s.left[1:]
	return 1, nil
}

func decodePatiently(d *bitpack.Decoder, v any) error {
	for {
		if err := d.Decode(v); !errors.Is(err, os.ErrDeadlineExceeded) {
			return err
		}
	}
}

func TestAStreamCarriesOnAfterItsReadersError(t *testing.T) {
	var wire bytes.Buffer
	sent, e := []frame{{1, []byte("ab")}, {2, nil}, {3, bytes.Repeat([]byte{7}, 9000)}}, bitpack.NewEncoder(&wire)
	for _, f := range sent {
		if err := e.Encode(f); err != nil {
			t.Fatal(err)
		}
	}
	d := bitpack.NewDecoder(&stuttering{left: wire.Bytes()})
	for _, want := range sent {
		var got frame
		if err := decodePatiently(d, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got kind %d, %v; want %d", got.Kind, err, want.Kind)
		}
	}
	if err := d.Decode(new(frame)); err != io.EOF {
		t.Errorf("at the end: %v", err)
	}
}

func TestAStreamsOwnErrorsAreFinal(t *testing.T) {
	wire := unhex(t, "01010000006101050000006162")
	d := bitpack.NewDecoder(bytes.NewReader(wire))
	if err := d.Decode(new(frame)); err != nil {
		t.Fatal(err)
	}
	if rest, _ := io.ReadAll(d.Buffered()); !bytes.Equal(rest, wire[6:]) {
		t.Errorf("Buffered has %x", rest)
	}
	for range 2 {
		wantError(t, d.Decode(new(frame)), taut.ErrInsufficientData, "Body", 7)
	}

	endless := io.MultiReader(bytes.NewReader(unhex(t, "01ffffff7f")), &repeating{record: []byte{0}, left: 1 << 40})
	wantError(t, bitpack.With(taut.MaxBytes(1000)).NewDecoder(endless).Decode(new(frame)), taut.ErrLimit, "", 0)
}

// A counted byte tells how often it has been decoded.
type countedByte uint8

var bytesDecoded int

func (c countedByte) MarshalBits(w *bitpack.Writer) error { w.WriteBits(uint64(c), 8); return nil }

func (c *countedByte) UnmarshalBits(r *bitpack.Reader) error {
	bytesDecoded++
	*c = countedByte(r.ReadBits(8))
	return nil
}

func TestAMessageThatArrivesAByteAtATimeTakesLinearWork(t *testing.T) {
	type message struct {
		Items []countedByte `bits:"prefix=32"`
	}
	type unsized struct {
		Items []struct {
			Last bool `bits:"8"`
			Item countedByte
		} `bits:"until=Last"`
	}
	const n = 20_000
	prefixed, _ := bitpack.Marshal(message{make([]countedByte, n)})
	for v, wire := range map[any][]byte{new(message): prefixed, new(unsized): append(make([]byte, 2*n), 1, 0)} {
		for _, r := range []io.Reader{iotest.OneByteReader(bytes.NewReader(wire)), &stuttering{left: wire}} {
			bytesDecoded = 0
			if err := decodePatiently(bitpack.NewDecoder(r), v); err != nil || bytesDecoded > 8*n {
				t.Errorf("%T from %T: %d bytes were decoded %d times: %v", v, r, n, bytesDecoded, err)
			}
		}
	}
}

// A repeating reader gives a record over and over.
type repeating struct {
	record []byte
	at     int
	left   int64
}

func (r *repeating) Read(b []byte) (int, error) {
	if r.left == 0 {
		return 0, io.EOF
	}
	n := copy(b, r.record[r.at:])
	r.at, r.left = (r.at+n)%len(r.record), r.left-int64(n)
	return n, nil
}

func TestAGigabyteStreamsInConstantMemory(t *testing.T) {
	records := int64(1 << 20)
	if testing.Short() {
		records >>= 7
	}
	record, _ := bitpack.Marshal(frame{1, make([]byte, 1019)})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	d, got, n := bitpack.NewDecoder(&repeating{record: record, left: records << 10}), new(frame), int64(0)
	for d.Decode(got) == nil {
		n++
	}
	if runtime.ReadMemStats(&after); n != records || after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("%d of %d records took %d bytes", n, records, after.TotalAlloc-before.TotalAlloc)
	}
}

// FuzzDecoder checks that a stream, however it is cut up, reads as the bytes do.
func FuzzDecoder(f *testing.F) {
	for seed := range uint8(64) {
		wire := layouttest.Any(uint64(seed)).Sample(0).Wire
		f.Add(seed, wire)
		f.Add(seed, wire[:len(wire)/2])
	}
	f.Fuzz(func(t *testing.T, seed uint8, src []byte) {
		typ, src := layouttest.Any(uint64(seed)).Type, src[:min(len(src), 1024)]
		want, got := reflect.New(typ).Interface(), reflect.New(typ).Interface()
		wantErr, err := bitpack.Unmarshal(src, want), decodePatiently(bitpack.NewDecoder(&stuttering{left: src}), got)
		if (err == nil) != (wantErr == nil) || err == nil && fmt.Sprint(bitpack.Marshal(got)) != fmt.Sprint(bitpack.Marshal(want)) {
			t.Errorf("%x: the stream gives %+v, %v; the bytes give %+v, %v", src, got, err, want, wantErr)
		}
	})
}
