package json

import (
	"reflect"
	"strconv"

	"github.com/taut/taut/internal/fault"
)

// A SyntaxError reports input that is not well-formed, is cut short, or nests
// too deeply. Its message gives the line and column.
type SyntaxError struct {
	Offset int64 // how many bytes were read, the offending one included

	message string
	cause   error
}

func (e *SyntaxError) Error() string { return e.message }

// Unwrap returns a [*taut.Error].
func (e *SyntaxError) Unwrap() error { return e.cause }

// An UnmarshalTypeError reports a value that its Go type cannot hold.
type UnmarshalTypeError struct {
	Value  string       // what was found: "bool", "array", "number -5"
	Type   reflect.Type // what it could not be stored in
	Offset int64        // how many bytes were read
	Struct string       // the name of the struct type that has the field
	Field  string       // the keys from the root to the field, joined by dots
	Err    error        // why, if a hook's own error of this kind said so; else nil

	cause error
}

func (e *UnmarshalTypeError) Error() string {
	target := "value"
	if e.Struct != "" || e.Field != "" {
		target = "struct field " + e.Struct + "." + e.Field
	}
	message := "json: cannot unmarshal " + e.Value + " into Go " + target + " of type " + typeName(e.Type)
	if e.Err != nil {
		message += ": " + e.Err.Error()
	}
	return message
}

// Unwrap returns a [*taut.Error], which wraps e.Err if there is one.
func (e *UnmarshalTypeError) Unwrap() error {
	if e.cause == nil {
		return e.Err
	}
	return e.cause
}

// An InvalidUnmarshalError reports a target that is not a pointer, or is nil.
type InvalidUnmarshalError struct {
	Type reflect.Type
}

func (e *InvalidUnmarshalError) Error() string {
	problem := ""
	if e.Type != nil && e.Type.Kind() == reflect.Pointer {
		problem = "nil "
	} else if e.Type != nil {
		problem = "non-pointer "
	}
	return "json: Unmarshal(" + problem + typeName(e.Type) + ")"
}

// Unwrap returns a [*taut.Error].
func (e *InvalidUnmarshalError) Unwrap() error {
	return public(fault.New(fault.ErrUnsupportedType, 0, "the target must be a pointer that is not nil"), e.Type)
}

// An UnsupportedTypeError reports a type that JSON cannot hold.
type UnsupportedTypeError struct {
	Type reflect.Type

	cause error
}

func (e *UnsupportedTypeError) Error() string {
	if e.cause != nil && e.Type != nil && !lacksForm(e.Type) { // a tag or an option is at fault, which the cause explains
		return e.cause.Error()
	}
	return "json: unsupported type: " + typeName(e.Type) + inPath(e.cause)
}

// lacksForm reports whether t is of a kind that encoding/json may refuse.
func lacksForm(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer, reflect.Map, reflect.Pointer:
		return true
	}
	return false
}

// Unwrap returns a [*taut.Error].
func (e *UnsupportedTypeError) Unwrap() error { return e.cause }

// An UnsupportedValueError reports NaN, an infinity, a cycle, or nesting beyond
// MaxDepth.
type UnsupportedValueError struct {
	Value reflect.Value
	Str   string

	cause error
}

func (e *UnsupportedValueError) Error() string {
	return "json: unsupported value: " + e.Str + inPath(e.cause)
}

// Unwrap returns a [*taut.Error].
func (e *UnsupportedValueError) Unwrap() error { return e.cause }

// A MarshalerError reports that a MarshalJSON or MarshalText method failed, or
// that the former returned something other than JSON.
type MarshalerError struct {
	Type reflect.Type
	Err  error

	method string
	cause  error
}

func (e *MarshalerError) Error() string {
	method := e.method
	if method == "" {
		method = "MarshalJSON"
	}
	return "json: error calling " + method + " for type " + typeName(e.Type) + ": " + e.Err.Error()
}

// Unwrap returns a [*taut.Error], which wraps e.Err.
func (e *MarshalerError) Unwrap() error {
	if e.cause == nil {
		return e.Err
	}
	return e.cause
}

// An InvalidUTF8Error is never returned.
//
// Deprecated: It exists so that programs written for encoding/json compile.
type InvalidUTF8Error struct {
	S string
}

func (e *InvalidUTF8Error) Error() string { return "json: " + strconv.Quote(e.S) + " is not UTF-8" }

// An UnmarshalFieldError is never returned.
//
// Deprecated: It exists so that programs written for encoding/json compile.
type UnmarshalFieldError struct {
	Key   string
	Type  reflect.Type
	Field reflect.StructField
}

func (e *UnmarshalFieldError) Error() string {
	return "json: the key " + strconv.Quote(e.Key) + " names the unexported field " + e.Field.Name + " of " + typeName(e.Type)
}

// An unknownFieldError has the standard wording to the letter. Programs match on
// it, since encoding/json gives this error no type.
type unknownFieldError struct {
	key   string
	cause error
}

func (e *unknownFieldError) Error() string { return "json: unknown field " + strconv.Quote(e.key) }
func (e *unknownFieldError) Unwrap() error { return e.cause }

func typeName(t reflect.Type) string {
	if t == nil {
		return "nil"
	}
	return t.String()
}
