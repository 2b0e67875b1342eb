// Package first has code that the first release generated. Never regenerate it.
package first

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
