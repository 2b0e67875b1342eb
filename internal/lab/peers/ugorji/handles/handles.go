// Package handles sets up ugorji/go/codec, in the same way with and without generated code.
package handles

import (
	"reflect"

	"github.com/ugorji/go/codec"

	"github.com/taut/taut/internal/lab/suite/codecs"
)

var formats = []string{codecs.MessagePack, codecs.CBOR, codecs.JSON, codecs.Binc, codecs.Simple}

// Copying returns an entry for each format, named for it and the suffix.
func Copying(suffix string) (entries []codecs.Codec) {
	for _, format := range formats {
		c := newCodec(format, false)
		c.Variant = format + suffix
		c.Reference = suffix == "" && (format == codecs.Binc || format == codecs.Simple)
		entries = append(entries, c)
	}
	return entries
}

// Borrowing returns decoders whose strings point into the input.
func Borrowing() (entries []codecs.Codec) {
	for _, format := range formats {
		c := newCodec(format, true)
		c.Variant, c.DecodeOnly = format+" zerocopy", true
		entries = append(entries, c)
	}
	return entries
}

func newHandle(format string, zeroCopy bool) codec.Handle {
	options := codec.DecodeOptions{ZeroCopy: zeroCopy, MapType: reflect.TypeFor[map[string]any]()}
	switch format {
	case codecs.MessagePack:
		h := &codec.MsgpackHandle{WriteExt: true} // today's specification, with strings and times
		h.DecodeOptions = options
		return h
	case codecs.CBOR:
		h := &codec.CborHandle{TimeRFC3339: true} // a float would lose nanoseconds
		h.DecodeOptions = options
		return h
	case codecs.JSON:
		h := &codec.JsonHandle{PreferFloat: true}    // numbers in an interface, as encoding/json has them
		h.DecodeOptions, h.Canonical = options, true // sorts keys, as encoding/json does
		return h
	case codecs.Binc:
		h := new(codec.BincHandle)
		h.DecodeOptions = options
		return h
	}
	h := new(codec.SimpleHandle)
	h.DecodeOptions = options
	return h
}

// newCodec reuses one encoder and one decoder, as the library advises.
func newCodec(format string, zeroCopy bool) codecs.Codec {
	var out []byte
	h := newHandle(format, zeroCopy)
	enc, dec := codec.NewEncoderBytes(&out, h), codec.NewDecoderBytes([]byte{}, h)
	return codecs.Codec{
		Format: format,
		Append: func(dst []byte, v any) ([]byte, error) {
			out = dst // the lab's buffers are empty; the encoder would overwrite one that is not
			enc.ResetBytes(&out)
			err := enc.Encode(v)
			return out, err
		},
		Unmarshal: func(src []byte, v any) error {
			dec.ResetBytes(src)
			return dec.Decode(v)
		},
	}
}
