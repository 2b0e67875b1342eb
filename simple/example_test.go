package simple_test

import (
	"bytes"
	"fmt"
	"io"
	"log"

	"github.com/taut/taut/simple"
)

func ExampleDecoder() {
	var stream bytes.Buffer
	enc := simple.NewEncoder(&stream)
	for _, v := range []any{"hi", []int{1, 2}} {
		if err := enc.Encode(v); err != nil {
			log.Fatal(err)
		}
	}
	for dec := simple.NewDecoder(&stream); ; {
		var v any
		if err := dec.Decode(&v); err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(v)
	}
	// Output:
	// hi
	// [1 2]
}
