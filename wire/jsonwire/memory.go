package jsonwire

import "github.com/taut/taut/internal/memory"

// reinterpret is for slices whose element types differ only in name.
func reinterpret[To, From any](v *From) *To { return memory.As[To](memory.Of(v)) }
