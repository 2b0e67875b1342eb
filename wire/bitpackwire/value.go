package bitpackwire

import (
	"math"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/bittoken"
)

// Bit returns 1 for true and 0 for false.
func Bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// IsZero reports whether *v is zero, for a type that codes itself and may not be
// comparable.
func IsZero[T any](v *T) bool { return reflect.ValueOf(v).Elem().IsZero() }

// Resize returns s with n elements. Those within its capacity keep what they hold.
func Resize[S ~[]E, E any](s S, n int) S {
	if n > cap(s) {
		s = slices.Grow(s[:cap(s)], n-cap(s))
	}
	return s[:n]
}

// firstAllocation is about how many bytes Extend spends on elements that it has
// not seen yet.
const firstAllocation = 512

// Extend returns s with one more element, of a declared total that the input may
// not bear out.
func Extend[S ~[]E, E any](s S, total int) S {
	if cap(s) == 0 {
		s = make(S, 0, max(1, min(total, firstAllocation/int(reflect.TypeFor[E]().Size()+1))))
	}
	return Resize(s, len(s)+1)
}

// A Float describes a float field that takes more than a copy of its bits.
type Float struct {
	Bits   int  // of the IEEE float or of the integer
	Varint bool // the integer is a varint

	// A Quantized float is an integer times Scale plus Offset. If Scale is 0,
	// Min to Max is spread over the integers.
	Quantized     bool
	Signed        bool // the integer
	Single        bool // the field is a float32
	Scale, Offset float64

	Bounded  bool
	Min, Max float64

	quantizer *bittoken.Quantizer
}

// NewFloat makes f ready for use.
func NewFloat(f Float) *Float {
	if !f.Bounded {
		f.Min, f.Max = math.Inf(-1), math.Inf(1)
	}
	if f.Quantized {
		f.quantizer = bittoken.NewQuantizer(bittoken.Quantization{
			Width: f.Bits, Signed: f.Signed, Single: f.Single, Scale: f.Scale, Offset: f.Offset, Min: f.Min, Max: f.Max,
		})
	}
	return &f
}

// Pack returns the bits of v, sign-extended if f is Signed.
func (f *Float) Pack(v float64) (uint64, *Fault) {
	if f.Quantized {
		raw, failure := f.quantizer.Pack(v)
		return raw, (*Fault)(failure)
	}
	if failure := f.check(v, fault.NoOffset); failure != nil {
		return 0, (*Fault)(failure)
	}
	raw, failure := bittoken.PackFloat(v, f.Bits)
	return raw, (*Fault)(failure)
}

// Clamp returns the value nearest to v that Pack takes. NaN stays NaN.
func (f *Float) Clamp(v float64) float64 {
	if f.Quantized {
		return f.quantizer.Clamp(v)
	}
	return bittoken.ClampFloat(v, f.Min, f.Max, f.Bits)
}

// Unpack undoes Pack, and reports whether raw is valid.
func (f *Float) Unpack(raw uint64) (float64, bool) {
	v, failure := f.unpack(raw, fault.NoOffset)
	return v, failure == nil
}

func (f *Float) unpack(raw uint64, offset int) (float64, *fault.Fault) {
	if f.Quantized {
		return f.quantizer.Unpack(raw, offset)
	}
	v := bittoken.UnpackFloat(raw, f.Bits)
	return v, f.check(v, offset)
}

func (f *Float) check(v float64, offset int) *fault.Fault {
	if !f.Bounded {
		return nil
	}
	return bittoken.CheckFloat(v, f.Min, f.Max, offset)
}

// Inline returns f(). It lets the compiler inline a method whose whole body is
// the literal f.
func Inline[R any](f func() (R, error)) (R, error) { return f() }

// An Order is the order of bits, and with it of bytes.
type Order bool

// The two orders.
const (
	LSB Order = false
	MSB Order = true
)

// A Fault is a failure that gathers its path on the way out.
type Fault fault.Fault

func (f *Fault) inner() *fault.Fault { return (*fault.Fault)(f) }
