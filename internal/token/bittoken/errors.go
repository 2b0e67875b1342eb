package bittoken

import "github.com/taut/taut/internal/fault"

// Overflow is the fault of an integer outside lo to hi. Width is that of the
// field if it alone sets those limits, else 0.
func Overflow(v, lo, hi uint64, signed bool, width, offset int) *fault.Fault {
	value, from, to := Decimal(v, signed), Decimal(lo, signed), Decimal(hi, signed)
	if width > 0 {
		return fault.New(fault.ErrFieldOverflow, offset, "%s does not fit in %d bits (%s to %s)", value, width, from, to)
	}
	return fault.New(fault.ErrFieldOverflow, offset, "%s is outside the field's range (%s to %s)", value, from, to)
}

// WrongConst is the fault of reading v where the tag has the constant want.
func WrongConst(v, want uint64, signed bool, offset int) *fault.Fault {
	if signed {
		return fault.New(fault.ErrMismatch, offset, "found %d, want the constant %d", int64(v), int64(want))
	}
	return fault.New(fault.ErrMismatch, offset, "found %#x, want the constant %#x", v, want)
}

// SetButAbsent is the fault of encoding a non-zero field whose cond is false.
func SetButAbsent(cond string) *fault.Fault {
	return fault.New(fault.ErrMismatch, fault.NoOffset, "the field is set but %s is false, so its value would be lost", cond)
}

// NilButPresent is the fault of encoding a nil pointer whose cond is true.
func NilButPresent(cond string) *fault.Fault {
	return fault.New(fault.ErrMismatch, fault.NoOffset, "the pointer is nil but %s is true", cond)
}

// EmptyElement is the fault of a slice's element whose hook used no bits.
func EmptyElement(offset int) *fault.Fault {
	return fault.New(fault.ErrMismatch, offset, "the element takes no bits, so the input would not bound the slice")
}

func offBoundary(phase, offset int) *fault.Fault {
	return fault.New(fault.ErrMismatch, offset, "the bit or byte order changes at bit %d of a byte, and can only on a boundary", phase)
}

func tooDeep(maxDepth, offset int) *fault.Fault {
	return fault.New(fault.ErrLimit, offset, "values nest more than %d deep, or form a cycle", maxDepth)
}

// Cycle is the fault of encoding a value that holds itself.
func Cycle() *fault.Fault {
	return fault.New(fault.ErrLimit, fault.NoOffset, "the value holds itself, and so forms a cycle")
}

// PrefixOverflow is the fault of encoding a length that its prefix cannot hold.
func PrefixOverflow(length int64, width int) *fault.Fault {
	return fault.New(fault.ErrFieldOverflow, fault.NoOffset, "a length of %d does not fit in a prefix of %d bits (0 to %d)", length, width, uint64(1)<<width-1)
}

// Unused is the fault of elements that do not fill their size.
func Unused(bits, size int64, at int) *fault.Fault {
	return fault.New(fault.ErrMismatch, at, "the elements leave %d bits of their %d bytes unused", bits, size)
}

// NotWholeBytes is the fault of encoding elements that end inside a byte of their size.
func NotWholeBytes(bits int64) *fault.Fault {
	return fault.New(fault.ErrMismatch, fault.NoOffset, "the elements take %d bits, which is not whole bytes", bits)
}

// SizeChanged is the fault of a value that took other bytes than were measured.
func SizeChanged(measured, written int64) *fault.Fault {
	return fault.New(fault.ErrMismatch, fault.NoOffset, "a hook wrote %d bytes when measured, and then %d", measured, written)
}
