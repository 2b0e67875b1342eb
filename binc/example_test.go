package binc_test

import (
	"fmt"

	"github.com/taut/taut/binc"
)

func ExampleUnmarshal() {
	// The second key is a symbol, which refers to the first.
	data := []byte{0x66, 0x75, 0xb4, 1, 2, 'I', 'D', 0x90, 0x75, 0xb0, 1, 0x91}
	var rows []struct{ ID int }
	err := binc.Unmarshal(data, &rows)
	fmt.Println(rows, err)
	// Output: [{1} {2}] <nil>
}
