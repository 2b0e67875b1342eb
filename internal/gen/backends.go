package gen

import (
	"github.com/taut/taut/internal/gen/binarygen"
	"github.com/taut/taut/internal/gen/bitpackgen"
	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/gen/jsongen"
)

// backends are the formats, in the order of their code in a generated file.
var backends = []emit.Backend{
	bitpackgen.Backend,
	binarygen.Backend("msgpack", "Msgpack"),
	binarygen.Backend("cbor", "CBOR"),
	jsongen.Backend,
	binarygen.Backend("binc", "Binc"),
	binarygen.Backend("simple", "Simple"),
}
