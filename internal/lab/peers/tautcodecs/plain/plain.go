// Package plain describes taut's formats as most programs call them: through
// Marshal and Unmarshal, which use a type's generated code if it has any.
package plain

import (
	"io"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
)

// MessagePack returns that format's entry.
func MessagePack(variant string) codecs.Codec {
	return codecs.Codec{
		Variant: variant, Format: codecs.MessagePack, Forms: []string{harness.ToArray},
		Marshal: msgpack.Marshal, Append: msgpack.Append, Unmarshal: msgpack.Unmarshal,
		Strict: msgpack.With(taut.Strict()).Unmarshal,
	}
}

// CBOR returns that format's entry.
func CBOR(variant string) codecs.Codec {
	return codecs.Codec{
		Variant: variant, Format: codecs.CBOR, Forms: []string{harness.ToArray, harness.KeyAsInt},
		Marshal: cbor.Marshal, Append: cbor.Append, Unmarshal: cbor.Unmarshal,
		Strict: cbor.With(taut.Strict()).Unmarshal,
	}
}

// JSON returns that format's entry.
func JSON(variant string) codecs.Codec {
	return codecs.Codec{
		Variant: variant, Format: codecs.JSON,
		Marshal: json.Marshal, Append: json.Append, Unmarshal: json.Unmarshal,
		Strict: json.With(taut.Strict()).Unmarshal,
		Stream: func(r io.Reader, v any) error { return json.NewDecoder(r).Decode(v) },
	}
}
