package bitpackwire

import (
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/bittoken"
)

// A Field describes a number, an array of bytes or reserved bits.
type Field struct {
	Path     string // from the start of its Run
	Bits     int    // 0 for a varint
	Order    Order
	Signed   bool
	Reserved bool
	Bytes    bool

	// A Bounded integer is from Min to Max, and a Constant one is Min. Both are
	// converted to uint64 unless it is Signed.
	Bounded, Constant bool
	Machine           bool // it must also fit an int or uint
	Min, Max          int64

	Float *Float
}

// A Run describes consecutive fields of fixed width. Generated code reads them
// itself, and needs the Fields only to say what is wrong with an input.
type Run struct {
	Bits   int64
	Mixed  bool // the order changes within it, so it must start a byte
	Fields []Field
}

// Refuse returns the fault of a message src that is too short or not valid for
// run.
//
//go:noinline
func (run *Run) Refuse(src []byte) *Fault {
	var r Reader
	r.Start(src, LSB)
	return r.diagnose(run)
}

// Run returns the bits of run, starting at the first bit of a slice that is
// valid until the next call.
func (r *Reader) Run(run *Run) ([]byte, *Fault) {
	if !r.holds(run, run.Bits) {
		return nil, r.diagnose(run)
	}
	if r.bits.Phase() == 0 {
		return r.bits.Window(run.Bits), nil
	}
	return r.shift(run.Bits), nil
}

// Repeat is Run for n elements of whole bytes.
func (r *Reader) Repeat(run *Run, n int) ([]byte, *Fault) {
	bits := run.Bits * int64(n)
	for i := 0; i < n && !r.holds(run, run.Bits*int64(n-i)); i++ {
		if f := r.diagnose(run); f != nil {
			return nil, f.At(i)
		}
	}
	if r.bits.Phase() == 0 {
		return r.bits.Window(bits), nil
	}
	return r.shift(bits), nil
}

// Refuse returns the fault of the invalid run that starts back runs ago.
func (r *Reader) Refuse(run *Run, back int) *Fault {
	var again Reader
	again.Start(r.src, Order(r.bits.MSB()))
	again.Skip(r.bits.Position() - run.Bits*int64(back))
	return again.diagnose(run)
}

func (r *Reader) holds(run *Run, bits int64) bool {
	return bits <= r.bits.Left() && (!run.Mixed || r.bits.Phase() == 0)
}

// shift reads bits into a buffer, as if they had started on a byte boundary.
func (r *Reader) shift(bits int64) []byte {
	b := Resize(r.shifted[:0], int((bits+7)>>3))
	r.bits.Fill(b[:bits>>3])
	if odd := int(bits & 7); odd != 0 {
		b[len(b)-1] = byte(r.bits.Take(odd))
		if r.bits.MSB() {
			b[len(b)-1] <<= 8 - odd
		}
	}
	return b
}

// diagnose reads run a field at a time, and returns the first fault.
func (r *Reader) diagnose(run *Run) *Fault {
	for i := range run.Fields {
		field := &run.Fields[i]
		if f := r.verify(field); f != nil {
			return f.In(field.Path)
		}
	}
	return nil
}

func (r *Reader) verify(field *Field) *Fault {
	f := r.Switch(field.Order)
	switch {
	case f != nil:
	case field.Reserved:
		f = r.Skip(int64(field.Bits))
	case field.Bytes:
		present := min(int64(field.Bits), r.Left()&^7)
		r.Skip(present)
		if present < int64(field.Bits) {
			f = r.Skip(8).At(int(present / 8))
		}
	case field.Float != nil:
		_, f = r.Float(field.Float)
	default:
		_, f = r.Integer(field)
	}
	return f
}

// Byte is Integer for eight bits that may hold anything.
func (r *Reader) Byte() (uint64, *Fault) {
	if b := r.bits.Ahead(); r.bits.Phase() == 0 && len(b) > 0 {
		r.bits.Skip(1)
		return uint64(b[0]), nil
	}
	x, f := r.bits.Bits(8)
	return x, (*Fault)(f)
}

// Integer reads and checks the bits of one field, sign-extended if it is Signed.
func (r *Reader) Integer(field *Field) (uint64, *Fault) {
	at := r.bits.Offset()
	x, f := r.number(field.Bits, field.Signed)
	lo, hi := uint64(field.Min), uint64(field.Max)
	switch {
	case f != nil:
		return 0, (*Fault)(f)
	case field.Constant && x != lo:
		return 0, (*Fault)(bittoken.WrongConst(x, lo, field.Signed, at))
	case field.Bounded && !bittoken.Within(x, lo, hi):
		return 0, overflow(x, lo, hi, field.Signed, at)
	case field.Machine:
		lo, hi = bittoken.Limits(64, field.Signed)
		if lo, hi = narrow(lo, hi, field.Signed); !bittoken.Within(x, lo, hi) {
			return 0, overflow(x, lo, hi, field.Signed, at)
		}
	}
	return x, nil
}

// Float reads and checks one float.
func (r *Reader) Float(field *Float) (float64, *Fault) {
	at, width := r.bits.Offset(), field.Bits
	if field.Varint {
		width = 0
	}
	raw, f := r.number(width, field.Signed)
	if f != nil {
		return 0, (*Fault)(f)
	}
	v, f := field.unpack(raw, at)
	return v, (*Fault)(f)
}

func (r *Reader) number(width int, signed bool) (uint64, *fault.Fault) {
	if x, ok := r.wholeBytes(width, Order(r.bits.MSB())); ok && signed {
		return bittoken.SignExtend(uint64(x), width), nil
	} else if ok {
		return uint64(x), nil
	}
	if width == 0 {
		x, f := r.bits.Varint(bittoken.LEB128)
		if signed {
			x = bittoken.Unzigzag(x)
		}
		return x, f
	}
	x, f := r.bits.Bits(width)
	if signed {
		x = bittoken.SignExtend(x, width)
	}
	return x, f
}
