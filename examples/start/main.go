// Start is the program of docs/start.md: a packet, a message and an error.
package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/msgpack"
)

type Header struct {
	_       struct{} `bits:"msb"` // network order
	Version uint8    `bits:"3"`
	Urgent  bool     `bits:"1"`
	Channel uint16   `bits:"12"`
	Sender  string   `bits:"prefix=8"` // one byte of length, then the text
}

type Order struct {
	ID    uint64   `msgpack:"id,required"`
	Items []string `msgpack:"items,omitempty"`
}

func main() {
	packet, err := bitpack.Marshal(&Header{Version: 2, Urgent: true, Channel: 0x123, Sender: "ada"})
	if err != nil {
		log.Fatal(err)
	}
	var header Header
	if err := bitpack.Unmarshal(packet, &header); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x from %s\n", packet, header.Sender)

	message, err := msgpack.Marshal(&Order{ID: 7, Items: []string{"axe", "rope"}})
	if err != nil {
		log.Fatal(err)
	}
	var order Order
	if err := msgpack.Unmarshal(message, &order); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d bytes: %+v\n", len(message), order)

	err = msgpack.Unmarshal(message[:len(message)-2], &order) // cut short
	fmt.Println(err)
	if e, ok := errors.AsType[*taut.Error](err); ok {
		fmt.Println(e.Path, e.Offset, errors.Is(err, taut.ErrInsufficientData))
	}
}
