package packed

import (
	"encoding/binary"
	"math/bits"

	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// A record is an element of the kind that most protocols list their options in: a
// few small integers, then bytes whose length one of those gives. A tag at the start
// may say that nothing follows it.
//
// The quick loops would take five or more instructions for each, so one instruction
// does the whole list. If it meets anything unusual, the usual ones start it again.
type record struct {
	size   uintptr
	msb    bool
	data   uintptr // the offset of the []byte
	fields []recordField

	// An element without its conditional fields, and one with them.
	shortFields           int
	shortBytes, longBytes int

	tag     recordField
	isShort [256]bool // by the tag

	length recordField // a prefix has no size, as it is not in memory
	extra  int64       // the bytes of data are the length plus this
}

// A recordField lies in the element's first eight bytes, read as one word.
type recordField struct {
	offset, size uintptr
	shift        uint8
	mask         uint64
}

func (f *recordField) in(word uint64) uint64 { return word >> (f.shift & 63) & f.mask }

// recordOf returns the record that the elements of the slice n are, or nil.
func recordOf(n *Node) *record {
	if n.Kind != layout.Slice || n.Elem.Kind != layout.Struct || len(n.Elem.Members) == 0 || n.Elem.MSB != n.MSB {
		return nil
	}
	members := n.Elem.Members
	data := members[len(members)-1]
	r := &record{size: n.Elem.Size, msb: n.Elem.MSB, data: data.Offset}
	if data.Node.Kind != layout.Slice || !data.Node.HoldsBytes() || data.Node.Count != nil || data.Node.Pad != 0 {
		return nil
	}

	var used, short int64
	place := func(n *layout.Node) recordField {
		f := recordField{shift: uint8(used), mask: 1<<n.Bits - 1}
		if used += n.Bits; r.msb {
			f.shift = uint8(64 - used)
		}
		return f
	}
	byField := map[*layout.Field]recordField{}
	for i, m := range members {
		isLong := m.If != nil || r.shortFields < i
		if m.Pointer || m.Name == "_" || m.Align != 0 || m.Sum != nil || m.SelfIf || m.Node.MSB != r.msb ||
			isLong && (m.If == nil || data.If == nil || m.If.Text != data.If.Text) {
			return nil
		}
		if m == data {
			break
		}
		if m.Node.Kind != layout.Uint || !m.Node.isPlain() || m.Node.Size > 4 {
			return nil
		}
		f := place(m.Node.Node)
		f.offset, f.size = m.Offset, m.Node.Size
		if r.fields, byField[m.Field] = append(r.fields, f), f; !isLong {
			r.shortFields, short = i+1, used
		}
	}

	switch prefix, size := data.Node.Prefix, data.Node.Node.Size; {
	case prefix != nil && prefix.Varint == 0 && prefix.Bits <= 32 && prefix.MSB == r.msb && used%8 == 0:
		r.length = place(prefix)
	case size.Derives() && size.Factor == 1 && onlyField(size) != nil:
		extra, err := evaluate(size.Term, 0)
		if r.length, r.extra = byField[onlyField(size)], int64(extra.Low()); err != nil || !size.Exact || r.extra != int64(int32(r.extra)) {
			return nil
		}
	default:
		return nil
	}
	if r.shortBytes, r.longBytes = int(short/8), int(used/8); used > 64 || (used|short)%8 != 0 || data.If != nil && short == 64 {
		return nil
	}
	if data.If != nil && !r.learnTag(data.If, byField[onlyField(data.If)]) {
		return nil
	}
	return r
}

// learnTag works out the condition for each value of the field that it names.
func (r *record) learnTag(condition *layout.Expr, tag recordField) bool {
	r.tag = tag
	for x := range min(tag.mask+1, uint64(len(r.isShort))) {
		holds, err := evaluate(condition.Term, x)
		if r.isShort[x] = !holds.Holds(); err != nil {
			return false
		}
	}
	return tag.size != 0 && tag.mask < uint64(len(r.isShort)) && tag != r.length
}

// onlyField returns the field of its own struct that e names, if it names nothing else.
func onlyField(e *layout.Expr) *layout.Field {
	refs := e.Refs()
	for _, ref := range refs {
		if len(ref) != 1 || ref[0] != refs[0][0] {
			return nil
		}
	}
	if refs == nil || e.LooksOutside() {
		return nil
	}
	return refs[0][0]
}

// evaluate returns the value of t when the one field in it is x.
func evaluate(t *layout.Term, x uint64) (bittoken.Wide, error) {
	switch {
	case t == nil:
		return bittoken.Wide{}, nil
	case t.Ref != nil:
		return bittoken.Widen(x, false), nil
	case t.Op == "":
		return t.Value, nil
	}
	a, err := evaluate(t.X, x)
	if err != nil {
		return a, err
	}
	b, err := evaluate(t.Y, x)
	if err != nil {
		return b, err
	}
	return bittoken.Apply(t.Op, a, b)
}

// decode fills the slice from src[at:end], and reports whether that is whole records
// for which it has room.
func (r *record) decode(slice memory.Pointer, src []byte, at, end int, borrows bool) bool {
	first, n := slice.Load(), 0
	for ; at < end; n++ {
		if n == slice.Capacity() {
			return false
		}
		word := wordAt(src, at)
		if r.msb {
			word = bits.ReverseBytes64(word)
		}
		v, length := first.Field(uintptr(n)*r.size), 0
		if r.isShort[uint8(r.tag.in(word))] {
			at += r.shortBytes
			word &= r.shortMask()
			*v.Field(r.data).Bytes() = nil
		} else {
			at += r.longBytes
			wide := int64(r.length.in(word)) + r.extra
			if at > end || uint64(wide) > uint64(end-at) {
				return false
			}
			if length = int(wide); borrows {
				borrowBytes(v.Field(r.data), memory.First(src), 8*int64(at), wide)
			} else {
				data := v.Field(r.data).Bytes()
				*data = append((*data)[:0], src[at:at+length]...)
			}
		}
		for i := range r.fields {
			f := &r.fields[i]
			storeUnsigned(v.Field(f.offset), f.size, f.in(word))
		}
		at += length
	}
	slice.SetLen(n)
	return at == end
}

// shortMask returns the bits of a word that a short element has.
func (r *record) shortMask() uint64 {
	if r.msb {
		return ^(^uint64(0) >> (8 * r.shortBytes & 63))
	}
	return 1<<(8*r.shortBytes&63) - 1
}

// wordAt returns the eight bytes from src[at] on, with zeros for those past the end.
func wordAt(src []byte, at int) (word uint64) {
	if at+8 <= len(src) {
		return binary.LittleEndian.Uint64(src[at:])
	}
	for i, b := range src[at:] {
		word |= uint64(b) << (8 * i & 63)
	}
	return word
}

// encode writes the slice at buf[at:], and returns where it ends. That is -1 if it lacks
// room, or if an element is wrong.
func (r *record) encode(slice memory.Pointer, buf []byte, at int) int {
	first, n := slice.Elements()
	for i := range uintptr(n) {
		v := first.Field(i * r.size)
		data, size := *v.Field(r.data).Bytes(), r.longBytes
		isShort := r.tag.size != 0 && r.isShort[uint8(loadUnsigned(v.Field(r.tag.offset), r.tag.size))]

		var word, excess uint64
		for j := range r.fields {
			if f := &r.fields[j]; isShort || f.shift != r.length.shift {
				x := loadUnsigned(v.Field(f.offset), f.size)
				word, excess = word|x<<(f.shift&63), excess|x&^f.mask
			}
		}
		if isShort {
			size, excess = r.shortBytes, excess|word&^r.shortMask()|uint64(len(data))
		} else {
			x := uint64(int64(len(data)) - r.extra)
			word, excess = word|x<<(r.length.shift&63), excess|x&^r.length.mask
		}
		if excess != 0 || size+len(data) > len(buf)-at {
			return -1
		}
		if r.msb {
			word = bits.ReverseBytes64(word)
		}
		for end := at + size; at < end; at++ {
			buf[at], word = byte(word), word>>8
		}
		if len(data) > 0 {
			at += copy(buf[at:], data)
		}
	}
	return at
}
