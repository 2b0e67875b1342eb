package bulk

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/testenv"
)

// lowWordFirst is big-endian with the halves of a 32-bit number exchanged.
type lowWordFirst struct{ binary.ByteOrder }

func (lowWordFirst) String() string { return "lowWordFirst" }

func (o lowWordFirst) Uint32(b []byte) uint32 { return bits.RotateLeft32(o.ByteOrder.Uint32(b), 16) }

func (o lowWordFirst) PutUint32(b []byte, v uint32) {
	o.ByteOrder.PutUint32(b, bits.RotateLeft32(v, 16))
}

// rotated is an order that is not its own inverse.
type rotated struct{ binary.ByteOrder }

func (rotated) String() string { return "rotated" }

func (o rotated) Uint64(b []byte) uint64 { return bits.RotateLeft64(o.ByteOrder.Uint64(b), 8) }

func (o rotated) PutUint64(b []byte, v uint64) { o.ByteOrder.PutUint64(b, bits.RotateLeft64(v, -8)) }

var orders = []binary.ByteOrder{
	binary.LittleEndian, binary.BigEndian, binary.NativeEndian,
	lowWordFirst{binary.BigEndian}, rotated{binary.LittleEndian},
}

func noise(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(b)
	return b
}

func foreignOrder() binary.ByteOrder {
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

func TestAgreesWithEncodingBinary(t *testing.T) {
	type sample int16
	for _, check := range []func(*testing.T){
		agrees[int8], agrees[int16], agrees[int32], agrees[int64],
		agrees[uint8], agrees[uint16], agrees[uint32], agrees[uint64],
		agrees[float32], agrees[float64], agrees[sample],
	} {
		check(t)
	}
}

func agrees[T Number](t *testing.T) {
	for _, order := range orders {
		for _, count := range []int{0, 1, 2, 3, 7, 16, 33, 1001} {
			size := count * sizeOf[T]()
			input := noise(size + 2)[1:] // unaligned, and with a byte to spare
			got, want := make([]T, count), make([]T, count)
			if _, err := binary.Decode(input[:size], order, want); err != nil {
				t.Fatal(err)
			}
			if n, err := Decode(got, input, order); n != size || err != nil || !bytes.Equal(bytesOf(got), bytesOf(want)) {
				t.Fatalf("Decode of %d %T, %v: used %d bytes, error %v, or wrong values", count, T(0), order, n, err)
			}
			if out := Append([]byte{9}, got, order); out[0] != 9 || !bytes.Equal(out[1:], input[:size]) {
				t.Fatalf("Append of %d %T, %v:\n got %x\nwant 09%x", count, T(0), order, out, input[:size])
			}
		}
	}
}

func TestGoldenBytes(t *testing.T) {
	for want, got := range map[string][]byte{
		"0201feff":         Append(nil, []int16{0x102, -2}, binary.LittleEndian),
		"0102fffe":         Append(nil, []int16{0x102, -2}, binary.BigEndian),
		"3fc00000":         Append(nil, []float32{1.5}, binary.BigEndian),
		"000000000000f8bf": Append(nil, []float64{-1.5}, binary.LittleEndian),
		"03040102":         Append(nil, []uint32{0x01020304}, lowWordFirst{binary.BigEndian}),
	} {
		if hex.EncodeToString(got) != want {
			t.Errorf("got %x, want %s", got, want)
		}
	}
}

func TestShortInputNamesTheNumberAndLeavesDstAlone(t *testing.T) {
	dst := []uint32{7, 7, 7}
	n, err := Decode(dst, noise(10), binary.BigEndian)
	e, ok := errors.AsType[*taut.Error](err)
	if n != 0 || !ok || !errors.Is(err, taut.ErrInsufficientData) || e.Path != "[2]" || e.Offset != 8 {
		t.Errorf("got %d, %v", n, err)
	}
	if !slices.Equal(dst, []uint32{7, 7, 7}) {
		t.Errorf("dst became %v", dst)
	}
}

func TestDecodeWithinOneBuffer(t *testing.T) {
	for _, order := range orders {
		for start := range 17 {
			numbers, want := make([]uint32, 104), make([]uint32, 100)
			input := bytesOf(numbers)[start:]
			copy(input, noise(400))
			_, _ = binary.Decode(input, order, want)
			if _, err := Decode(numbers[2:102], input, order); err != nil || !slices.Equal(numbers[2:102], want) {
				t.Errorf("%v from byte %d: wrong values, or error %v", order, start, err)
			}
		}
	}
}

func TestViewSharesMemoryOrRefuses(t *testing.T) {
	numbers := []uint32{1, 2, 3}
	memory := bytesOf(numbers)
	view, ok := View[uint32](memory[:8], binary.NativeEndian)
	if !ok || len(view) != 2 || cap(view) != 2 || &view[0] != &numbers[0] {
		t.Errorf("got %v with capacity %d, %v", view, cap(view), ok)
	}
	if _, ok := View[uint32](nil, binary.NativeEndian); !ok {
		t.Error("refused an empty slice")
	}
	if _, ok := View[int8](memory[1:], foreignOrder()); !ok {
		t.Error("refused bytes, which have no order")
	}
	for name, c := range map[string]struct {
		src   []byte
		order binary.ByteOrder
	}{
		"foreign order": {memory, foreignOrder()},
		"unaligned":     {memory[1:9], binary.NativeEndian},
		"half a number": {memory[:6], binary.NativeEndian},
	} {
		if view, ok := View[uint32](c.src, c.order); ok || view != nil {
			t.Errorf("%s: got %v, %v", name, view, ok)
		}
	}
}

func TestNothingAllocates(t *testing.T) {
	testenv.CountsAllocations(t)
	for _, order := range orders {
		allocs := testing.AllocsPerRun(10, func() {
			var numbers [16]uint32
			var buf [64]byte
			_, _ = Decode(numbers[:], Append(buf[:0], numbers[:], order), order)
			View[uint32](buf[:], order)
		})
		if allocs != 0 {
			t.Errorf("%v: %v allocations", order, allocs)
		}
	}
}

func BenchmarkUint32(b *testing.B) {
	numbers, buf := make([]uint32, 8192), noise(4*8192)
	run := func(name string, op func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(buf)))
			for b.Loop() {
				op()
			}
		})
	}
	run("copy", func() { copy(bytesOf(numbers), buf) })
	for _, order := range orders[:2] {
		run("Append/"+order.String(), func() { Append(buf[:0], numbers, order) })
		run("Decode/"+order.String(), func() { _, _ = Decode(numbers, buf, order) })
	}
}
