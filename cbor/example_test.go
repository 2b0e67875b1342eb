package cbor_test

import (
	"fmt"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
)

// Link is written under the tag of a URI.
type Link string

func (Link) CBORTag() uint64 { return 32 }

func Example() {
	type Claims struct {
		Expires int64 `cbor:"4,keyasint"`
		Issuer  Link  `cbor:"1,keyasint"`
	}
	data, err := cbor.With(taut.Deterministic()).Marshal(Claims{Expires: 1000, Issuer: "a:b"})
	fmt.Printf("%x %v\n", data, err)

	var untyped any
	err = cbor.Unmarshal(data, &untyped)
	fmt.Println(untyped, err)
	// Output:
	// a201d82063613a62041903e8 <nil>
	// map[1:{32 a:b} 4:1000] <nil>
}
