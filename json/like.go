package json

import (
	"github.com/taut/taut"
	"github.com/taut/taut/internal/options"
)

// LikeGo126 keeps the rules of encoding/json in Go 1.26, whichever Go builds the
// program. Without it, this package follows the encoding/json that it is built with,
// which from Go 1.27 calls MarshalJSONTo and knows the tag option embed. Use it to
// read what was written for such types before.
func LikeGo126() taut.Option { return taut.Option(options.LikeGo126()) }
