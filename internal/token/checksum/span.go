package checksum

import (
	"sync"

	"github.com/taut/taut/internal/token/bittoken"
)

// A Span is the bits of a message that a sum covers, which are whole bytes.
type Span struct {
	From, To int64
	Own      int64 // where the sum itself starts, inside the span or not
	Width    int   // of the sum
	MSB      bool
}

// maxPooledCopy keeps one huge message from leaving a huge buffer behind.
const maxPooledCopy = 1 << 20

var copies = sync.Pool{New: func() any { return new([]byte) }}

// Sum returns the sum of the span in message, with the sum's own bits as zeros.
// It calls custom if k is Custom. See Of for pseudo. Unless written is set, the
// sum's own bits are zeros already.
func (s Span) Sum(message []byte, k Kind, pseudo uint64, custom func([]byte) uint64, written bool) uint64 {
	inside := written && s.From <= s.Own && s.Own < s.To
	if s.From&7 == 0 {
		switch covered := message[s.From>>3 : s.To>>3 : s.To>>3]; {
		case !inside && k == Custom:
			return custom(covered)
		case !inside:
			return k.Of(covered, pseudo)
		case k.IsInet() && s.Own&7 == 0 && s.Own+16 <= s.To:
			return k.Of(covered, pseudo+Less(covered, int((s.Own-s.From)>>3)))
		}
	}
	if k == Custom { // the user's code never sees pooled memory
		return custom(s.copy(nil, message, inside))
	}
	scratch := copies.Get().(*[]byte)
	*scratch = s.copy((*scratch)[:0], message, inside)
	sum := k.Of(*scratch, pseudo)
	if cap(*scratch) <= maxPooledCopy {
		copies.Put(scratch)
	}
	return sum
}

func (s Span) copy(dst, message []byte, clearOwn bool) []byte {
	dst = bittoken.Shifted(dst, message, s.From, (s.To-s.From)>>3, s.MSB)
	for at := s.Own; clearOwn && at < min(s.Own+int64(s.Width), s.To); at++ {
		bit := at - s.From
		if s.MSB {
			bit ^= 7
		}
		dst[bit>>3] &^= 1 << (bit & 7)
	}
	return dst
}
