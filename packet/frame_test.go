package packet_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/internal/testio"
	"github.com/taut/taut/packet"
)

// framings holds the golden prefix of a frame of 200 bytes.
var framings = []struct {
	packet.Framing
	prefix string
}{
	{packet.Framing{}, "c801"},
	{packet.Framing{Prefix: 1}, "c8"},
	{packet.Framing{Prefix: 1, BigEndian: true, IncludesPrefix: true}, "c9"},
	{packet.Framing{Prefix: 2}, "c800"},
	{packet.Framing{Prefix: 2, BigEndian: true, IncludesPrefix: true}, "00ca"},
	{packet.Framing{Prefix: 4, IncludesPrefix: true}, "cc000000"},
	{packet.Framing{Prefix: 4, BigEndian: true}, "000000c8"},
}

func framesOf(sizes ...int) (frames [][]byte) {
	noise := rand.NewChaCha8([32]byte{})
	for _, size := range sizes {
		frame := make([]byte, size)
		_, _ = noise.Read(frame)
		frames = append(frames, frame)
	}
	return frames
}

// streamOf returns the stream of frames, and where each starts and the last ends.
func streamOf(t *testing.T, f packet.Framing, frames [][]byte) (stream []byte, starts []int) {
	t.Helper()
	var out bytes.Buffer
	w := packet.NewFrameWriter(&out, f)
	for _, frame := range frames {
		starts = append(starts, out.Len())
		if err := errors.Join(w.WriteFrame(frame), w.Flush()); err != nil {
			t.Fatal(err)
		}
	}
	return out.Bytes(), append(starts, out.Len())
}

// drain reads up to the first error that is not a timeout, and counts those.
func drain(r *packet.FrameReader) (frames [][]byte, timeouts int, err error) {
	for {
		switch frame, err := r.Next(); {
		case errors.Is(err, os.ErrDeadlineExceeded):
			timeouts++
		case err != nil:
			return frames, timeouts, err
		default:
			frames = append(frames, bytes.Clone(frame))
		}
	}
}

func equalFrames(a, b [][]byte) bool { return slices.EqualFunc(a, b, bytes.Equal) }

func TestGoldenPrefixes(t *testing.T) {
	frames := framesOf(200)
	for _, f := range framings {
		want := append(unhex(f.prefix), frames[0]...)
		var w writer
		l := w.ReserveLength(f.Framing)
		w.WriteBytes(frames[0])
		w.FillLength(l)
		filled, _ := w.Finish()
		if stream, _ := streamOf(t, f.Framing, frames); !bytes.Equal(stream, want) || !bytes.Equal(filled, want) {
			t.Errorf("%+v: WriteFrame gives %.6x and FillLength %.6x", f, stream, filled)
		}
	}
}

func TestFramesSurviveAnInterruptionAtEveryByte(t *testing.T) {
	want := framesOf(5, 0, 200, 1, 250, 130, 0)
	if testing.Short() {
		want = framesOf(5, 0, 130, 1)
	}
	for _, f := range framings {
		stream, _ := streamOf(t, f.Framing, want)
		for at := range len(stream) + 1 {
			for name, src := range testio.Interrupted(stream, at) {
				got, timeouts, err := drain(packet.NewFrameReader(src, f.Framing))
				if err != io.EOF || !equalFrames(got, want) || timeouts != src.Timeouts {
					t.Fatalf("%+v, %s at %d: %d frames, %d timeouts, %v", f, name, at, len(got), timeouts, err)
				}
			}
		}
	}
}

func TestAStreamCutAtEveryByteGivesItsWholeFrames(t *testing.T) {
	want := framesOf(5, 0, 200, 1)
	for _, f := range framings {
		stream, starts := streamOf(t, f.Framing, want)
		for size := range len(stream) + 1 {
			got, _, err := drain(packet.NewFrameReader(iotest.DataErrReader(bytes.NewReader(stream[:size])), f.Framing))
			whole, between := slices.BinarySearch(starts, size)
			if !between {
				whole--
				wantError(t, err, taut.ErrInsufficientData, starts[whole])
			}
			if !equalFrames(got, want[:whole]) || between != errors.Is(err, io.EOF) {
				t.Fatalf("%+v, %d bytes: %d frames, %v", f, size, len(got), err)
			}
		}
	}
}

func TestFramesOfEverySizeShareAStream(t *testing.T) {
	want := framesOf(3, 511, 512, 513, 65535, 65536, 65537, 9, 3<<20, 2<<20, 0, 200_000, 1, 1<<20, 7)
	var stream bytes.Buffer
	w := packet.NewFrameWriter(&stream, packet.Framing{})
	for _, frame := range want {
		if err := w.WriteFrame(frame); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	for _, src := range []io.Reader{bytes.NewReader(stream.Bytes()), iotest.HalfReader(&stream)} {
		if got, _, err := drain(packet.NewFrameReader(src, packet.Framing{})); err != io.EOF || !equalFrames(got, want) {
			t.Errorf("%d frames, %v", len(got), err)
		}
	}
}

func TestADeadlineExpiresInsideAFrame(t *testing.T) {
	near, far := net.Pipe()
	defer near.Close()
	r := packet.NewFrameReader(near, packet.Framing{Prefix: 2})
	go func() {
		_, _ = far.Write(unhex("05000102"))
		_ = near.SetReadDeadline(time.Now())
	}()
	if _, err := r.Next(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
	_ = near.SetReadDeadline(time.Time{})
	go func() { _, _ = far.Write(unhex("006869")) }()
	if frame, err := r.Next(); err != nil || !bytes.Equal(frame, unhex("0102006869")) {
		t.Errorf("got %x, %v", frame, err)
	}
}

func TestAStreamThatGivesNothingDoesNotHang(t *testing.T) {
	if _, err := packet.NewFrameReader(testio.Stalled{}, packet.Framing{}).Next(); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("got %v", err)
	}
}

func TestABadLengthFailsForGood(t *testing.T) {
	for name, c := range map[string]struct {
		framing packet.Framing
		stream  string // an empty frame, then the bad one
		offset  int
		want    error
	}{
		"past Max":             {packet.Framing{Prefix: 1, Max: 2}, "0003616263", 1, taut.ErrLimit},
		"past the default":     {packet.Framing{Prefix: 4}, "0000000001000001", 4, taut.ErrLimit},
		"past any int":         {packet.Framing{Max: math.MaxInt}, "00ffffffffffffffff7f", 1, taut.ErrLimit},
		"less than itself":     {packet.Framing{Prefix: 2, IncludesPrefix: true}, "02000100", 2, taut.ErrSyntax},
		"endless varint":       {packet.Framing{}, "00" + strings.Repeat("80", 10), 1, taut.ErrFieldOverflow},
		"varint counts itself": {packet.Framing{IncludesPrefix: true}, "", -1, taut.ErrUnsupportedType},
		"prefix of 3":          {packet.Framing{Prefix: 3}, "", -1, taut.ErrUnsupportedType},
	} {
		t.Run(name, func(t *testing.T) {
			r := packet.NewFrameReader(bytes.NewReader(unhex(c.stream)), c.framing)
			for range 2 {
				_, _, err := drain(r)
				wantError(t, err, c.want, c.offset)
			}
		})
	}
}

func TestARefusedFrameLeavesTheWriterUsable(t *testing.T) {
	var out bytes.Buffer
	w := packet.NewFrameWriter(&out, packet.Framing{Prefix: 1, Max: 2})
	wantError(t, w.WriteFrame(make([]byte, 256)), taut.ErrFieldOverflow, -1)
	wantError(t, w.WriteFrame(make([]byte, 3)), taut.ErrLimit, -1)
	if err := errors.Join(w.WriteFrame([]byte("hi")), w.Flush()); err != nil || out.String() != "\x02hi" {
		t.Errorf("got %q, %v", out.String(), err)
	}
	wantError(t, packet.NewFrameWriter(&out, packet.Framing{Prefix: -1}).WriteFrame(nil), taut.ErrUnsupportedType, -1)
}

func TestAFailedWriteIsReportedAndEndsTheStream(t *testing.T) {
	frames := framesOf(5, 40, 70_000, 3)
	stream, _ := streamOf(t, packet.Framing{}, frames)
	for at := range len(stream) {
		if at > 60 && at < len(stream)-10 {
			continue
		}
		for want, dst := range testio.Failing(at) {
			w := packet.NewFrameWriter(dst, packet.Framing{})
			for _, frame := range frames {
				_ = w.WriteFrame(frame)
			}
			if err := w.Flush(); !errors.Is(err, want) || !errors.Is(w.WriteFrame(nil), want) || !bytes.Equal(dst.Taken, stream[:at]) {
				t.Fatalf("%v at %d: got %v, and %d bytes", want, at, err, len(dst.Taken))
			}
		}
	}
}

func liveHeap() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

func TestMemoryFollowsWhatHasArrived(t *testing.T) {
	for _, arrived := range []int{2, 10_000, 1 << 20} {
		stream := append(unhex("7ffffff0"), make([]byte, arrived)...)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := packet.NewFrameReader(bytes.NewReader(stream), packet.Framing{Prefix: 4, BigEndian: true, Max: math.MaxInt}).Next()
		runtime.ReadMemStats(&after)
		wantError(t, err, taut.ErrInsufficientData, 0)
		if used := after.TotalAlloc - before.TotalAlloc; used > uint64(4*arrived+16<<10) {
			t.Errorf("%d bytes allocated for %d", used, arrived)
		}
	}
}

func TestAHugeFrameLeavesNoHugeBuffer(t *testing.T) {
	stream, _ := streamOf(t, packet.Framing{}, framesOf(8<<20))
	before := liveHeap()
	r, w := packet.NewFrameReader(bytes.NewReader(stream), packet.Framing{}), packet.NewFrameWriter(io.Discard, packet.Framing{})
	if frame, err := r.Next(); err != nil || w.WriteFrame(frame) != nil {
		t.Fatal(err)
	}
	if _, err := r.Next(); err != io.EOF {
		t.Fatal(err)
	}
	if kept := liveHeap() - before; kept > 1<<20 {
		t.Errorf("%d bytes are kept", kept)
	}
	runtime.KeepAlive([]any{r, w, stream})
}

func TestSteadyFramingDoesNotAllocate(t *testing.T) {
	testenv.CountsAllocations(t)
	var stream bytes.Buffer
	w, r := packet.NewFrameWriter(&stream, packet.Framing{}), packet.NewFrameReader(&stream, packet.Framing{})
	frame := make([]byte, 700)
	allocs := testing.AllocsPerRun(100, func() {
		_, _ = w.WriteFrame(frame), w.Flush()
		if _, err := r.Next(); err != nil {
			t.Error(err)
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

// FuzzFrameReader checks that how a stream arrives changes nothing, and that the
// frames under a fixed prefix are written back as they came.
func FuzzFrameReader(f *testing.F) {
	f.Add(unhex("05000102006869"), uint8(3), uint16(4))
	f.Add(append(unhex("8008"), make([]byte, 1030)...), uint8(0), uint16(600))
	f.Fuzz(func(t *testing.T, stream []byte, pick uint8, at uint16) {
		framing := framings[int(pick)%len(framings)].Framing
		want, _, wantErr := drain(packet.NewFrameReader(bytes.NewReader(stream), framing))
		for name, src := range testio.Interrupted(stream, min(int(at), len(stream))) {
			got, _, err := drain(packet.NewFrameReader(src, framing))
			if !equalFrames(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("%s: %d frames and %v, want %d and %v", name, len(got), err, len(want), wantErr)
			}
		}
		again, _ := streamOf(t, framing, want)
		if framing.Prefix != 0 && (!bytes.HasPrefix(stream, again) || (wantErr == io.EOF) != (len(again) == len(stream))) {
			t.Fatalf("read %x with %v, and wrote %x", stream, wantErr, again)
		}
	})
}
