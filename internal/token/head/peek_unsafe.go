package head

import (
	"encoding/binary"
	"unsafe"

	"github.com/taut/taut/internal/inline"
)

// noLead stands for a head that is cut short. It is Invalid, which sends the caller
// to its general path.
var noLead Lead

// Peek returns the next lead, and the word for its Arg.
func (r *Reader) Peek() (*Lead, uint64) {
	return inline.Two(func() (*Lead, uint64) {
		if uint(r.Pos) >= uint(len(r.Src)) {
			return &noLead, 0
		}
		l := &r.Syntax.Leads[r.Src[r.Pos]]
		end := r.Pos + int(l.Size)
		if end > len(r.Src) {
			return &noLead, 0
		}
		if end >= 8 {
			return l, WordBefore(r.at(0), end)
		}
		var word uint64
		for i := range end {
			word = word<<8 | uint64(*(*byte)(r.at(i)))
		}
		return l, word
	})
}

// WordBefore returns the eight bytes of src that come before end. Reading backward
// needs no shift, and no special care at the end of a message.
func WordBefore(src unsafe.Pointer, end int) uint64 {
	return binary.BigEndian.Uint64((*[8]byte)(unsafe.Add(src, end-8))[:])
}

// peekShort returns the next lead, and its Length in case it is Short.
func (r *Reader) peekShort() (*Lead, int) {
	if r.Rest() < 2 {
		return &noLead, 0
	}
	two := (*[2]byte)(r.at(r.Pos))
	l := &r.Syntax.Leads[two[0]]
	return l, l.Length(two[1])
}

// Take reads these bytes if they come next. For a constant of up to 24 bytes the
// compiler leaves one comparison for each word.
func (r *Reader) Take(want string) bool {
	return inline.One(func() bool {
		n := len(want)
		if r.Rest() < n {
			return false
		}
		got := unsafe.String((*byte)(r.at(r.Pos)), n)
		if n <= 8 || n > 24 {
			if got != want {
				return false
			}
		} else if wordOf(got, 0) != wordOf(want, 0) || n > 16 && wordOf(got, 8) != wordOf(want, 8) || wordOf(got, n-8) != wordOf(want, n-8) {
			return false
		}
		r.Pos += n
		return true
	})
}

// wordOf returns the eight bytes of text from i onward, which must be there.
func wordOf(text string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(text)), i))[:])
}

func (r *Reader) at(pos int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(r.Src)), pos)
}
