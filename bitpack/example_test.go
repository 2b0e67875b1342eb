package bitpack_test

import (
	"errors"
	"fmt"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

func Example() {
	type Player struct {
		Alive  bool   `bits:"1"`
		Weapon uint8  `bits:"4"`
		X, Y   int16  `bits:"12"`
		Name   string `bits:"prefix=8,align=8"`
	}
	wire, err := bitpack.Marshal(&Player{Alive: true, Weapon: 5, X: -100, Y: 200, Name: "ada"})
	fmt.Printf("%x %v\n", wire, err)

	var p Player
	err = bitpack.Unmarshal(wire, &p)
	fmt.Println(p, err)

	p.Weapon = 20
	_, err = bitpack.Marshal(&p)
	fmt.Println(err, errors.Is(err, taut.ErrFieldOverflow))
	// Output:
	// 8bf3910103616461 <nil>
	// {true 5 -100 200 ada} <nil>
	// bitpack: Player.Weapon: 20 does not fit in 4 bits (0 to 15) true
}

func ExampleFor() {
	type Sample struct {
		Channel uint8   `bits:"4"`
		Celsius float32 `bits:"12,scale=0.125,offset=-40"`
	}
	codec, err := bitpack.For[Sample]()
	if err != nil {
		panic(err) // a mistake in a tag
	}
	wire, err := codec.AppendSlice(nil, []Sample{{1, 21.5}, {2, -3.25}})
	fmt.Printf("%x %v\n", wire, err)

	samples := make([]Sample, 2)
	n, err := codec.DecodeSlice(wire, samples)
	fmt.Println(samples, n, err)
	// Output:
	// c11e6212 <nil>
	// [{1 21.5} {2 -3.25}] 4 <nil>
}

func Example_lengths() {
	type Option struct {
		Kind uint8  `bits:"8"`
		Len  uint8  `bits:"8,if=Kind>1"`
		Data []byte `bits:"size=Len-2,if=Kind>1"`
	}
	type Segment struct {
		_       struct{} `bits:"msb"`
		Words   uint8    `bits:"4"`
		Flags   uint16   `bits:"12"`
		Options []Option `bits:"size=Words*4"`
		Payload string   `bits:"rest"`
	}
	wire, err := bitpack.Marshal(&Segment{Options: []Option{{Kind: 1}, {Kind: 3, Data: []byte{7}}}, Payload: "hi"})
	fmt.Printf("%x %v\n", wire, err)
	// Output: 1000010303076869 <nil>
}

func ExampleExplain() {
	type Header struct {
		_       struct{} `bits:"msb"`
		Version uint8    `bits:"3"`
		Delta   int8     `bits:"5"`
		Name    string   `bits:"prefix=8"`
	}
	fields, err := bitpack.Explain([]byte{0x5e, 5, 'h', 'i'}, new(Header))
	for _, f := range fields {
		fmt.Printf("bit %d+%d %s = %v (%#b)\n", f.Offset, f.Width, f.Path, f.Value, f.Raw)
	}
	fmt.Println(err)
	// Output:
	// bit 0+3 Version = 2 (0b10)
	// bit 3+5 Delta = -2 (0b11110)
	// bitpack: Header.Name at byte 1: need 5 bytes, and the input has 2 bytes left
}

func ExampleNewWriter() {
	w := bitpack.NewWriter(nil, bitpack.MSBFirst)
	w.WriteBits(0b101, 3)
	w.WriteBits(300, 9)
	wire, err := w.Finish()
	fmt.Printf("%08b %v\n", wire, err)

	r := bitpack.NewReader(wire, bitpack.MSBFirst)
	fmt.Println(r.ReadBits(3), r.ReadBits(9), r.Remaining(), r.Err())
	// Output:
	// [10110010 11000000] <nil>
	// 5 300 4 <nil>
}
