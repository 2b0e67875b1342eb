// Package codecs is the lab's suites messages, codecs and codegen: whole Go
// values, to bytes and back. An adapter describes its library as a [Codec] and
// hands it to [Typed] for each subject; this package makes the values, checks what comes
// back, and adds every timed case and probe. The built-in types and a user's
// take that one path.
package codecs

import (
	"bytes"
	"errors"
	"io"
	"reflect"

	"github.com/taut/taut/internal/lab/harness"
)

// The formats that the probes know the bytes of. A Codec may name any other.
const (
	MessagePack = "msgpack"
	CBOR        = "cbor"
	JSON        = "json"
	Binc        = "binc"
	Simple      = "simple"
	BSON        = "bson"
	Gob         = "gob"
	GobStream   = "gob stream"
	XDR         = "xdr"
	Sereal      = "sereal"
	Protobuf    = "protobuf"
	Bitpack     = "bitpack"
)

// A Codec is one entry of a library. Its functions are given a pointer to the
// subject, and are called from one goroutine.
type Codec struct {
	Variant string // tells a library's entries apart
	Format  string
	Note    string

	// Either may be nil. With no Append, the entry has no row for a reused buffer.
	Marshal func(v any) ([]byte, error)
	Append  func(dst []byte, v any) ([]byte, error)

	Unmarshal func(src []byte, v any) error
	Valid     func(src []byte) bool // optional

	// These two are optional, and are timed in the suite messages. Strict refuses
	// unknown keys, repeated keys and invalid UTF-8. Stream reads one value with a
	// decoder that it makes for the purpose.
	Strict func(src []byte, v any) error
	Stream func(r io.Reader, v any) error

	// Forms are the compact forms of package harness that the entry takes part in.
	// Each is ranked as a format of its own.
	Forms []string

	// Reference marks the entry whose bytes all the decoders of its format are
	// timed on: the one whose bytes the most of them can read.
	Reference bool

	// DecodeOnly marks a second setting of a decoder, such as one that borrows.
	// Its encoder is that of another entry, and is not timed again.
	DecodeOnly bool

	Proxy Proxy // optional
}

// A Proxy stands between the subject and a library that takes only types of its
// own. The Codec is then given those, and converting is not timed.
type Proxy interface {
	New() any
	From(subject any) (any, error)
	To(subject, from any)
}

// Typed enters a library's codecs for one subject of the suite codecs.
func Typed[T any](s harness.Subject, entries ...Codec) { mainSuite.add(newTarget[T](), s, entries) }

// Messages enters a library's codecs for one subject of the suite messages.
func Messages[T any](s harness.Subject, entries ...Codec) {
	messagesSuite.add(newTarget[T](), s, entries)
}

// Generated enters a library's codecs for one subject of the suite codegen.
func Generated[T any](s harness.Subject, entries ...Codec) {
	codegenSuite.add(newTarget[T](), s, entries)
}

// Untyped enters codecs that can take a *any, for the workloads that have no
// struct. Call it from init.
func Untyped(entries ...Codec) {
	mainSuite.add(newTarget[any](), harness.Subject{Name: untyped, Original: reflect.TypeFor[any]()}, entries)
}

// A target is the type that a codec is given: the subject or a copy of it.
type target struct {
	reflect.Type
	clear func(v any) // quicker than reflection, as it runs in the timed loop
}

func newTarget[T any]() target {
	return target{reflect.TypeFor[T](), func(v any) {
		var zero T
		*v.(*T) = zero
	}}
}

// Appending makes a Codec's Append of an encoder that wants an io.Writer. The
// encoder is made once, and writes straight into the caller's buffer.
func Appending(newEncoder func(w io.Writer) (encode func(v any) error)) func([]byte, any) ([]byte, error) {
	var (
		buf    bytes.Buffer
		encode func(any) error
	)
	return func(dst []byte, v any) ([]byte, error) {
		if encode == nil {
			encode = newEncoder(&buf)
		}
		buf = *bytes.NewBuffer(dst)
		if err := encode(v); err != nil {
			encode = nil // most encoders keep an error for good
			return dst, err
		}
		return buf.Bytes(), nil
	}
}

// Reading makes a Codec's Unmarshal of a decoder that wants an io.Reader.
func Reading(decode func(r io.Reader, v any) error) func([]byte, any) error {
	var r bytes.Reader
	return func(src []byte, v any) error {
		r.Reset(src)
		return decode(&r, v)
	}
}

// Whole is for a decoder that reports how much of src it used: it refuses bytes
// left over, as an Unmarshal does.
func Whole(src []byte, used int, err error) error {
	if err == nil && used != len(src) {
		return errTrailing
	}
	return err
}

var errTrailing = errors.New("bytes follow the value")
