package handwritten

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"

	"github.com/taut/taut/internal/lab/suite/deltas"
)

func init() {
	deltas.Add("delta", func() (deltas.Entry, error) { return deltas.Entry{Encode: appendDelta, Decode: decodeDelta}, nil })
}

// A delta is the tick, then a list of edits. Each says how many of the base's
// entities to keep first. The code relies on the order of IDs, and masks values
// that are too wide.
const (
	editEnd = iota
	editChange
	editRemove
	editInsert
)

// The widths of an entity's fields after its ID, and of a small change in each.
var (
	fieldWidths = [...]uint{18, 18, 14, 9, 10, 10, 8, 6, 6, 4, 1}
	stepWidths  = [len(fieldWidths)]uint{7, 7, 4, 5, 4, 4}
)

// Fields from this one on rarely change, and share a bit that says if any did.
const firstRare = 6

type rawFields [len(fieldWidths)]int32

func quantize(e *deltas.Entity) rawFields {
	units := func(x float32) int32 { return int32(math.Round(float64(x / deltas.Unit))) }
	f := rawFields{
		units(e.X), units(e.Y), units(e.Z), int32(e.Heading), int32(e.VX), int32(e.VY),
		int32(e.Health), int32(e.Animation), int32(e.Kind), int32(e.Team),
	}
	if e.Visible {
		f[10] = 1
	}
	return f
}

// entity takes fields that may have been sign-extended.
func (f *rawFields) entity(id uint16) deltas.Entity {
	return deltas.Entity{
		ID: id, X: float32(f[0]) * deltas.Unit, Y: float32(f[1]) * deltas.Unit, Z: float32(f[2]) * deltas.Unit,
		Heading: uint16(f[3] & 511), VX: int16(f[4]), VY: int16(f[5]),
		Health: uint8(f[6]), Animation: uint8(f[7] & 63), Kind: uint8(f[8] & 63), Team: uint8(f[9] & 15), Visible: f[10] != 0,
	}
}

func appendDelta(dst []byte, base, world *deltas.World) ([]byte, error) {
	w := bitWriter{out: dst}
	w.gamma(world.Tick - base.Tick)
	old, now, kept := base.Entities, world.Entities, uint32(0)
	for len(old) > 0 || len(now) > 0 {
		switch {
		case len(now) == 0 || len(old) > 0 && old[0].ID < now[0].ID:
			w.edit(editRemove, kept)
			old, kept = old[1:], 0
		case len(old) == 0 || old[0].ID > now[0].ID:
			w.edit(editInsert, kept)
			w.write(uint32(now[0].ID), 16)
			for i, v := range quantize(&now[0]) {
				w.write(uint32(v), fieldWidths[i])
			}
			now, kept = now[1:], 0
		case old[0] == now[0]:
			old, now, kept = old[1:], now[1:], kept+1
		default:
			w.edit(editChange, kept)
			w.changes(quantize(&old[0]), quantize(&now[0]))
			old, now, kept = old[1:], now[1:], 0
		}
	}
	w.write(editEnd, 2)
	return w.finish(), nil
}

var errDamagedDelta = errors.New("damaged delta")

func decodeDelta(src []byte, base, world *deltas.World) error {
	r := bitReader{in: src}
	world.Tick = base.Tick + r.gamma()
	old, now := base.Entities, world.Entities[:0]
	for edit := r.read(2); edit != editEnd; edit = r.read(2) {
		kept := uint(r.gamma())<<3 | uint(r.read(3))
		if kept > uint(len(old)) || kept == uint(len(old)) && edit != editInsert {
			return errDamagedDelta
		}
		now, old = append(now, old[:kept]...), old[kept:]
		switch edit {
		case editRemove:
			old = old[1:]
		case editInsert:
			id := uint16(r.read(16))
			var f rawFields
			for i := range f {
				f[i] = r.signed(fieldWidths[i])
			}
			now = append(now, f.entity(id))
		case editChange:
			f := quantize(&old[0])
			r.changes(&f)
			now, old = append(now, f.entity(old[0].ID)), old[1:]
		}
	}
	if world.Entities = append(now, old...); r.short {
		return errDamagedDelta
	}
	return nil
}

// A bitWriter writes the least significant bit first.
type bitWriter struct {
	out     []byte
	pending uint64
	count   uint
}

func (w *bitWriter) write(v uint32, width uint) {
	w.pending |= uint64(v) & (1<<width - 1) << w.count
	if w.count += width; w.count >= 32 {
		w.out = binary.LittleEndian.AppendUint32(w.out, uint32(w.pending))
		w.pending, w.count = w.pending>>32, w.count-32
	}
}

func (w *bitWriter) flag(set bool) bool {
	if set {
		w.write(1, 1)
	} else {
		w.write(0, 1)
	}
	return set
}

// gamma spends fewer bits on a smaller number.
func (w *bitWriter) gamma(v uint32) {
	width := uint(bits.Len32(v+1)) - 1
	w.write(1<<width, width+1)
	w.write(v+1, width)
}

func (w *bitWriter) edit(kind, kept uint32) {
	w.write(kind, 2)
	w.gamma(kept >> 3)
	w.write(kept, 3)
}

func (w *bitWriter) changes(old, now rawFields) {
	for i, v := range now {
		if i == firstRare && !w.flag([len(now) - firstRare]int32(old[i:]) != [len(now) - firstRare]int32(now[i:])) {
			return
		}
		change, step := v-old[i], stepWidths[i]
		switch {
		case !w.flag(change != 0):
		case step > 0 && w.flag(uint32(change+1<<(step-1)) < 1<<step):
			w.write(uint32(change), step)
		default:
			w.write(uint32(v), fieldWidths[i])
		}
	}
}

func (w *bitWriter) finish() []byte {
	return binary.LittleEndian.AppendUint32(w.out, uint32(w.pending))[:len(w.out)+int(w.count+7)/8]
}

// A bitReader gives zeros past the end, and notes that it did.
type bitReader struct {
	in      []byte
	pending uint64
	count   uint
	short   bool
}

func (r *bitReader) read(width uint) uint32 {
	if r.count < width {
		r.fill(width)
	}
	v := r.pending & (1<<width - 1)
	r.pending, r.count = r.pending>>width, r.count-width
	return uint32(v)
}

func (r *bitReader) fill(width uint) {
	for ; r.count <= 56 && len(r.in) > 0; r.in = r.in[1:] {
		r.pending, r.count = r.pending|uint64(r.in[0])<<r.count, r.count+8
	}
	if r.count < width {
		r.count, r.short = width, true
	}
}

func (r *bitReader) signed(width uint) int32 { return int32(r.read(width)<<(32-width)) >> (32 - width) }

func (r *bitReader) gamma() uint32 {
	width := uint(0)
	for width < 31 && r.read(1) == 0 {
		width++
	}
	return 1<<width + r.read(width) - 1
}

func (r *bitReader) changes(f *rawFields) {
	for i := range f {
		switch {
		case i == firstRare && r.read(1) == 0:
			return
		case r.read(1) == 0:
		case stepWidths[i] > 0 && r.read(1) == 1:
			f[i] += r.signed(stepWidths[i])
		default:
			f[i] = r.signed(fieldWidths[i])
		}
	}
}
