// Package codecgen enters the generator of ugorji/go/codec, which later
// versions dropped.
//
//lab:library ugorji
//lab:variant codecgen
//lab:require github.com/ugorji/go/codec@v1.2.12
//lab:generate github.com/ugorji/go/codec/codecgen -d 1 -nx -o generated.go $FILE
//lab:entries msgpack codecgen, cbor codecgen, json codecgen, binc codecgen, simple codecgen
package codecgen

import (
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/peers/ugorji/handles"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, entries...) }

// Codegen does the same in the suite of generators.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, entries...) }

var entries = handles.Copying(" codecgen")
