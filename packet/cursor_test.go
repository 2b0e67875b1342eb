package packet_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/packet"
)

type (
	writer = packet.Writer
	reader = packet.Reader
)

// A field is one value, its bytes, and the methods that go between them.
type field struct {
	wire  []byte
	value any
	write func(*writer)
	read  func(*reader) any
}

func fieldOf[T any](wire string, v T, write func(*writer, T), read func(*reader) T) field {
	return field{unhex(wire), v, func(w *writer) { write(w, v) }, func(r *reader) any { return read(r) }}
}

func unhex(s string) []byte {
	b, err := hex.DecodeString(s)
	if err != nil {
		panic(err)
	}
	return b
}

// golden holds the bytes of every method, which no release may change.
var golden = []field{
	fieldOf("01", true, (*writer).WriteBool, (*reader).ReadBool),
	fieldOf("00", false, (*writer).WriteBool, (*reader).ReadBool),
	fieldOf("fe", 254, (*writer).WriteUint8, (*reader).ReadUint8),
	fieldOf("80", -128, (*writer).WriteInt8, (*reader).ReadInt8),
	fieldOf("02f1", 0xf102, (*writer).WriteUint16, (*reader).ReadUint16),
	fieldOf("f102", 0xf102, (*writer).WriteUint16BE, (*reader).ReadUint16BE),
	fieldOf("feff", -2, (*writer).WriteInt16, (*reader).ReadInt16),
	fieldOf("fffe", -2, (*writer).WriteInt16BE, (*reader).ReadInt16BE),
	fieldOf("040302f1", 0xf1020304, (*writer).WriteUint32, (*reader).ReadUint32),
	fieldOf("f1020304", 0xf1020304, (*writer).WriteUint32BE, (*reader).ReadUint32BE),
	fieldOf("fbffffff", -5, (*writer).WriteInt32, (*reader).ReadInt32),
	fieldOf("fffffffb", -5, (*writer).WriteInt32BE, (*reader).ReadInt32BE),
	fieldOf("08070605040302f1", 0xf102030405060708, (*writer).WriteUint64, (*reader).ReadUint64),
	fieldOf("f102030405060708", 0xf102030405060708, (*writer).WriteUint64BE, (*reader).ReadUint64BE),
	fieldOf("0000000000000080", math.MinInt64, (*writer).WriteInt64, (*reader).ReadInt64),
	fieldOf("8000000000000000", math.MinInt64, (*writer).WriteInt64BE, (*reader).ReadInt64BE),
	fieldOf("db0f4940", math.Pi, (*writer).WriteFloat32, (*reader).ReadFloat32),
	fieldOf("40490fdb", math.Pi, (*writer).WriteFloat32BE, (*reader).ReadFloat32BE),
	fieldOf("182d4454fb210940", math.Pi, (*writer).WriteFloat64, (*reader).ReadFloat64),
	fieldOf("400921fb54442d18", math.Pi, (*writer).WriteFloat64BE, (*reader).ReadFloat64BE),
	fieldOf("ac02", 300, (*writer).WriteUvarint, (*reader).ReadUvarint),
	fieldOf("ffffffffffffffffff01", math.MaxUint64, (*writer).WriteUvarint, (*reader).ReadUvarint),
	fieldOf("8101", -65, (*writer).WriteVarint, (*reader).ReadVarint),
	fieldOf("ffffffffffffffffff01", math.MinInt64, (*writer).WriteVarint, (*reader).ReadVarint),
	fieldOf("0000", "", (*writer).WriteString, (*reader).ReadString),
	fieldOf("02006869", "hi", (*writer).WriteString, (*reader).ReadString),
	fieldOf("6100620000", "a\x00b",
		func(w *writer, s string) { w.WritePaddedString(s, 5) },
		func(r *reader) string { return r.ReadPaddedString(5) }),
	fieldOf("070809", []byte{7, 8, 9}, (*writer).WriteBytes, func(r *reader) []byte { return r.ReadBytes(3) }),
}

func goldenPacket() (wire []byte) {
	for _, f := range golden {
		wire = append(wire, f.wire...)
	}
	return wire
}

// wantError checks the kind and the offset of a *taut.Error.
func wantError(t *testing.T, err, kind error, offset int) {
	t.Helper()
	if e, ok := errors.AsType[*taut.Error](err); !ok || !errors.Is(err, kind) || e.Offset != int64(offset) {
		t.Fatalf("got error %v, want %q at %d", err, kind, offset)
	}
}

func TestWriterAppendsTheGoldenBytes(t *testing.T) {
	w := packet.NewWriter([]byte("kept"))
	for _, f := range golden {
		f.write(w)
	}
	got, err := w.Finish()
	if want := append([]byte("kept"), goldenPacket()...); err != nil || !bytes.Equal(got, want) || w.Position() != len(want)-4 {
		t.Errorf("position %d, error %v\n got %x\nwant %x", w.Position(), err, got, want)
	}
}

func TestEveryTruncationGivesWholeFieldsThenZeros(t *testing.T) {
	wire := goldenPacket()
	for size := range len(wire) + 1 {
		r, end, whole := packet.NewReader(wire[:size]), 0, 0
		for i, f := range golden {
			want := reflect.Zero(reflect.TypeOf(f.value)).Interface()
			if end += len(f.wire); end <= size {
				want, whole = f.value, end
			}
			if got := f.read(r); !reflect.DeepEqual(got, want) || r.Position() != whole {
				t.Fatalf("%d bytes, field %d: got %v at %d, want %v at %d", size, i, got, r.Position(), want, whole)
			}
		}
		if r.Remaining() != 0 || len(r.Rest()) != 0 {
			t.Fatalf("%d bytes: some remain", size)
		}
		if size < len(wire) {
			wantError(t, r.Err(), taut.ErrInsufficientData, whole)
			wantError(t, r.Finish(), taut.ErrInsufficientData, whole)
		} else if err := r.Finish(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReaderKeepsItsFirstFailure(t *testing.T) {
	for name, c := range map[string]struct {
		wire string
		read func(*reader)
		want error
	}{
		"declared 5, has 2": {"05006869", func(r *reader) { r.ReadString() }, taut.ErrInsufficientData},
		"huge length":       {"00", func(r *reader) { r.ReadBytes(math.MaxInt) }, taut.ErrInsufficientData},
		"negative length":   {"00", func(r *reader) { r.ReadBytes(-1) }, taut.ErrFieldOverflow},
		"negative skip":     {"00", func(r *reader) { r.Skip(math.MinInt) }, taut.ErrFieldOverflow},
		"varint of 65 bits": {"ffffffffffffffffff02", func(r *reader) { r.ReadUvarint() }, taut.ErrFieldOverflow},
		"endless varint":    {"80808080808080808080", func(r *reader) { r.ReadVarint() }, taut.ErrFieldOverflow},
		"bytes left over":   {"00", nil, taut.ErrTrailingData},
	} {
		t.Run(name, func(t *testing.T) {
			r := packet.NewReader(unhex("aa" + c.wire))
			r.Skip(1)
			if c.read != nil {
				c.read(r)
				if v := r.ReadUint8() | uint8(r.ReadUvarint()); v != 0 {
					t.Errorf("read %d after the failure", v)
				}
			}
			wantError(t, r.Finish(), c.want, 1)

			r.Reset([]byte{7})
			if v := r.ReadUint8(); v != 7 || r.Finish() != nil {
				t.Errorf("after Reset: got %d, %v", v, r.Finish())
			}
		})
	}
}

func TestWriterKeepsItsFirstFailure(t *testing.T) {
	long := strings.Repeat("x", 65536)
	sized := func(f packet.Framing, n int) func(*writer) {
		return func(w *writer) {
			l := w.ReserveLength(f)
			w.WriteBytes(make([]byte, n))
			w.FillLength(l)
		}
	}
	for name, c := range map[string]struct {
		write func(*writer)
		want  error
	}{
		"long string":        {func(w *writer) { w.WriteString(long); w.WritePaddedString("\x00", 2) }, taut.ErrFieldOverflow},
		"long padded string": {func(w *writer) { w.WritePaddedString("abc", 2) }, taut.ErrFieldOverflow},
		"negative padding":   {func(w *writer) { w.WritePaddedString("", -1) }, taut.ErrFieldOverflow},
		"zero at the end":    {func(w *writer) { w.WritePaddedString("a\x00", 4); w.WriteString(long) }, taut.ErrMismatch},
		"length overflows":   {sized(packet.Framing{Prefix: 1, IncludesPrefix: true}, 255), taut.ErrFieldOverflow},
		"length past Max":    {sized(packet.Framing{Max: 3}, 4), taut.ErrLimit},
		"bad framing":        {sized(packet.Framing{Prefix: 8}, 0), taut.ErrUnsupportedType},
		"never filled":       {func(w *writer) { w.ReserveLength(packet.Framing{}) }, taut.ErrMismatch},
		"never reserved":     {func(w *writer) { w.FillLength(packet.Length{}) }, taut.ErrMismatch},
		"filled twice": {func(w *writer) {
			l := w.ReserveLength(packet.Framing{})
			w.FillLength(l)
			w.FillLength(l)
		}, taut.ErrMismatch},
		"filled twice, around another": {func(w *writer) {
			l := w.ReserveLength(packet.Framing{})
			w.FillLength(l)
			w.ReserveLength(packet.Framing{})
			w.FillLength(l)
		}, taut.ErrMismatch},
		"outer filled first": {func(w *writer) {
			outer, inner := w.ReserveLength(packet.Framing{}), w.ReserveLength(packet.Framing{})
			w.FillLength(outer)
			w.FillLength(inner)
		}, taut.ErrMismatch},
	} {
		t.Run(name, func(t *testing.T) {
			w := packet.NewWriter([]byte("kept"))
			w.WriteUint8(1)
			c.write(w)
			sized(packet.Framing{}, 1)(w)
			out, err := w.Finish()
			wantError(t, err, c.want, -1)
			if string(out) != "kept" {
				t.Errorf("the buffer is %q", out)
			}

			w.Start('!')
			if out, err := w.Finish(); string(out) != "kept!" || err != nil {
				t.Errorf("after Start: got %q, %v", out, err)
			}
		})
	}
}

func TestLongestStringComesBack(t *testing.T) {
	var w writer
	want := strings.Repeat("x", 65535)
	w.WriteString(want)
	out, err := w.Finish()
	if got := packet.NewReader(out).ReadString(); got != want || err != nil {
		t.Errorf("got %d bytes, error %v", len(got), err)
	}
}

func TestLengthsNest(t *testing.T) {
	var w writer
	outer := w.ReserveLength(packet.Framing{Prefix: 2, BigEndian: true, IncludesPrefix: true})
	inner := w.ReserveLength(packet.Framing{})
	w.WriteBytes(bytes.Repeat([]byte{0xab}, 300))
	w.FillLength(inner)
	w.WriteUint8(0xcd)
	w.FillLength(outer)
	got, err := w.Finish()
	if want := unhex("0131ac02" + strings.Repeat("ab", 300) + "cd"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x, %v", got, err)
	}
}

func TestOnlyNextAndRestShareThePacket(t *testing.T) {
	wire := []byte("\x01\x00abcde")
	r := packet.NewReader(wire)
	s, padded, copied, next, rest := r.ReadString(), r.ReadPaddedString(1), r.ReadBytes(1), r.Next(1), r.Rest()
	clear(wire)
	if got := s + padded + string(copied) + string(next) + string(rest); got != "abc\x00\x00" || cap(next) != 1 {
		t.Errorf("got %q, and a capacity of %d", got, cap(next))
	}
}

func TestCursorsStayOnTheStack(t *testing.T) {
	testenv.CountsAllocations(t)
	buf := make([]byte, 0, 64)
	allocs := testing.AllocsPerRun(10, func() {
		w := packet.NewWriter(buf)
		l := w.ReserveLength(packet.Framing{Prefix: 2})
		w.WriteInt32(-5)
		w.WriteVarint(-300)
		w.WriteString("hi")
		w.WritePaddedString("", 4)
		w.FillLength(l)
		out, err := w.Finish()

		r := packet.NewReader(out)
		r.Skip(2)
		if r.ReadInt32() != -5 || r.ReadVarint() != -300 || len(r.Next(int(r.ReadUint16()))) != 2 ||
			r.ReadPaddedString(4) != "" || r.Finish() != nil || err != nil {
			t.Error("the packet did not come back")
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

// FuzzReader reads the fields that steps pick, each in its packet and alone.
func FuzzReader(f *testing.F) {
	all := make([]byte, len(golden))
	for i := range all {
		all[i] = byte(i)
	}
	f.Add(all, goldenPacket())
	f.Fuzz(func(t *testing.T, steps, wire []byte) {
		r := packet.NewReader(wire)
		for _, step := range steps {
			field, at, failed := golden[int(step)%len(golden)], r.Position(), r.Err() != nil
			got := field.read(r)
			if r.Err() != nil {
				if e, ok := errors.AsType[*taut.Error](r.Err()); !ok || e.Offset != int64(at) || r.Position() != at || !reflect.ValueOf(got).IsZero() {
					t.Fatalf("a failure at %d gave %v, position %d, error %v", at, got, r.Position(), r.Err())
				}
				continue
			}
			if failed || r.Position() <= at || r.Position()+r.Remaining() != len(wire) {
				t.Fatalf("went from %d to %d, with %d of %d bytes left", at, r.Position(), r.Remaining(), len(wire))
			}
			alone := packet.NewReader(wire[at:r.Position()])
			if again := field.read(alone); fmt.Sprint(again) != fmt.Sprint(got) || alone.Finish() != nil {
				t.Fatalf("read %v in the packet, and %v alone: %v", got, again, alone.Finish())
			}
		}
	})
}
