package counted_test

import (
	"encoding/hex"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

// config is the surface that the four packages share.
type config interface {
	Marshal(any) ([]byte, error)
	Append([]byte, any) ([]byte, error)
	Unmarshal([]byte, any) error
	Valid([]byte) bool
}

type (
	encoder interface{ Encode(any) error }
	decoder interface {
		Decode(any) error
		Buffered() io.Reader
	}
)

type format struct {
	config
	name    string
	with    func(...taut.Option) config
	encoder func(io.Writer) encoder
	decoder func(io.Reader, ...taut.Option) decoder
	raw     reflect.Type
}

func newFormat[R any, E encoder, D decoder, C interface {
	config
	NewEncoder(io.Writer) E
	NewDecoder(io.Reader) D
}](name string, with func(...taut.Option) C,
) format {
	return format{
		config: with(), name: name, raw: reflect.TypeFor[R](),
		with:    func(opts ...taut.Option) config { return with(opts...) },
		encoder: func(w io.Writer) encoder { return with().NewEncoder(w) },
		decoder: func(r io.Reader, opts ...taut.Option) decoder { return with(opts...).NewDecoder(r) },
	}
}

var (
	msgpackFormat = newFormat[msgpack.RawMessage]("msgpack", msgpack.With)
	cborFormat    = newFormat[cbor.RawMessage]("cbor", cbor.With)
	bincFormat    = newFormat[binc.RawMessage]("binc", binc.With)
	simpleFormat  = newFormat[simple.RawMessage]("simple", simple.With)
	formats       = []format{msgpackFormat, cborFormat, bincFormat, simpleFormat}
)

func eachFormat(t *testing.T, test func(*testing.T, format)) {
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) { test(t, f) })
	}
}

func (f format) bytes(t testing.TB, v any) []byte {
	t.Helper()
	b, err := f.with(taut.Deterministic()).Marshal(v)
	if err != nil {
		t.Fatalf("Marshal(%T): %v", v, err)
	}
	return b
}

func unhex(text string) []byte {
	b, err := hex.DecodeString(strings.NewReplacer(" ", "", "-", "").Replace(text))
	if err != nil {
		panic(err)
	}
	return b
}

// zeroOf returns a pointer to a zero value of the type of v; for nil, to an any.
func zeroOf(v any) any {
	if v == nil {
		return new(any)
	}
	return reflect.New(reflect.TypeOf(v)).Interface()
}

func deref(p any) any { return reflect.ValueOf(p).Elem().Interface() }

// wantError returns the offset of err.
func wantError(t testing.TB, err, sentinel error, path string) int64 {
	t.Helper()
	e, ok := errors.AsType[*taut.Error](err)
	if !ok || !errors.Is(err, sentinel) || e.Path != path {
		t.Errorf("got the error %v, want %q at %q", err, sentinel, path)
		return 0
	}
	return e.Offset
}
