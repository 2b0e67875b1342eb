package bitpackwire

import (
	"math/bits"
	"strconv"
	"strings"

	_ "github.com/taut/taut" // lets a Fault become a *taut.Error
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/bittoken"
)

// In records that f happened at a path such as Corners[2].X.
//
//go:noinline
func (f *Fault) In(path string) *Fault {
	for path != "" {
		cut := strings.LastIndexAny(path, ".[")
		if index, ok := strings.CutSuffix(path[cut+1:], "]"); ok {
			i, _ := strconv.Atoi(index)
			f.At(i)
		} else {
			f.inner().Field(path[cut+1:])
		}
		path = path[:max(cut, 0)]
	}
	return f
}

// At records that f happened in the element i.
//
//go:noinline
func (f *Fault) At(i int) *Fault { return (*Fault)(f.inner().Index(i)) }

// Public returns f as a *taut.Error about a value of the type named root.
//
//go:noinline
func (f *Fault) Public(root string) error { return f.inner().Public("bitpack", root) }

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func isSigned[T integer]() bool { return ^T(0) < 0 }

// Overflow is the fault of encoding a v that is not from lo to hi.
//
//go:noinline
func Overflow[T integer](v, lo, hi T) *Fault {
	return overflow(uint64(v), uint64(lo), uint64(hi), isSigned[T](), fault.NoOffset)
}

func overflow(v, lo, hi uint64, signed bool, offset int) *Fault {
	width := max(bits.Len64(hi-lo), 1)
	if least, most := bittoken.Limits(width, signed); lo != least || hi != most {
		width = 0
	}
	return (*Fault)(bittoken.Overflow(v, lo, hi, signed, width, offset))
}

// SetButAbsent is the fault of encoding a non-zero field whose cond is false.
func SetButAbsent(cond string) *Fault { return (*Fault)(bittoken.SetButAbsent(cond)) }

// NilButPresent is the fault of encoding a nil pointer whose cond is true.
func NilButPresent(cond string) *Fault { return (*Fault)(bittoken.NilButPresent(cond)) }
