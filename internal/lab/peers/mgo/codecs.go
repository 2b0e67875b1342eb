// Package mgo enters the BSON of mgo.
//
//lab:library mgo/bson
package mgo

import (
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
	"gopkg.in/mgo.v2/bson"
)

func init() { codecs.Untyped(untyped) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, typed) }

var typed = codecs.Codec{Format: codecs.BSON, Marshal: bson.Marshal, Unmarshal: bson.Unmarshal}

// A document is a map, and mgo will not find that out for itself.
var untyped = codecs.Codec{
	Format:  codecs.BSON,
	Marshal: func(v any) ([]byte, error) { return bson.Marshal(*v.(*any)) },
	Unmarshal: func(src []byte, v any) error {
		document := map[string]any{}
		*v.(*any) = document
		return bson.Unmarshal(src, document)
	},
}
