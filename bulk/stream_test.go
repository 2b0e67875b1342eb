package bulk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/testio"
)

// checkStream reads stream in batches, however it is interrupted at a byte.
func checkStream[T uint8 | int16 | uint32 | int64](t *testing.T, stream []byte, order binary.ByteOrder, at, batch int) {
	t.Helper()
	want := make([]T, len(stream)/sizeOf[T]())
	whole, _ := binary.Decode(stream, order, want)
	if n, err := Decode(slices.Clone(want), stream, order); n != whole || err != nil || !bytes.Equal(Append(nil, want, order), stream[:whole]) {
		t.Fatalf("%v: %x does not come back: %v", order, stream, err)
	}

	for name, src := range testio.Interrupted(stream, at) {
		var got []T
		var err error
		r, dst, timeouts := NewReader[T](src, order), make([]T, batch), 0
		for err == nil {
			var n int
			n, err = r.Read(dst)
			got = append(got, dst[:n]...)
			if errors.Is(err, os.ErrDeadlineExceeded) {
				timeouts, err = timeouts+1, nil
			}
			clear(dst)
		}
		e, cut := errors.AsType[*taut.Error](err)
		endsWell := err == io.EOF
		if whole < len(stream) {
			endsWell = cut && e.Offset == int64(whole) && errors.Is(err, taut.ErrInsufficientData)
		}
		if !slices.Equal(got, want) || timeouts != src.Timeouts || !endsWell {
			t.Fatalf("%v, %s at %d of %x: got %x, %d timeouts, %v", order, name, at, stream, got, timeouts, err)
		}
	}
}

func checkEveryWidth(t *testing.T, stream []byte, order binary.ByteOrder, at, batch int) {
	t.Helper()
	checkStream[uint8](t, stream, order, at, batch)
	checkStream[int16](t, stream, order, at, batch)
	checkStream[uint32](t, stream, order, at, batch)
	checkStream[int64](t, stream, order, at, batch)
}

func TestReaderLosesNothingAtAnyByte(t *testing.T) {
	for _, order := range orders[:2] {
		for size := range 19 {
			for at := range size + 1 {
				checkEveryWidth(t, noise(size), order, at, 1)
				checkEveryWidth(t, noise(size), order, at, 5)
			}
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(noise(301), uint8(1), uint8(200), uint16(13))
	f.Fuzz(func(t *testing.T, stream []byte, order, batch uint8, at uint16) {
		checkEveryWidth(t, stream, orders[int(order)%len(orders)], min(int(at), len(stream)), int(batch)+1)
	})
}

func TestReaderTakesOnlyWhatItIsAskedFor(t *testing.T) {
	src := bytes.NewReader(noise(20))
	r := NewReader[uint32](src, binary.BigEndian)
	if n, err := r.Read(nil); n != 0 || err != nil {
		t.Errorf("into nothing: %d, %v", n, err)
	}
	if n, err := r.Read(make([]uint32, 3)); n != 3 || err != nil || src.Len() != 8 {
		t.Errorf("got %d, %v, and left %d bytes", n, err, src.Len())
	}
}

func TestAStreamThatGivesNothingDoesNotHang(t *testing.T) {
	if _, err := NewReader[int16](testio.Stalled{}, binary.BigEndian).Read(make([]int16, 1)); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("got %v", err)
	}
}

func TestChunksGiveTheWholeNumbersThenTheError(t *testing.T) {
	for extra, want := range []error{nil, taut.ErrInsufficientData} {
		stream := noise(100_000 + extra)
		var got []byte
		var last error
		for chunk, err := range NewReader[uint32](bytes.NewReader(stream), binary.BigEndian).Chunks() {
			got, last = Append(got, chunk, binary.BigEndian), err
		}
		if !bytes.Equal(got, stream[:100_000]) || !errors.Is(last, want) {
			t.Errorf("got %d bytes and %v, want %v", len(got), last, want)
		}
	}
}

func TestWriterReportsAFailureAtAnyByte(t *testing.T) {
	numbers := make([]uint32, chunkBytes/4+5)
	copy(bytesOf(numbers), noise(4*len(numbers)))
	for _, order := range orders {
		stream, _ := binary.Append(nil, order, numbers)
		var all bytes.Buffer
		if n, err := NewWriter[uint32](&all, order).Write(numbers); n != len(numbers) || err != nil || !bytes.Equal(all.Bytes(), stream) {
			t.Fatalf("%v: wrote %d numbers, %v", order, n, err)
		}
		for at := range len(stream) {
			if at > 9 && at < chunkBytes-9 {
				continue
			}
			for want, dst := range testio.Failing(at) {
				w := NewWriter[uint32](dst, order)
				n, err := w.Write(numbers)
				_, again := w.Write(numbers)
				if n != at/4 || !errors.Is(err, want) || !errors.Is(again, want) || !bytes.Equal(dst.Taken, stream[:at]) {
					t.Fatalf("%v, %v at %d: got %d, %v, then %v", order, want, at, n, err, again)
				}
			}
		}
	}
}
