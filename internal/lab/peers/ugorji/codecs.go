// Package ugorji enters ugorji/go/codec, in its five formats.
package ugorji

import (
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/peers/ugorji/handles"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() { codecs.Untyped(entries...) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, entries...) }

var entries = append(handles.Copying(""), handles.Borrowing()...)
