package streamtest

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

type encoder interface {
	Encode(any) error
	BeginArray(int) error
	BeginMap(int) error
	End() error
}

type decoder interface {
	Decode(any) error
	BeginArray() (int, error)
	BeginMap() (int, error)
	Skip() error
	End() error
	Buffered() io.Reader
}

// A format is one package under some options.
type format struct {
	name       string
	with       func(...taut.Option) format
	marshal    func(any) ([]byte, error)
	unmarshal  func([]byte, any) error
	valid      func([]byte) bool
	get        func([]byte, ...any) ([]byte, error)
	newEncoder func(io.Writer) encoder
	newDecoder func(io.Reader) decoder
}

func newFormat[R ~[]byte, E encoder, D decoder, C interface {
	Marshal(any) ([]byte, error)
	Unmarshal([]byte, any) error
	Valid([]byte) bool
	Get([]byte, ...any) (R, error)
	NewEncoder(io.Writer) E
	NewDecoder(io.Reader) D
}](name string, with func(...taut.Option) C, opts ...taut.Option,
) format {
	c := with(opts...)
	return format{
		name: name, marshal: c.Marshal, unmarshal: c.Unmarshal, valid: c.Valid,
		with:       func(opts ...taut.Option) format { return newFormat[R](name, with, opts...) },
		get:        func(src []byte, path ...any) ([]byte, error) { return c.Get(src, path...) },
		newEncoder: func(w io.Writer) encoder { return c.NewEncoder(w) },
		newDecoder: func(r io.Reader) decoder { return c.NewDecoder(r) },
	}
}

var (
	jsonFormat    = newFormat[json.RawMessage]("json", json.With)
	msgpackFormat = newFormat[msgpack.RawMessage]("msgpack", msgpack.With)
	cborFormat    = newFormat[cbor.RawMessage]("cbor", cbor.With)
	bincFormat    = newFormat[binc.RawMessage]("binc", binc.With)
	simpleFormat  = newFormat[simple.RawMessage]("simple", simple.With)
	formats       = []format{jsonFormat, msgpackFormat, cborFormat, bincFormat, simpleFormat}
)

func eachFormat(t *testing.T, test func(*testing.T, format)) {
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) { test(t, f) })
	}
}

// stream returns the values one after another, with sorted keys.
func (f format) stream(t testing.TB, values ...any) []byte {
	t.Helper()
	var out bytes.Buffer
	e := f.with(taut.Deterministic()).newEncoder(&out)
	for _, v := range values {
		must(t, e.Encode(v))
	}
	return out.Bytes()
}

func (f format) decoderOf(src []byte) decoder { return f.newDecoder(bytes.NewReader(src)) }

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err, sentinel error) {
	t.Helper()
	if _, ok := errors.AsType[*taut.Error](err); !ok || !errors.Is(err, sentinel) {
		t.Fatalf("got the error %v, want %q", err, sentinel)
	}
}

// wantNext decodes one value.
func wantNext[T comparable](t testing.TB, d decoder, want T) {
	t.Helper()
	var got T
	if err := d.Decode(&got); err != nil || got != want {
		t.Fatalf("got %v, %v; want %v", got, err, want)
	}
}

func unhex(text string) []byte {
	b, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return b
}

var errTimeout = os.ErrDeadlineExceeded

// A halting reader gives a piece at a time, and fails once before each.
type halting struct {
	data   []byte
	piece  int
	err    error
	failed bool
}

func (h *halting) Read(p []byte) (int, error) {
	if len(h.data) == 0 {
		return 0, io.EOF
	}
	if h.failed = !h.failed; h.failed {
		return 0, h.err
	}
	n := copy(p[:min(h.piece, len(p))], h.data)
	h.data = h.data[n:]
	return n, nil
}

// retry repeats a call for as long as the reader times out.
func retry(call func() error) error {
	for {
		if err := call(); err != errTimeout {
			return err
		}
	}
}

// allocated returns the bytes that run allocates.
func allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// live returns the bytes that are reachable.
func live() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
