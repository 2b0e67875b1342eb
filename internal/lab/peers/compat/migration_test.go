package compat

import (
	"bytes"
	"fmt"
	"math/big"
	"net"
	"reflect"
	"testing"
	"time"

	fxamacker "github.com/fxamacker/cbor/v2"
	"github.com/tinylib/msgp/msgp"
	"github.com/ugorji/go/codec"
	vmihailenco "github.com/vmihailenco/msgpack/v5"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/msgpack"
)

// Each check here is a claim of docs/migrating.md.

type (
	Base    struct{ X int }
	derived struct {
		Base
		Y int
	}
	tagged struct {
		N int `json:"n"`
	}
)

var when = time.Unix(1700000000, 5).UTC()

func must(b []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return b
}

func check(t *testing.T, claim string, got, want any) {
	t.Helper()
	if b, ok := got.([]byte); ok {
		got = fmt.Sprintf("%x", b)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %#v, want %#v", claim, got, want)
	}
}

func read[T any](unmarshal func([]byte, any) error, src []byte) any {
	var v T
	if unmarshal(src, &v) != nil {
		return "error"
	}
	return v
}

func TestVmihailenco(t *testing.T) {
	check(t, "it ignores json tags", must(vmihailenco.Marshal(tagged{1})), "81a14e01")
	check(t, "taut reads them", must(msgpack.Marshal(tagged{1})), "81a16e01")
	check(t, "unless told otherwise", must(msgpack.With(taut.Tags("msgpack")).Marshal(tagged{1})), "81a14e01")
	check(t, "it writes a sized integer at full width", must(vmihailenco.Marshal(int64(1))), "d30000000000000001")
	check(t, "it keeps the wire's width in any", read[any](vmihailenco.Unmarshal, []byte{1}), int8(1))
	check(t, "it wraps an overflow", read[int8](vmihailenco.Unmarshal, []byte{0xcd, 1, 1}), int8(1))
	check(t, "it ignores trailing bytes", read[int](vmihailenco.Unmarshal, []byte{1, 2}), 1)
	check(t, "embedding is alike", read[derived](msgpack.Unmarshal, must(vmihailenco.Marshal(derived{Base{1}, 2}))), derived{Base{1}, 2})
	check(t, "times are alike", must(vmihailenco.Marshal(when)), fmt.Sprintf("%x", must(msgpack.Marshal(when))))
}

func TestMsgp(t *testing.T) {
	check(t, "taut reads its time", read[time.Time](msgpack.Unmarshal, msgp.AppendTime(nil, when)), when)
	got, _, err := msgp.ReadTimeBytes(must(msgpack.Marshal(when)))
	check(t, "it reads the standard time", err == nil && got.Equal(when), true)

	_, _, err = msgp.ReadMapHeaderBytes(must(msgpack.Marshal(map[string]int(nil))))
	check(t, "it refuses nil for a map", err != nil, true)
	_, _, err = msgp.ReadMapHeaderBytes(must(msgpack.With(taut.NilAsEmpty()).Marshal(map[string]int(nil))))
	check(t, "NilAsEmpty suits it", err, nil)

	type nested struct {
		Base `msg:"Base"`
	}
	check(t, "a name nests an embedded struct", must(msgpack.Marshal(nested{Base{1}})), "81a44261736581a15801")
}

func TestFxamacker(t *testing.T) {
	check(t, "it writes floats at full width", must(fxamacker.Marshal(1.5)), "fb3ff8000000000000")
	check(t, "it writes a time as bare seconds", must(fxamacker.Marshal(when)), "1a6553f100")
	check(t, "taut reads those", read[time.Time](cbor.Unmarshal, must(fxamacker.Marshal(when))), when.Truncate(time.Second))
	check(t, "it reads taut's time", read[time.Time](fxamacker.Unmarshal, must(cbor.Marshal(when))), when)
	check(t, "it matches keys in any case", read[Base](fxamacker.Unmarshal, []byte("\xa1\x61x\x01")), Base{1})
	check(t, "it gives map[any]any and uint64", read[any](fxamacker.Unmarshal, []byte("\xa1\x61x\x01")), map[any]any{"x": uint64(1)})
	check(t, "it refuses invalid UTF-8", read[string](fxamacker.Unmarshal, []byte("\x61\xff")), "error")
	huge := new(big.Int).Lsh(big.NewInt(1), 64)
	check(t, "it gives big.Int in any", read[any](fxamacker.Unmarshal, must(cbor.Marshal(huge))), *huge)
}

func TestUgorji(t *testing.T) {
	handle := &codec.MsgpackHandle{}
	encode := twin{handle: handle}.encode
	check(t, "its default writes bytes as text", must(encode([]byte{1})), "a101")
	check(t, "and a time as text that taut refuses", read[time.Time](msgpack.Unmarshal, must(encode(when))), "error")
	withExt := twin{handle: &codec.MsgpackHandle{WriteExt: true}}.encode
	check(t, "WriteExt gives the standard time", read[time.Time](msgpack.Unmarshal, must(withExt(when))), when)

	check(t, "it ignores text hooks", must(withExt(net.IP{1, 2, 3, 4})), "c40401020304")

	n := 5
	check(t, "it zeroes on nil", codec.NewDecoder(bytes.NewReader([]byte{0xc0}), handle).Decode(&n) == nil && n == 0, true)
	type sparse struct {
		B Base `codec:",omitempty"`
	}
	check(t, "its omitempty drops a zero struct", must(encode(sparse{})), "80")
}
