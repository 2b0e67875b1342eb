package taut_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
)

func Example() {
	type Player struct {
		Alive  bool  `bits:"1"`
		Weapon uint8 `bits:"7"`
		X, Y   int16 `bits:"12"`
	}
	sent := Player{Alive: true, Weapon: 5, X: -100, Y: 200}
	packet, _ := bitpack.Marshal(&sent)  // 4 bytes: 0b 9c 8f 0c
	message, _ := msgpack.Marshal(&sent) // or cbor, json, binc, simple
	var got Player
	err := bitpack.Unmarshal(packet, &got) // bad input is an error, never a panic

	fmt.Printf("% x, %d, %+v, %v\n", packet, len(message), got, err)
	// Output: 0b 9c 8f 0c, 24, {Alive:true Weapon:5 X:-100 Y:200}, <nil>
}

func ExampleError() {
	var team struct{ Players []struct{ Level uint8 } }
	err := json.Unmarshal([]byte(`{"Players": [{}, {"Level": 300}]}`), &team)
	if e, ok := errors.AsType[*taut.Error](err); ok {
		fmt.Println(e.Path, e.Offset, errors.Is(err, taut.ErrFieldOverflow))
	}
	// Output: Players[1].Level 27 true
}

func ExampleStrict() {
	type Order struct {
		ID    uint64   `msgpack:"id,required"`
		Items []string `msgpack:"items,omitempty"`
	}
	data, err := msgpack.Marshal(Order{ID: 7, Items: []string{"axe"}})
	if err != nil {
		log.Fatal(err)
	}
	var order Order
	err = msgpack.With(taut.Strict()).Unmarshal(data, &order)
	fmt.Println(order, err)

	var older struct {
		ID uint64 `json:"id"`
	}
	fmt.Println(errors.Is(msgpack.With(taut.Strict()).Unmarshal(data, &older), taut.ErrMismatch))
	// Output:
	// {7 [axe]} <nil>
	// true
}
