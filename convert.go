package taut

import "github.com/taut/taut/internal/engine/custom"

// The options in this file are for the five self-describing formats.

// Convert codes every T as a W, at any depth and as a map key too. It is for types
// that you cannot give methods, and it outranks those that T has.
//
// T may be an interface, such as error. W may be the format's Ext, Tag or RawMessage;
// its own type is not converted again, though its fields and elements are. Nil calls
// neither function, and omitempty looks at T. A nil function makes that direction
// [ErrUnsupportedType]. The functions must be safe for concurrent use.
//
// Conversions and unions add up, and for one type the last wins. Each Config or
// Codec that has any compiles types anew, so make it once and keep it.
func Convert[T, W any](to func(*T) (W, error), from func(W, *T) error) Option {
	return Option(custom.Convert(to, from))
}

// ConvertAll is [Convert] for every type whose pointer implements the interface I.
// The functions are given that pointer. Convert outranks it.
func ConvertAll[I, W any](to func(I) (W, error), from func(W, I) error) Option {
	return Option(custom.ConvertAll(to, from))
}

// A Union lists the types that an interface may hold, and says how an object names
// its type. Keys and names are strings or integers.
//
//	Union{}                              {"circle": {"R": 1}}
//	Union{Key: "type"}                   {"type": "circle", "R": 1}
//	Union{Key: "type", Content: "data"}  {"type": "circle", "data": {"R": 1}}
type Union struct {
	// Key is the member that names the case. It may come anywhere in the object.
	// With none, the form is {name: value}.
	Key any

	// Content is the member that holds the value. With none, the value must be a
	// struct, and its fields stand beside Key.
	Content any

	// Cases has each name, with a value of its type: Circle{} or (*Circle)(nil).
	Cases map[any]any

	// Default is a value of the type that receives the whole object for any other
	// name: a struct with a field tagged `taut:",unknown"`, or a byte-slice type.
	// It is written as it is. With no Default, another name is [ErrMismatch].
	Default any
}

// Switch codes the interface type I as one of the union's cases. A missing or
// repeated Key is [ErrMismatch], as is encoding a type that is not listed. Nil is nil.
//
// An argument of the type any forgets that it was an I, so pass Marshal a pointer to
// the interface.
func Switch[I any](u Union) Option {
	return Option(custom.Switch[I](u.Key, u.Content, u.Cases, u.Default))
}

// JSONHooks makes a binary format code a type through its MarshalJSON and
// UnmarshalJSON. The JSON is transcoded, and integers stay exact. These hooks rank
// below native types and the format's own hooks, and above binary and text hooks.
func JSONHooks() Option { return Option(custom.JSONHooks()) }

// Exact is for signed and security-relevant data. Decoding refuses with
// [ErrMismatch]:
//   - a repeated key, known or not
//   - a value of another kind than its target, except an integer for a float
//   - nil for what cannot be nil
//   - a wrong length for an array or a toarray struct
//
// Unknown keys pass; add [Strict] to refuse them.
func Exact() Option { return Option(custom.Exact()) }
