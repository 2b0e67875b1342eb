package convert

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/cbortoken"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/walk"
)

// A binaryTarget leaves out the heads of containers until the value is whole,
// since JSON gives a count only at the end. Moving the elements to make room
// for each would take time in proportion to the depth.
type binaryTarget struct {
	format *walk.Format
	body   []byte
	holes  []hole // in the order of body
	open   []int  // the holes whose count is not known yet
	room   head.Room
}

// A hole is where in the body a head belongs.
type hole struct {
	at    int
	heads *head.Heads
	count uint64
}

func (b *binaryTarget) token(t *walk.Token) (f *fault.Fault) {
	s, isCBOR := b.format.Syntax, b.format == walk.CBOR
	switch t.Kind {
	case head.Array:
		b.begin(&s.Arrays)
	case head.Map:
		b.begin(&s.Maps)
	case head.Break:
		last := len(b.open) - 1
		b.holes[b.open[last]].count, b.open = t.Arg, b.open[:last]
	case head.Nil, head.Undefined, head.Simple:
		if n, _ := t.SimpleValue(); isCBOR {
			b.body, f = s.AppendSimple(b.body, n)
		} else if t.Kind == head.Simple {
			return cannotHold(b.format, "the simple value %d", n)
		} else {
			b.body = append(b.body, s.Nil)
		}
	case head.Bool:
		b.body = s.AppendBool(b.body, t.Arg != 0)
	case head.Uint:
		b.body = s.AppendUint(b.body, t.Arg)
	case head.Negative:
		if t.Arg > math.MaxInt64 {
			v := new(big.Int).SetUint64(t.Arg)
			return b.bignum(t, v.Not(v))
		}
		b.body = s.AppendInt(b.body, int64(^t.Arg))
	case head.Float32, head.Float64:
		if v := t.Float(); t.Kind == head.Float64 || b.format == walk.Binc && v == 0 {
			b.float64(v)
		} else {
			b.body = s.AppendFloat32(b.body, math.Float32frombits(uint32(t.Arg)))
		}
	case walk.Numeral:
		return b.numeral(t.Data)
	case head.String:
		if isCBOR && !utf8.Valid(t.Data) {
			return notUnicode(b.format, t.Data)
		}
		b.body = append(s.Strings.Append(b.body, uint64(len(t.Data))), t.Data...)
	case head.Bytes:
		b.body = s.AppendBytes(b.body, t.Data)
	case head.Tag:
		b.body = s.Tags.Append(b.body, t.Arg)
	default:
		if isCBOR || s.TimeIsExt && t.Ext == -1 {
			return cannotHold(b.format, "the extension %d", t.Ext)
		}
		b.body = s.AppendExt(b.body, t.Ext, t.Data)
	}
	return f
}

func (b *binaryTarget) begin(heads *head.Heads) {
	b.open = append(b.open, len(b.holes))
	b.holes = append(b.holes, hole{at: len(b.body), heads: heads})
}

func (b *binaryTarget) float64(v float64) {
	s := b.format.Syntax
	if b.format == walk.Binc && v == 0 && math.Signbit(v) { // Binc's short zero has no sign
		b.body = binary.BigEndian.AppendUint64(append(b.body, s.Float64Lead), math.Float64bits(v))
		return
	}
	b.body = s.AppendFloat64(b.body, v)
}

// numeral writes an integer if the JSON number is written as one, and else a float.
func (b *binaryTarget) numeral(text []byte) *fault.Fault {
	if isFloat(text) {
		v, err := strconv.ParseFloat(string(text), 64)
		mantissa := text[:len(text)-len(bytes.TrimLeft(text, "-.0123456789"))]
		if err != nil || v == 0 && bytes.ContainsAny(mantissa, "123456789") {
			return cannotHold(b.format, "%.40s, which is outside the range of a 64-bit float", text)
		}
		b.float64(v)
		return nil
	}
	if v, err := strconv.ParseInt(string(text), 10, 64); err == nil {
		b.body = b.format.Syntax.AppendInt(b.body, v)
		return nil
	}
	if b.format != walk.CBOR && len(text) > len("18446744073709551615") {
		return b.tooWide(text)
	}
	v, f := parseInteger(text)
	if f != nil {
		return f
	}
	return b.bignum(nil, v)
}

func isFloat(number []byte) bool { return bytes.ContainsAny(number, ".eE") || string(number) == "-0" }

// fraction writes a float only if that is the number, or prints as it: a decimal
// was chosen for its exact digits.
func (b *binaryTarget) fraction(t *walk.Token, number []byte) *fault.Fault {
	if v, err := strconv.ParseFloat(string(number), 64); err == nil && v != 0 && isFloat(number) {
		want, _ := new(big.Rat).SetString(string(number))
		printed, _ := new(big.Rat).SetString(strconv.FormatFloat(v, 'g', -1, 64))
		if want == nil || want.Cmp(printed) != 0 && want.Cmp(new(big.Rat).SetFloat64(v)) != 0 {
			return cannotHold(b.format, "every digit of %.40s, under the tag %d", number, t.Arg)
		}
	}
	return b.numeral(number)
}

func (*binaryTarget) refuse(_ *walk.Token, why *fault.Fault) *fault.Fault { return why }

func (b *binaryTarget) tooWide(digits []byte) *fault.Fault {
	return cannotHold(b.format, "the integer %.40s, which needs more than 64 bits", digits)
}

func (b *binaryTarget) bignum(_ *walk.Token, v *big.Int) *fault.Fault {
	switch s := b.format.Syntax; {
	case v.IsInt64():
		b.body = s.AppendInt(b.body, v.Int64())
	case v.IsUint64():
		b.body = s.AppendUint(b.body, v.Uint64())
	case b.format == walk.CBOR:
		b.body = cbortoken.AppendBigInt(b.body, v)
	case v.BitLen() > 128: // its digits would be slow to work out, and be cut short
		return cannotHold(b.format, "an integer of %d bits, as it has none of more than 64", v.BitLen())
	default:
		return b.tooWide(v.Append(nil, 10))
	}
	return nil
}

func (b *binaryTarget) time(_ *walk.Token, v time.Time) (f *fault.Fault) {
	b.body, f = b.format.Syntax.AppendTime(b.body, v)
	return f
}

func (b *binaryTarget) finish(out io.Writer) error {
	if f := b.format.Syntax.CheckSize(len(b.body)); f != nil {
		return fmt.Errorf("%w: %s", f.Err, f.Why)
	}
	written := 0
	for _, h := range b.holes {
		if _, err := out.Write(b.body[written:h.at]); err != nil {
			return err
		}
		if _, err := out.Write(b.room[:h.heads.Put(&b.room, h.count)]); err != nil {
			return err
		}
		written = h.at
	}
	_, err := out.Write(b.body[written:])
	b.body, b.holes = b.body[:0], b.holes[:0]
	return err
}
