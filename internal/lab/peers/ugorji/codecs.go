// Package ugorji enters ugorji/go/codec, in its five formats.
//
//lab:entries msgpack, cbor, json, binc, simple
//lab:entries msgpack zerocopy, cbor zerocopy, json zerocopy, binc zerocopy, simple zerocopy
package ugorji

import (
	_ "github.com/ugorji/go/codec" // the lab records the versions of what this file imports

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/peers/ugorji/handles"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() { codecs.Untyped(entries...) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, entries...) }

// Messages does the same in the suite of that name, for MessagePack and CBOR.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, entries[:2]...) }

var entries = append(handles.Copying(""), handles.Borrowing()...)
