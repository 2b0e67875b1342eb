// Package bincwire gives Binc to the code from taut gen. It is not meant for
// code that people write.
package bincwire

import (
	_ "github.com/taut/taut/binc" // registers the format
	"github.com/taut/taut/wire/binarywire"
)

// Version1 exists for as long as the code that asserts it is supported.
const Version1 = true

var format = binarywire.Named("binc")

// Format returns Binc.
func Format() *binarywire.Format { return &format }
