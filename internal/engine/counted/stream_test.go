package counted_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/lab/workload"
)

var errStall = errors.New("stalled")

// stalling gives one byte a call, and fails once before each.
type stalling struct {
	data    []byte
	stalled bool
}

func (s *stalling) Read(p []byte) (int, error) {
	if len(s.data) == 0 {
		return 0, io.EOF
	}
	if s.stalled = !s.stalled; s.stalled {
		return 0, errStall
	}
	p[0], s.data = s.data[0], s.data[1:]
	return 1, nil
}

func TestStreamSurvivesAnyReader(t *testing.T) {
	values := []any{int64(1), []any{}, map[string]any{"a": []any{"x", nil, 0.1}}, strings.Repeat("long", 3000), when, nil}
	eachFormat(t, func(t *testing.T, f format) {
		var stream bytes.Buffer
		for enc, i := f.encoder(&stream), 0; i < len(values); i++ {
			wantError(t, enc.Encode([]any{1, func() {}}), taut.ErrUnsupportedType, "[1]")
			if err := enc.Encode(values[i]); err != nil {
				t.Fatal(err)
			}
		}
		for name, r := range map[string]io.Reader{
			"whole":         bytes.NewReader(stream.Bytes()),
			"data with EOF": iotest.DataErrReader(bytes.NewReader(stream.Bytes())),
			"stalling":      &stalling{data: stream.Bytes()},
		} {
			var got []any
			for dec := f.decoder(r, taut.Borrow()); ; {
				var v any
				if err := dec.Decode(&v); err == nil {
					got = append(got, v)
				} else if err == io.EOF {
					break
				} else if err != errStall {
					t.Fatalf("%s: %v", name, err)
				}
			}
			if !reflect.DeepEqual(got, values) {
				t.Errorf("%s: got %.20v", name, got)
			}
		}
	})
}

type unreadable struct{ t *testing.T }

func (u unreadable) Read([]byte) (int, error) {
	u.t.Error("read past a complete value, which would block on an idle pipe")
	return 0, io.EOF
}

func TestDecoderReadsNoMoreThanItNeeds(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		f.decoder(unreadable{t})
		dec := f.decoder(io.MultiReader(bytes.NewReader(append(f.bytes(t, Base{1}), "rest"...)), unreadable{t}))
		err := dec.Decode(new(Base))
		if rest, _ := io.ReadAll(dec.Buffered()); err != nil || string(rest) != "rest" {
			t.Errorf("got %q, %v", rest, err)
		}
	})
}

func TestDecoderCarriesOnOnlyAfterAWellFormedValue(t *testing.T) {
	dec := msgpackFormat.decoder(bytes.NewReader(unhex("01 9201a178 9102 93c10000 03")))
	var n int
	var ns []int
	if dec.Decode(&n) != nil || wantError(t, dec.Decode(&ns), taut.ErrMismatch, "[1]") != 3 || dec.Decode(&ns) != nil || ns[0] != 2 {
		t.Errorf("got %d, %v", n, ns)
	}
	for range 2 {
		if offset := wantError(t, dec.Decode(&ns), taut.ErrSyntax, ""); offset != 8 {
			t.Errorf("got the offset %d", offset)
		}
	}
}

func TestSymbolsLastForTheStream(t *testing.T) {
	dec := bincFormat.decoder(bytes.NewReader(unhex("66 90 b401026162  b001")))
	wantError(t, dec.Decode(new([]bool)), taut.ErrMismatch, "[0]")
	var text string
	if err := dec.Decode(&text); err != nil || text != "ab" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestMaxBytes(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		b := f.bytes(t, strings.Repeat("x", 10000))
		if err := f.decoder(bytes.NewReader(b), taut.MaxBytes(len(b))).Decode(new(string)); err != nil {
			t.Error(err)
		}
		for _, limit := range []int{10, len(b) - 1} {
			wantError(t, f.decoder(bytes.NewReader(b), taut.MaxBytes(limit)).Decode(new(string)), taut.ErrLimit, "")
		}
	})
}

type shortWriter struct{ calls int }

func (w *shortWriter) Write(p []byte) (int, error) { w.calls++; return len(p) - 1, nil }

func TestEncoderStopsAfterAShortWrite(t *testing.T) {
	var w shortWriter
	enc := cborFormat.encoder(&w)
	if first, second := enc.Encode("abc"), enc.Encode(1); first != io.ErrShortWrite || second != first || w.calls != 1 {
		t.Errorf("got %v, then %v, in %d writes", first, second, w.calls)
	}
}

func TestEveryTruncationIsInsufficientData(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		v := workload.NewDynamic(1, 0)
		b := f.bytes(t, v)
		for n := 1; n < len(b); n++ {
			for _, err := range []error{
				f.Unmarshal(b[:n:n], zeroOf(v)), f.Unmarshal(b[:n:n], new(any)), f.Unmarshal(b[:n:n], new(struct{})),
				f.decoder(bytes.NewReader(b[:n])).Decode(zeroOf(v)),
			} {
				if !errors.Is(err, taut.ErrInsufficientData) || f.Valid(b[:n]) {
					t.Fatalf("%d of %d bytes: %v", n, len(b), err)
				}
			}
		}
	})
}
