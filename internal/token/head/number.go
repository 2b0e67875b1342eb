package head

import (
	"math"
	"strconv"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
)

// Each Read function leaves its target alone on nil, as encoding/json does. Each
// tries the usual head first, and leaves every other case to a general path. They
// are not generic: a copy compiled in a user's package would inline nothing.

// ReadBool reads a boolean into p.
func (r *Reader) ReadBool(p *bool) *fault.Fault {
	if r.QuickBool(p) {
		return nil
	}
	var t Token
	if f := r.untagged(&t); f != nil || t.IsNil() {
		return f
	}
	if t.Kind != Bool {
		return t.Mismatch("a boolean")
	}
	*p = t.Arg != 0
	return nil
}

// AtInteger reports whether an integer comes next.
func (r *Reader) AtInteger() bool { return r.nextKind()-Uint <= Negative-Uint }

// AtString reports whether a text string comes next.
func (r *Reader) AtString() bool { return r.nextKind() == String }

// within returns the number t in two's complement, if it is from least to most.
func (t *Token) within(least int64, most uint64) (uint64, *fault.Fault) {
	whole := *t
	if t.Kind == Float64 || t.Kind == Float32 {
		switch v := t.Float(); {
		case v != math.Trunc(v):
			return 0, fault.New(fault.ErrMismatch, t.Start, "found %v, want a whole number", v)
		case 0 <= v && v < 1<<64:
			whole.Kind, whole.Arg = Uint, uint64(v)
		case -1<<63 <= v && v < 0:
			whole.Kind, whole.Arg = Negative, uint64(^int64(v))
		}
	}
	switch {
	case whole.Kind == Uint && whole.Arg <= most:
		return whole.Arg, nil
	case whole.Kind == Negative && least < 0 && whole.Arg <= uint64(^least):
		return ^whole.Arg, nil
	}
	return 0, fault.New(fault.ErrFieldOverflow, t.Start, "%s does not fit in the range %d to %d", t.NumberText(), least, most)
}

// ReadFloat64 reads any number into p, rounding it.
func (r *Reader) ReadFloat64(p *float64) *fault.Fault {
	if r.QuickFloat64(p) {
		return nil
	}
	var t Token
	if f := r.number(&t, 64); f != nil || t.IsNil() {
		return f
	}
	v, f := rounded[float64](&t)
	if f == nil {
		*p = v
	}
	return f
}

// ReadFloat32 reads any number into p, rounding it.
func (r *Reader) ReadFloat32(p *float32) *fault.Fault {
	if l, word := r.Peek(); l.Kind == Float32 {
		*p = math.Float32frombits(uint32(l.Arg(word)))
		r.Pos += int(l.Size)
		return nil
	}
	var t Token
	if f := r.number(&t, 32); f != nil || t.IsNil() {
		return f
	}
	if t.Kind == Float32 {
		*p = math.Float32frombits(uint32(t.Arg))
		return nil
	}
	v, f := rounded[float32](&t)
	if f == nil {
		*p = v
	}
	return f
}

// rounded rounds a number once, straight to F.
func rounded[F float32 | float64](t *Token) (F, *fault.Fault) {
	var v F
	switch t.Kind {
	case Uint:
		return nearest[F](t.Arg), nil
	case Negative:
		if t.Arg == math.MaxUint64 {
			return -(1 << 64), nil
		}
		return -nearest[F](t.Arg + 1), nil
	case Tag:
		top, shift := t.bignumTop()
		if v = F(math.Ldexp(float64(nearest[F](top)), shift)); t.Arg == TagNegativeBignum {
			v = -v
		}
	default:
		if v = F(t.Float()); math.IsInf(t.Float(), 0) {
			return v, nil
		}
	}
	if math.IsInf(float64(v), 0) {
		return 0, fault.New(fault.ErrFieldOverflow, t.Start, "%s does not fit in a %T", t.NumberText(), v)
	}
	return v, nil
}

// Number reads nil or a number, for a target that holds integers. One too large for
// a Uint or Negative comes back as its Tag, with its bytes in Data.
func (r *Reader) Number(t *Token) *fault.Fault { return r.number(t, 0) }

// number is Number, or for a float of so many bits if that is not 0.
func (r *Reader) number(t *Token, floatBits int) *fault.Fault {
	if f := r.passTags(t, forNumber); f != nil {
		return f
	}
	switch t.Kind {
	case Nil, Undefined, Uint, Negative, Float64, Float32:
		return nil
	case Tag:
		if t.IsFraction() {
			return r.resolve(t, floatBits)
		}
		return r.Bignum(t)
	}
	return t.Mismatch("a number")
}

// NumberText returns a number in decimal, for a person to read.
func (t *Token) NumberText() string {
	switch {
	case t.Kind == Uint:
		return strconv.FormatUint(t.Arg, 10)
	case t.Kind == Negative && t.Arg == math.MaxUint64:
		return "-18446744073709551616"
	case t.Kind == Negative:
		return "-" + strconv.FormatUint(t.Arg+1, 10)
	case t.Kind == Tag:
		return "an integer of " + strconv.Itoa(len(t.Data)) + " bytes"
	}
	return strconv.FormatFloat(t.Float(), 'g', -1, 64)
}

// nearest is F(x), which for a float32 is sometimes one step off on 32-bit processors.
func nearest[F float32 | float64](x uint64) F {
	const lost = 1<<11 - 1 // what a float64 may not hold
	if memory.SizeOf[F]() == 4 && x>>53 != 0 && x&lost != 0 {
		x = x&^lost | (lost + 1) // so that the second rounding sees that something was there
	}
	return F(float64(x))
}
