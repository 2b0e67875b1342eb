// Package sereal enters Sereal, with no compression.
package sereal

import (
	"github.com/Sereal/Sereal/Go/sereal"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() { codecs.Untyped(codec) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

var codec = codecs.Codec{
	Format:    codecs.Sereal,
	Marshal:   sereal.NewEncoderV3().Marshal,
	Unmarshal: sereal.NewDecoder().Unmarshal,
}
