// Package cborwire gives CBOR to the code from taut gen. It is not meant for
// code that people write.
package cborwire

import (
	_ "github.com/taut/taut/cbor" // registers the format
	"github.com/taut/taut/wire/binarywire"
)

// Version1 exists for as long as the code that asserts it is supported.
const Version1 = true

var format = binarywire.Named("cbor")

// Format returns CBOR.
func Format() *binarywire.Format { return &format }
