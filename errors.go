package taut

import (
	"strconv"
	"strings"

	"github.com/taut/taut/internal/fault"
)

// The kinds of failure. Test for one with [errors.Is].
var (
	// ErrInsufficientData means that the input ends inside a value, so more
	// input could help. It matches [io.ErrUnexpectedEOF].
	ErrInsufficientData = fault.ErrInsufficientData

	// ErrFieldOverflow means that a value does not fit its field, its range or
	// its Go type.
	ErrFieldOverflow = fault.ErrFieldOverflow

	// ErrSyntax means that the input is not well-formed.
	ErrSyntax = fault.ErrSyntax

	// ErrMismatch means that a value is well-formed, but not what the type asks
	// for.
	ErrMismatch = fault.ErrMismatch

	// ErrTrailingData means that bytes follow the value.
	ErrTrailingData = fault.ErrTrailingData

	// ErrLimit means that a value is past [MaxDepth], [MaxBytes], [MaxMemory]
	// or a frame's Max, or holds a cycle.
	ErrLimit = fault.ErrLimit

	// ErrUnsupportedType means that a Go type or its tag cannot be used.
	ErrUnsupportedType = fault.ErrUnsupportedType

	// ErrChecksum means that a checksum is not that of the bytes which it
	// covers. It matches [ErrMismatch].
	ErrChecksum = fault.ErrChecksum

	// ErrNotFound means that a message has no value at the path given to Get.
	ErrNotFound = fault.ErrNotFound
)

// An Error says where and why encoding or decoding failed.
type Error struct {
	// Path leads to the failing value in Go field names, without the root type:
	// Players[3].Items["axe"]. A path of more than 32 steps keeps its first and last 16.
	Path string

	// Offset is the byte where the failing value starts, or -1 when encoding.
	Offset int64

	// Err wraps one of this package's Err values, or a hook's own error.
	Err error

	text fault.Text
}

func init() {
	fault.NewError = func(path string, offset int64, err error, text fault.Text) error {
		return &Error{Path: path, Offset: offset, Err: err, text: text}
	}
}

// Error says where the failure is, what was found and what was wanted. The
// wording may change between releases.
func (e *Error) Error() string {
	where := e.text.Root
	if where != "" && e.Path != "" && e.Path[0] != '[' {
		where += "."
	}
	where += e.Path
	if e.Offset >= 0 {
		where = strings.TrimPrefix(where+" at byte "+strconv.FormatInt(e.Offset, 10), " ")
	}

	why := e.text.Why
	if why == "" && e.Err != nil {
		why = e.Err.Error()
	}
	for _, prefix := range [...]string{where, e.text.Package} {
		if prefix != "" {
			why = prefix + ": " + why
		}
	}
	return why
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }
