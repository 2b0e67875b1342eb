package tautcodecs

import (
	"reflect"
	"testing"

	"github.com/taut/taut/internal/lab/harness"
)

type packet struct {
	Alive  bool    `bits:"1"`
	Weapon uint8   `bits:"4"`
	X      int16   `bits:"12"`
	Aim    float32 `bits:"15,range=-1:1"`
	Name   string  `bits:"prefix=8"`
}

func TestEveryFormatTakesATypeWithBitsTags(t *testing.T) {
	Codecs[packet](harness.Subject{Name: "packet", User: true, Original: reflect.TypeFor[packet]()})
	harness.Verify(t, "codecs")
}
