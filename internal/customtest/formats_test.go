package customtest

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"reflect"
	"testing"
	"testing/iotest"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

type config interface {
	Marshal(any) ([]byte, error)
	Unmarshal([]byte, any) error
}

type decoder interface {
	Decode(any) error
	BeginMap() (int, error)
}

type format struct {
	name     string
	with     func(...taut.Option) config
	decoder  func(io.Reader, ...taut.Option) decoder
	smallMap byte // the head of a map with no pairs, to which the count is added
}

func newFormat[D decoder, C interface {
	config
	NewDecoder(io.Reader) D
}](name string, with func(...taut.Option) C, smallMap byte,
) format {
	return format{
		name: name, smallMap: smallMap,
		with:    func(opts ...taut.Option) config { return with(opts...) },
		decoder: func(r io.Reader, opts ...taut.Option) decoder { return with(opts...).NewDecoder(r) },
	}
}

var formats = []format{
	newFormat("msgpack", msgpack.With, 0x80),
	newFormat("cbor", cbor.With, 0xa0),
	newFormat("binc", binc.With, 0x74),
	newFormat("simple", simple.With, 0xf0),
	newFormat("json", json.With, 0),
}

// An object is keys and values in turn. Unlike a map it has an order, and may repeat a key.
type (
	object []any
	list   []any
)

// A run is one format under some options, within one test.
type run struct {
	*testing.T
	format
	opts []taut.Option
}

func each(t *testing.T, test func(run), opts ...taut.Option) {
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) { test(run{t, f, opts}) })
	}
}

func eachBinary(t *testing.T, test func(run), opts ...taut.Option) {
	for _, f := range formats[:4] {
		t.Run(f.name, func(t *testing.T) { test(run{t, f, opts}) })
	}
}

func (r run) plus(opts ...taut.Option) run {
	r.opts = append(r.opts[:len(r.opts):len(r.opts)], opts...)
	return r
}

func (f format) isJSON() bool { return f.name == "json" }

// document appends v with no options, and the objects and lists in it by hand.
func (f format) document(b []byte, v any) []byte {
	var parts []any
	brackets := "[]"
	switch v := v.(type) {
	case object:
		if parts, brackets = v, "{}"; f.name == "simple" && len(v) > 0 {
			b = append(b, f.smallMap+1, byte(len(v)/2))
		} else if !f.isJSON() {
			b = append(b, f.smallMap+byte(len(v)/2))
		}
	case list:
		if parts = v; !f.isJSON() {
			nils := f.document(nil, make([]any, len(v)))
			b = append(b, nils[:len(nils)-len(v)]...)
		}
	default:
		leaf, err := f.with().Marshal(v)
		if err != nil {
			panic(err)
		}
		return append(b, leaf...)
	}

	if f.isJSON() {
		b = append(b, brackets[0])
	}
	for i, part := range parts {
		_, isInt := part.(int)
		switch isKey := brackets == "{}" && i%2 == 0; {
		case !f.isJSON():
			b = f.document(b, part)
			continue
		case i > 0 && (isKey || brackets == "[]"):
			b = append(b, ',')
		case i > 0:
			b = append(b, ':')
		}
		if isInt && brackets == "{}" && i%2 == 0 {
			b = append(f.document(append(b, '"'), part), '"')
		} else {
			b = f.document(b, part)
		}
	}
	if f.isJSON() {
		b = append(b, brackets[1])
	}
	return b
}

func (f format) show(b []byte) string {
	if f.isJSON() {
		return string(b)
	}
	return hex.EncodeToString(b)
}

// decode reads a T from bytes and from a stream, which must agree.
func decode[T any](r run, src []byte) (v T, err error) {
	r.Helper()
	err = r.with(r.opts...).Unmarshal(src, &v)
	var streamed T
	streamErr := r.decoder(iotest.OneByteReader(bytes.NewReader(src)), r.opts...).Decode(&streamed)
	if !reflect.DeepEqual(err, streamErr) || !reflect.DeepEqual(v, streamed) {
		r.Errorf("%s gives %+v, %v from bytes, but %+v, %v from a stream", r.show(src), v, err, streamed, streamErr)
	}
	return v, err
}

func writes[T any](r run, v T, doc any) {
	r.Helper()
	got, err := r.with(r.opts...).Marshal(&v)
	if want := r.document(nil, doc); err != nil || !bytes.Equal(got, want) {
		r.Errorf("%+v is written as %s, %v; want %s", v, r.show(got), err, r.show(want))
	}
}

func reads[T any](r run, doc any, want T) {
	r.Helper()
	src := r.document(nil, doc)
	if got, err := decode[T](r, src); err != nil || !reflect.DeepEqual(got, want) {
		r.Errorf("%s reads as %#v, %v; want %#v", r.show(src), got, err, want)
	}
}

// codes checks both ways, and that the careful options read it too.
func codes[T any](r run, v T, doc any) {
	r.Helper()
	for _, r := range []run{r, r.plus(taut.Strict()), r.plus(taut.Exact())} {
		writes(r, v, doc)
		reads(r, doc, v)
	}
}

func refusesToRead[T any](r run, doc any, sentinel error, path string) {
	r.Helper()
	src := r.document(nil, doc)
	_, err := decode[T](r, src)
	r.failed(r.show(src), err, sentinel, path)
}

func refusesToWrite[T any](r run, v T, sentinel error, path string) {
	r.Helper()
	_, err := r.with(r.opts...).Marshal(&v)
	r.failed("writing", err, sentinel, path)
}

func (r run) failed(what string, err, sentinel error, path string) {
	r.Helper()
	if e, ok := errors.AsType[*taut.Error](err); !ok || !errors.Is(err, sentinel) || e.Path != path {
		r.Errorf("%s: got %v; want %q at %q", what, err, sentinel, path)
	}
}

func unhex(text string) []byte {
	b, err := hex.DecodeString(text)
	if err != nil {
		panic(err)
	}
	return b
}
