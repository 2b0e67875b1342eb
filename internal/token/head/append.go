package head

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/inline"
)

// MaxSize is the size of the largest head.
const MaxSize = 9

// Room is where a Put method writes. It fills all of it, since one wide store
// beats a branch on the size, and returns how much counts.
type Room = [MaxSize]byte

// Put writes the head with this argument.
func (h *Heads) Put(room *Room, arg uint64) int {
	if arg < 256 {
		packed := h.small[arg]
		binary.LittleEndian.PutUint32(room[:], packed)
		return int(packed >> 24)
	}
	n := bits.Len64(arg | 1)
	room[0] = byte(h.wide[n])
	binary.BigEndian.PutUint64(room[1:], (arg^h.flip)*h.scale[n])
	return int(h.wide[n] >> 24)
}

// PutUint writes v.
func (s *Syntax) PutUint(room *Room, v uint64) int { return s.Ints[0].Put(room, v) }

// PutInt writes v.
func (s *Syntax) PutInt(room *Room, v int64) int {
	return inline.One(func() int {
		if v < 0 {
			return s.Ints[1].Put(room, uint64(^v)+s.negativeAdd)
		}
		return s.Ints[0].Put(room, uint64(v))
	})
}

// PutFloat64 writes f, or returns 0 if the format may have a shorter form.
func (s *Syntax) PutFloat64(room *Room, f float64) int {
	raw := math.Float64bits(f)
	if (raw&s.WholeFloat64 == 0 || math.IsNaN(f)) && s.ShortenFloat64 != nil {
		return 0
	}
	room[0] = s.Float64Lead
	binary.BigEndian.PutUint64(room[1:], raw)
	return 9
}

// PutFloat32 writes f, or returns 0 if the format may have a shorter form.
func (s *Syntax) PutFloat32(room *Room, f float32) int {
	raw := math.Float32bits(f)
	if (raw&s.WholeFloat32 == 0 || f != f) && s.ShortenFloat32 != nil {
		return 0
	}
	room[0] = s.Float32Lead
	binary.BigEndian.PutUint32(room[1:], raw)
	return 5
}

// Append appends the head with this argument.
func (h *Heads) Append(b []byte, arg uint64) []byte {
	if cap(b)-len(b) >= MaxSize {
		return extend(b, h.Put(spare(b), arg))
	}
	return h.appendTight(b, arg)
}

// appendTight serves the end of the capacity, so that a buffer of exactly the
// right size does not grow.
func (h *Heads) appendTight(b []byte, arg uint64) []byte {
	var room Room
	return append(b, room[:h.Put(&room, arg)]...)
}

// AppendUint appends v.
func (s *Syntax) AppendUint(b []byte, v uint64) []byte { return s.Ints[0].Append(b, v) }

// AppendInt appends v.
func (s *Syntax) AppendInt(b []byte, v int64) []byte {
	if cap(b)-len(b) >= MaxSize {
		return b[:len(b)+s.PutInt(spare(b), v)]
	}
	if v < 0 {
		return s.Ints[1].appendTight(b, uint64(^v)+s.negativeAdd)
	}
	return s.Ints[0].appendTight(b, uint64(v))
}

// AppendBool appends v.
func (s *Syntax) AppendBool(b []byte, v bool) []byte { return append(b, s.BoolLead(v)) }

// BoolLead returns the one byte that is v.
func (s *Syntax) BoolLead(v bool) byte {
	var i uint8
	if v {
		i = 1
	}
	return s.Bools[i&1]
}

// AppendFloat64 appends f.
func (s *Syntax) AppendFloat64(b []byte, f float64) []byte {
	if raw := math.Float64bits(f); raw&s.WholeFloat64 != 0 && !math.IsNaN(f) || s.ShortenFloat64 == nil {
		return binary.BigEndian.AppendUint64(append(b, s.Float64Lead), raw)
	}
	return s.ShortenFloat64(b, f)
}

// AppendFloat32 appends f.
func (s *Syntax) AppendFloat32(b []byte, f float32) []byte {
	if raw := math.Float32bits(f); raw&s.WholeFloat32 != 0 && f == f || s.ShortenFloat32 == nil {
		return binary.BigEndian.AppendUint32(append(b, s.Float32Lead), raw)
	}
	return s.ShortenFloat32(b, f)
}

// AppendBytes appends data, as empty if it is nil.
func (s *Syntax) AppendBytes(b, data []byte) []byte {
	return append(s.Bytes.Append(b, uint64(len(data))), data...)
}

// AppendExt appends an extension.
func (s *Syntax) AppendExt(b []byte, ext int8, data []byte) []byte {
	return append(append(s.Exts.Append(b, uint64(len(data))), byte(ext)), data...)
}

// CheckSize refuses a finished message that could hold a length too large for
// its head. One check at the end spares every string and slice its own.
func (s *Syntax) CheckSize(size int) *fault.Fault {
	if s.MaxSize != 0 && uint64(size) > s.MaxSize {
		return s.tooLarge(size)
	}
	return nil
}

func (s *Syntax) tooLarge(size int) *fault.Fault {
	return fault.New(fault.ErrFieldOverflow, fault.NoOffset, "%d bytes are more than the format's lengths can count (%d)", size, s.MaxSize)
}

// TooDeep returns the Fault for a value past MaxDepth.
func TooDeep(offset int) *fault.Fault {
	if offset == fault.NoOffset {
		return fault.New(fault.ErrLimit, offset, "the value nests deeper than MaxDepth, or holds itself")
	}
	return fault.New(fault.ErrLimit, offset, "the input nests deeper than MaxDepth")
}
