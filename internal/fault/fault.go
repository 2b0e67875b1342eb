// Package fault builds the errors of every codec.
//
// A codec makes a Fault where it fails. Each function on the way out adds its step of
// the path, and the exported function calls Public to get a *taut.Error. Success thus
// pays nothing for paths.
package fault

import (
	"errors"
	"fmt"
	"io"
)

// The sentinels, which the root package exports and documents.
var (
	ErrInsufficientData error = insufficientData{}
	ErrChecksum         error = wrongChecksum{}

	ErrFieldOverflow   = errors.New("value does not fit")
	ErrSyntax          = errors.New("input is not well-formed")
	ErrMismatch        = errors.New("value does not match the type")
	ErrTrailingData    = errors.New("bytes follow the value")
	ErrLimit           = errors.New("limit exceeded")
	ErrUnsupportedType = errors.New("unsupported type")
	ErrNotFound        = errors.New("no value at the path")
)

type insufficientData struct{}

func (insufficientData) Error() string { return "input ends inside a value" }
func (insufficientData) Unwrap() error { return io.ErrUnexpectedEOF }

type wrongChecksum struct{}

func (wrongChecksum) Error() string { return "wrong checksum" }
func (wrongChecksum) Unwrap() error { return ErrMismatch }

// NoOffset is the offset of a Fault that is not about a byte of some input.
const NoOffset = -1

// A Fault is a failure on its way out to the caller. It is not an error, so
// that it cannot leave the library without passing through Public.
type Fault struct {
	Err    error  // a sentinel, or the error of a hook, reader or writer
	Offset int64  // where the failing value starts, or NoOffset
	Why    string // what was found and what was wanted; if empty, Err says it

	steps  []step // the path, innermost first
	elided bool
}

// New returns a Fault of the given kind.
func New(sentinel error, offset int, format string, args ...any) *Fault {
	return &Fault{Err: sentinel, Offset: int64(offset), Why: fmt.Sprintf(format, args...)}
}

// Wrap returns a Fault for an error that comes from the user's code.
func Wrap(err error, offset int) *Fault {
	return &Fault{Err: err, Offset: int64(offset)}
}

// Unsupported returns a Fault for a type or tag that cannot be used.
func Unsupported(format string, args ...any) *Fault {
	return New(ErrUnsupportedType, NoOffset, format, args...)
}

// Text is what a taut.Error keeps only for its message: the package that failed, the
// name of the outermost type, and the reason.
type Text struct {
	Package, Root, Why string
}

// NewError makes a *taut.Error. The root package sets it, since no other can
// fill that type's unexported field.
var NewError func(path string, offset int64, err error, text Text) error

// Public returns f as a *taut.Error of the package pkg, about a value of the
// type named root. A nil Fault gives a nil error.
func (f *Fault) Public(pkg, root string) error {
	if f == nil {
		return nil
	}
	return NewError(f.Path(), f.Offset, f.Err, Text{Package: pkg, Root: root, Why: f.Why})
}
