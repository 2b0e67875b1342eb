package json

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/token/jsontoken"
)

// This file turns the walker's failures into the error types of errors.go.

// beginning is the position of the first byte of an input.
var beginning jsontoken.Position

func public(f *fault.Fault, root reflect.Type) error {
	if root == nil {
		return f.Public("json", "")
	}
	return f.Public("json", schema.RootName(root))
}

func inPath(cause error) string {
	if e, ok := cause.(*taut.Error); ok && e.Path != "" {
		return " (in " + e.Path + ")"
	}
	return ""
}

func encodeError(f *delimited.ValueFault, root reflect.Type) error {
	if bad, ok := f.Err.(*delimited.BadOutput); ok {
		f.Err = syntaxError(bad.TokenFault, nil, bad.Text, beginning)
	}
	cause := public(&f.Fault, root)
	switch f.Kind {
	case jsontoken.UnsupportedType:
		return &UnsupportedTypeError{Type: f.Type, cause: cause}
	case jsontoken.UnsupportedValue:
		return &UnsupportedValueError{Value: f.Value, Str: f.Found, cause: cause}
	case jsontoken.HookFailed:
		return &MarshalerError{Type: f.Type, Err: f.Err, method: f.Found, cause: cause}
	}
	return cause
}

// decodeError takes a failure in src, which begins at origin in the user's input.
func decodeError(f *delimited.ValueFault, root reflect.Type, src []byte, origin jsontoken.Position) error {
	if f.Kind == jsontoken.Malformed {
		return syntaxError(&f.TokenFault, root, src, origin)
	}
	f.Offset += origin.Offset
	cause := public(&f.Fault, root)
	switch f.Kind {
	case jsontoken.UnknownKey:
		return &unknownFieldError{key: f.Found, cause: cause}
	case jsontoken.WrongType:
		return within(f, UnmarshalTypeError{Value: f.Found, Type: f.Type, Offset: int64(f.Read), cause: cause})
	}

	// A hook that decodes its own parts passes their type errors on.
	switch e := f.Err.(type) {
	case *UnmarshalTypeError:
		return within(f, UnmarshalTypeError{e.Value, e.Type, e.Offset, e.Struct, e.Field, e.Err, cause})
	case *stdjson.UnmarshalTypeError:
		return within(f, UnmarshalTypeError{e.Value, e.Type, e.Offset, e.Struct, e.Field, errors.Unwrap(e), cause})
	}
	return cause
}

// within adds the structs around the failure to e.
func within(f *delimited.ValueFault, e UnmarshalTypeError) error {
	if route := f.Route; len(route) > 0 {
		if slices.Reverse(route); e.Field != "" {
			route = append(route, e.Field)
		}
		e.Struct, e.Field = f.Struct, strings.Join(route, ".")
	}
	return &e
}

func syntaxError(f *jsontoken.TokenFault, root reflect.Type, src []byte, origin jsontoken.Position) error {
	at := origin.After(src[:f.At])
	f.Offset += origin.Offset
	return &SyntaxError{
		Offset:  origin.Offset + int64(f.Read),
		message: fmt.Sprintf("json: line %d, column %d: %s", at.Line+1, at.Column+1, f.Why),
		cause:   public(&f.Fault, root),
	}
}
