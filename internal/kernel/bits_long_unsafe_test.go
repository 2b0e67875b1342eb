package kernel

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/taut/taut/internal/testenv"
)

func BenchmarkCollectionDuring256MiB(b *testing.B) {
	p := Compile(Layout{Type: reflect.TypeFor[[2]uint32](), Fields: []Field{{Size: 4, Width: 23}, {Offset: 4, Size: 4, Width: 9}}})
	values := make([][2]uint32, 32<<20)
	wire, vs := make([]byte, len(values)*p.Size()), unsafe.Pointer(&values[0])
	b.Run("Unpack", func(b *testing.B) { testenv.TimeCollections(b, func() { p.UnpackSlice(vs, &wire[0], len(values)) }) })
	b.Run("Pack", func(b *testing.B) { testenv.TimeCollections(b, func() { p.PackSlice(&wire[0], vs, len(values)) }) })
}
