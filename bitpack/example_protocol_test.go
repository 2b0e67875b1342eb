package bitpack_test

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

type Extension struct {
	_    struct{} `bits:"msb"`
	Type uint16
	Body struct {
		Limit *uint16  `bits:"case=28"`
		_     struct{} `bits:"case=22|23"`
		Other []byte   `bits:"default,rest"`
	} `bits:"switch=Type,prefix=16"`
}

func Example_union() {
	var e Extension
	e.Body.Limit = new(uint16(4096))
	wire, _ := bitpack.Marshal(&e)
	fmt.Printf("% x\n", wire)
	// Output: 00 1c 00 02 10 00
}

type Reply struct {
	Unit, Function, Code uint8  `bits:"8"`
	CRC                  uint16 `bits:"sum=crc16-modbus"`
}

func Example_sum() {
	wire, _ := bitpack.Marshal(&Reply{Unit: 1, Function: 0x83, Code: 2})
	fmt.Printf("% x\n", wire)
	wire[2]++
	fmt.Println(errors.Is(bitpack.Unmarshal(wire, new(Reply)), taut.ErrChecksum))
	// Output:
	// 01 83 02 c0 f1
	// true
}

type Table struct {
	Version uint8 `bits:"param"`
	Width   uint8 `bits:"8"`
	Rows    []struct {
		Flags uint8  `bits:"8,if=^Version>=2"`
		Cells []byte `bits:"size=^Width"`
		Last  bool   `bits:"8"`
	} `bits:"until=Last"`
}

func Example_outerFields() {
	t := Table{Version: 1}
	_ = bitpack.Unmarshal([]byte{2, 'a', 'b', 0, 'c', 'd', 1}, &t)
	fmt.Printf("%s %s\n", t.Rows[0].Cells, t.Rows[1].Cells)
	// Output: ab cd
}

func ExampleNewDecoder() {
	conn := bytes.NewReader([]byte{0, 22, 0, 0, 0, 9, 0, 1, 7})

	d := bitpack.NewDecoder(conn)
	var e Extension
	for d.Decode(&e) == nil {
		fmt.Printf("%d %v\n", e.Type, e.Body.Other)
	}
	// Output:
	// 22 []
	// 9 [7]
}

type World struct {
	Tick  uint32 `bits:"32,step=4"`
	Ships []Ship `bits:"prefix=16"`
}

type Ship struct {
	ID   uint16  `bits:"16,key"`
	X, Y float32 `bits:"18,scale=0.01,signed,step=7"`
}

func ExampleCodec_AppendDelta() {
	codec, _ := bitpack.For[World]()
	before := World{Tick: 1, Ships: []Ship{{ID: 7, X: 1}, {ID: 9, X: 5}}}
	after := World{Tick: 2, Ships: []Ship{{ID: 7, X: 1}, {ID: 9, X: 5.25}}}

	delta, _ := codec.AppendDelta(nil, &before, &after) // 4 bytes, in place of 19
	_, _ = codec.DecodeDelta(delta, &before, &before)
	fmt.Println(len(delta), before)
	// Output: 4 {2 [{7 1 0} {9 5.25 0}]}
}
