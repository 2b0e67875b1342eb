// Package mongo enters the BSON of MongoDB's driver.
//
//lab:library mongo-driver/bson
package mongo

import (
	"io"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
	"go.mongodb.org/mongo-driver/v2/bson"
)

func init() { codecs.Untyped(untyped()) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, typed) }

var typed = codecs.Codec{
	Format:    codecs.BSON,
	Reference: true,
	Marshal:   bson.Marshal,
	Append: codecs.Appending(func(w io.Writer) func(any) error {
		return bson.NewEncoder(bson.NewDocumentWriter(w)).Encode
	}),
	Unmarshal: bson.Unmarshal,
}

// untyped asks for maps, where the default is a list of pairs.
func untyped() codecs.Codec {
	c := typed
	c.Unmarshal = codecs.Reading(func(r io.Reader, v any) error {
		dec := bson.NewDecoder(bson.NewDocumentReader(r))
		dec.DefaultDocumentMap()
		return dec.Decode(v)
	})
	return c
}
