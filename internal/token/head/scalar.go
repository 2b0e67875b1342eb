package head

// Signed and Unsigned are the Go types of each kind of integer.
type (
	Signed interface {
		~int | ~int8 | ~int16 | ~int32 | ~int64
	}
	Unsigned interface {
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
	}
)

// A Scalar says what each element of an array is, so that one call codes them all:
// Bools, Strings, or one of the others plus its size in bytes.
type Scalar uintptr

// The kinds of Scalar.
const (
	Bools     Scalar = 0
	Unsigneds Scalar = 0
	Signeds   Scalar = 8
	Floats    Scalar = 16
	Strings   Scalar = 25
)
