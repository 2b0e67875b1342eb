package msgpack_test

import (
	"fmt"
	"log"

	"github.com/taut/taut/msgpack"
)

func ExampleFor() {
	type Move struct {
		_    struct{} `msgpack:",toarray"`
		X, Y int
	}
	codec, err := msgpack.For[Move]()
	if err != nil {
		log.Fatal(err)
	}
	buf, _ := codec.Append(nil, &Move{X: 1, Y: -2})
	buf, _ = codec.Append(buf, &Move{X: 300})
	fmt.Printf("%x\n", buf)

	for len(buf) > 0 {
		var move Move
		n, err := codec.Decode(buf, &move)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(move.X, move.Y)
		buf = buf[n:]
	}
	// Output:
	// 9201fe92cd012c00
	// 1 -2
	// 300 0
}

func ExampleExt() {
	var v any
	err := msgpack.Unmarshal([]byte{0xd5, 0x07, 0xaa, 0xbb}, &v)
	fmt.Printf("%+v %v\n", v, err)
	// Output: {Type:7 Data:[170 187]} <nil>
}
