package streamtest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/testenv"
)

// spoil overwrites what a Decoder has buffered, but for the last few bytes and the
// first. A Decoder that looked at those bytes again would find them malformed.
func spoil(t *testing.T, d decoder, with byte) {
	_, err := d.Buffered().(io.WriterTo).WriteTo(writerFunc(func(b []byte) {
		for i := 1; i < len(b)-40; i++ {
			b[i] = with
		}
	}))
	must(t, err)
}

type writerFunc func([]byte)

func (w writerFunc) Write(b []byte) (int, error) { w(b); return len(b), nil }

// slowValues are shapes in which a Decoder could lose its place.
func slowValues(n int) map[string]any {
	var deep any
	for range min(n, 9000) {
		deep = []any{deep}
	}
	return map[string]any{"wide": make([]int, n), "text": []string{strings.Repeat("é\n", n)}, "deep": deep}
}

func TestDecoderLooksAtEachByteOnceWhileItWaits(t *testing.T) {
	never := map[string]byte{"json": 0, "msgpack": 0xc1, "cbor": 0x1c, "binc": 0xd0, "simple": 0}
	eachFormat(t, func(t *testing.T, f format) {
		for name, v := range slowValues(1000) {
			for _, stop := range []error{errTimeout, io.EOF} {
				if stop == io.EOF && f.name == "json" {
					continue // for which the end is final
				}
				src := f.stream(t, v)
				r := &halting{data: src, piece: 7, err: stop, failed: true}
				for d := f.newDecoder(r); len(r.data) > 10; {
					if err := d.Decode(new(any)); err != errTimeout && !errors.Is(err, taut.ErrInsufficientData) {
						t.Fatalf("%s, with %d bytes left: %v", name, len(r.data), err)
					}
					if name != "text" || f.name == "json" { // a binary string's head is read until its data is there
						spoil(t, d, never[f.name])
					}
				}
			}
		}
	})
}

func TestInterruptedDecoderTakesLinearMemory(t *testing.T) {
	testenv.CountsAllocations(t)
	eachFormat(t, func(t *testing.T, f format) {
		for _, n := range []int{900, 9000} {
			for name, v := range slowValues(n) {
				src := f.stream(t, v)
				d := f.newDecoder(&halting{data: src, piece: 64, err: errTimeout})
				got := allocated(func() { must(t, retry(func() error { return d.Decode(new(any)) })) })
				if got > uint64(256*len(src)) {
					t.Errorf("%s: allocated %d bytes for %d", name, got, len(src))
				}
			}
		}
	})
}

// BenchmarkInterrupted should show the same speed at both sizes.
func BenchmarkInterrupted(b *testing.B) {
	for _, f := range formats {
		for _, shape := range []string{"wide", "text"} {
			for _, n := range []int{1e5, 1e6} {
				src := f.stream(b, slowValues(n)[shape])
				b.Run(fmt.Sprint(f.name, "/", shape, "/", n), func(b *testing.B) {
					b.SetBytes(int64(len(src)))
					b.ReportAllocs()
					for b.Loop() {
						d, v := f.newDecoder(&halting{data: src, piece: 64, err: errTimeout}), new(any)
						must(b, retry(func() error { return d.Decode(v) }))
					}
				})
			}
		}
	}
}

// A volatile value panics, or fails with io.EOF, if its text says so.
type volatile string

func (v *volatile) UnmarshalText(text []byte) error {
	switch *v = volatile(text); *v {
	case "panic":
		panic("the hook")
	case "eof":
		return io.EOF
	}
	return nil
}

func (v volatile) MarshalText() ([]byte, error) { return []byte(v), v.UnmarshalText([]byte(v)) }

func wantPanic(t *testing.T, call func() error) {
	t.Helper()
	defer func() {
		if got := recover(); got != "the hook" {
			t.Fatalf("recovered %v", got)
		}
	}()
	t.Log(call())
}

func TestDecoderGivesTheNextValueAfterAPanic(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		d := f.decoderOf(f.stream(t, []string{"a", "panic", "b"}, []string{"panic", "second"}, "last"))
		wantPanic(t, func() error { return d.Decode(new([]volatile)) })
		_, err := d.BeginArray()
		must(t, err)
		wantPanic(t, func() error { return d.Decode(new(volatile)) })
		wantNext(t, d, "second")
		must(t, d.End())
		wantNext(t, d, "last")
	})

	// The symbol is defined after the point at which the hook panics.
	d := bincFormat.decoderOf(append(append(unhex("66 49"), "panic"...), unhex("b401026162 b001")...))
	wantPanic(t, func() error { return d.Decode(new([]volatile)) })
	wantNext(t, d, "ab")
}

func TestEncoderWritesNothingOfAValueThatPanics(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		var out bytes.Buffer
		e := f.newEncoder(&out)
		fail := func() error { return e.Encode(map[string][]volatile{"k": {"a", "panic"}}) }
		wantPanic(t, fail)
		must(t, e.BeginArray(2), e.Encode(1))
		wantPanic(t, fail)
		must(t, e.Encode(map[string]int{"k": 2}), e.End())
		if want := f.stream(t, []any{1, map[string]int{"k": 2}}); !bytes.Equal(out.Bytes(), want) {
			t.Errorf("wrote %q, want %q", &out, want)
		}
	})
}

func TestEOFFromAHookIsNotTheEnd(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		d := f.decoderOf(f.stream(t, "eof", "next"))
		err := d.Decode(new(volatile))
		if wantError(t, err, taut.ErrMismatch); errors.Is(err, io.EOF) {
			t.Error("the error matches io.EOF")
		}
		wantNext(t, d, "next")
	})
}

// A scribbler spoils the bytes that it is given, and fails.
type scribbler struct{}

func (*scribbler) UnmarshalText(b []byte) error {
	for i := range b {
		b[i] = 0xc1
	}
	return taut.ErrMismatch
}

func (s *scribbler) UnmarshalMsgpack(b []byte) error { return s.UnmarshalText(b) }
func (s *scribbler) UnmarshalCBOR(b []byte) error    { return s.UnmarshalText(b) }
func (s *scribbler) UnmarshalJSON(b []byte) error    { return s.UnmarshalText(b) }
func (*scribbler) MarshalText() ([]byte, error)      { return nil, nil }

func TestDecoderOutlivesAHookThatChangesItsInput(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		d := f.decoderOf(f.stream(t, "first", "second"))
		if d.Decode(new(scribbler)) == nil {
			t.Error("the hook's error was lost")
		}
		wantNext(t, d, "second")
	})
}

type ping struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

func TestNewDecoderIsCheap(t *testing.T) {
	testenv.CountsAllocations(t)
	eachFormat(t, func(t *testing.T, f format) {
		src, v, r := f.stream(t, ping{7, "Ada"}), new(ping), new(bytes.Reader)
		run := func() {
			for range 100 {
				r.Reset(src)
				if err := f.newDecoder(r).Decode(v); err != nil {
					t.Fatal(err)
				}
			}
		}
		if run(); allocated(run) >= 100<<10 {
			t.Errorf("allocated %d bytes for each message", allocated(run)/100)
		}
	})
}

func BenchmarkNewDecoder(b *testing.B) {
	for _, f := range formats {
		src, v, r := f.stream(b, ping{7, "Ada"}), new(ping), new(bytes.Reader)
		b.Run(f.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r.Reset(src)
				if err := f.newDecoder(r).Decode(v); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestDecoderLetsGoOfALargeBuffer(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		d := f.decoderOf(f.stream(t, strings.Repeat("x", 9<<20), 1))
		before := live()
		must(t, d.Decode(new(string)))
		if held := live() - before; held > 1<<20 {
			t.Errorf("the Decoder holds %d bytes", held)
		}
		wantNext(t, d, 1)
	})
}
