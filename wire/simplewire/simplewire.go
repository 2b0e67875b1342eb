// Package simplewire gives Simple to the code from taut gen. It is not meant for
// code that people write.
package simplewire

import (
	_ "github.com/taut/taut/simple" // registers the format
	"github.com/taut/taut/wire/binarywire"
)

// Version1 exists for as long as the code that asserts it is supported.
const Version1 = true

var format = binarywire.Named("simple")

// Format returns Simple.
func Format() *binarywire.Format { return &format }
