// Package msgpackwire gives MessagePack to the code from taut gen. It is not meant for
// code that people write.
package msgpackwire

import (
	_ "github.com/taut/taut/msgpack" // registers the format
	"github.com/taut/taut/wire/binarywire"
)

// Version1 exists for as long as the code that asserts it is supported.
const Version1 = true

var format = binarywire.Named("msgpack")

// Format returns MessagePack.
func Format() *binarywire.Format { return &format }
