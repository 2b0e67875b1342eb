package binarygen_test

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/taut/taut/internal/gen/gentest"
	"github.com/taut/taut/internal/gen/gentest/specimen"
	"github.com/taut/taut/internal/schema/model/modeltest"
)

// checkForeign gives each type every form, alone and in a container.
const checkForeign = `package scratch

import (
	"slices"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/gen/gentest/agree"
	"github.com/taut/taut/msgpack"
)

func check[T any](t *testing.T, i int) {
	forms := []any{12, -1.5, "12", "2001:db8::1:2:30", "\x0a\x00\x00\x01", []byte{}, time.Unix(1, 5)}
	for _, number := range []uint64{0, 1, 4, 5, 24, 25, 29, 30, 34, 69, 100, 1004, 4711} {
		for _, content := range []any{7, 1.001, "2024-03-09", "2016-12-31T23:59:60Z", []int{-2, 300}, []byte{1, 2, 3, 4}} {
			forms = append(forms, cbor.Tag{Number: number, Content: content})
		}
	}
	reflecting := taut.MaxMemory(1 << 30) // which generated code does not support
	cborCodec, _ := cbor.For[T](reflecting)
	msgpackCodec, _ := msgpack.For[T](reflecting)
	asCBOR, asMsgpack := agree.New[T](cborCodec, "CBOR"), agree.New[T](msgpackCodec, "Msgpack")
	asMsgpack.SameEncoding = func(a, b []byte) bool { // a cbor.Tag is a map here, in any order
		return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	for _, form := range forms {
		for _, v := range []any{form, []any{form}, map[int]any{404: form}, map[int]any{-7: form}} {
			src, _ := cbor.Marshal(v)
			asCBOR.Decode(t, src, nil)
			src, _ = msgpack.Marshal(v)
			asMsgpack.Decode(t, src, nil)
		}
	}
}
`

func TestWhatOthersWriteIsReadAsByTheEngine(t *testing.T) {
	var types []reflect.Type
	for _, leaf := range modeltest.TypesOf(0, 0.0, "", []byte{}, json.Number(""), time.Time{}, big.Int{}, netip.Addr{}, specimen.Word{}) {
		types = append(types, reflect.SliceOf(leaf), reflect.MapOf(reflect.TypeFor[specimen.Name](), leaf))
	}
	types = append(types, reflect.TypeFor[struct {
		A json.Number `codec:"404"`
		B int         `codec:"-7"`
		C int         `codec:"-7,keyasint"`
	}](), reflect.TypeFor[struct {
		_ struct{} `codec:",toarray"`
		A int      `codec:"404"`
	}]())
	gentest.Differential(t, types, checkForeign, "cbor", "msgpack")
}
