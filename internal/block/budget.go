package block

import (
	"maps"
	"math"
	"math/bits"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
)

// SetLimit makes the call that p serves fail once it has allocated more than this
// many bytes. Zero is no limit.
func (p *Pool) SetLimit(bytes int) { p.limit = uint64(bytes) }

// Fits reports whether this many more bytes are within the limit.
func (p *Pool) Fits(bytes uint64) bool { return p.limit == 0 || p.spent+bytes <= p.limit }

// Left returns how many more bytes are within the limit.
func (p *Pool) Left() uint64 {
	if p.limit == 0 {
		return math.MaxUint64
	}
	return p.limit - min(p.spent, p.limit)
}

// Spend counts bytes that are about to be allocated, and reports whether they may be.
func (p *Pool) Spend(bytes uint64) bool {
	p.spent += bytes
	return p.Fits(0)
}

// Check returns a Fault at the given offset if the limit has been passed.
func (p *Pool) Check(offset int) *fault.Fault {
	if p.limit == 0 { // apart from the rest, so that this much is inlined
		return nil
	}
	return p.check(offset)
}

func (p *Pool) check(offset int) *fault.Fault {
	if p.Fits(0) {
		return nil
	}
	return fault.New(fault.ErrLimit, offset, "decoding takes more than MaxMemory (%d bytes)", p.limit)
}

// Own returns n zero elements in an allocation of their own, or nil if that would pass
// the limit.
func Own[T any](p *Pool, n int) []T {
	if !p.Spend(uint64(n) * uint64(memory.SizeOf[T]())) {
		return nil
	}
	return make([]T, n)
}

// SpendZone counts the Location that was allocated for t. Go shares the Locations whose
// offset is whole hours, so those cost nothing.
func (p *Pool) SpendZone(t *time.Time) {
	const locationSize = 160
	if zone := t.Location(); zone != time.UTC && zone != time.Local {
		if _, offset := t.Zone(); offset%3600 != 0 {
			p.spent += locationSize
		}
	}
}

// The memory that Go's maps take. These are estimates, which serve only MaxMemory.
const (
	SmallMap = 8 // up to this many entries need no table, so a size hint costs nothing

	mapHeader  = 48
	largeEntry = 256 // the entry size above which keys or values are allocated one by one
)

// MapSize returns about how many bytes a map takes that is made for n entries, each
// a key and a value of this size together.
func MapSize(n int, entry uintptr) uint64 {
	slot, apart := slotSize(entry)
	slots := uint64(min(n, 1)) * SmallMap
	if n > SmallMap {
		slots = 1 << bits.Len64(uint64(n)*8/7-1)
	}
	return mapHeader + slots*slot + uint64(n)*apart
}

// MapGrowth returns about how many bytes the entry i adds to a map that was made empty.
func MapGrowth(i int, entry uintptr) uint64 {
	slot, apart := slotSize(entry)
	switch {
	case i == 0:
		return SmallMap*slot + apart
	case i < SmallMap:
		return apart
	}
	return 4*slot + apart // tables double, and none is ever full
}

func slotSize(entry uintptr) (slot, apart uint64) {
	if entry > largeEntry {
		return 32, uint64(entry)
	}
	return uint64(entry+7)&^7 + 2, 0
}

// IsSparse reports whether a map that was made for room entries, and got only n,
// should be made again. That happens when a message repeats its keys.
func IsSparse(n, room int) bool { return room > SmallMap && n < room/2 }

// Fit returns m, which was made for room entries, or a smaller copy if it IsSparse.
func Fit[M ~map[K]V, K comparable, V any](m M, room int) M {
	if !IsSparse(len(m), room) {
		return m
	}
	fitted := make(M, len(m))
	maps.Copy(fitted, m)
	return fitted
}
