// Package current has code that this release generates.
package current

//go:generate go run github.com/taut/taut/cmd/taut gen --type Pages,Books,Words,Counts,Lists,Tokens,Loop --format msgpack,json

import "github.com/taut/taut/internal/boundstest/shape"

// The roots of the generated code.
type (
	Pages  []shape.Page
	Books  []shape.Book
	Words  []string
	Counts map[string]int
	Lists  shape.Lists
	Tokens shape.Tokens
	Loop   shape.Loop
)
