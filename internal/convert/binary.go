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
		return b.numeral(t)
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

// numeral writes an integer if the text is that of one, and else a float.
func (b *binaryTarget) numeral(t *walk.Token) *fault.Fault {
	if bytes.ContainsAny(t.Data, ".eE") || string(t.Data) == "-0" {
		v, err := strconv.ParseFloat(string(t.Data), 64)
		mantissa := t.Data[:len(t.Data)-len(bytes.TrimLeft(t.Data, "-.0123456789"))]
		if err != nil || v == 0 && bytes.ContainsAny(mantissa, "123456789") {
			return cannotHold(b.format, "%.40s, which is outside the range of a 64-bit float", t.Data)
		}
		b.float64(v)
		return nil
	}
	if v, err := strconv.ParseInt(string(t.Data), 10, 64); err == nil {
		b.body = b.format.Syntax.AppendInt(b.body, v)
		return nil
	}
	v, f := t.Bignum()
	if f != nil {
		return f
	}
	return b.bignum(t, v)
}

func (b *binaryTarget) bignum(_ *walk.Token, v *big.Int) *fault.Fault {
	switch s := b.format.Syntax; {
	case v.IsInt64():
		b.body = s.AppendInt(b.body, v.Int64())
	case v.IsUint64():
		b.body = s.AppendUint(b.body, v.Uint64())
	case b.format == walk.CBOR:
		b.body = cbortoken.AppendBigInt(b.body, v)
	default:
		return cannotHold(b.format, "the integer %.40s, which needs more than 64 bits", v.String())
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
