//go:build !purego

package kernel

import (
	"reflect"
	"slices"
)

// An unpackStep fills up to 16 bytes of a Go value from up to 16 of the wire.
//
// Whatever the bit order, a byte of the value is cut from two neighbouring
// bytes of the wire. A shuffle brings that pair into a 16-bit lane, a
// multiplication shifts it, and a mask keeps the field's bits. The even and the
// odd bytes of the value are made separately, and then joined.
type unpackStep struct {
	evenShuffle, evenFactor, evenMask vector
	oddShuffle, oddFactor, oddMask    vector

	ceiling vector // 1 for a bool, else 255
	// (x + bias) ^ bias extends every sign at once: see signBias.
	bias vector

	from, to window
	last     bool
	_        [7]byte // keeps the vectors of the next step aligned
}

// A slot is a range of a Go value that one store can fill: it holds only whole
// fields and padding.
type slot struct {
	offset int
	fields []placed
	wire   extent
}

// A target is the one or two slots that one step fills.
type target struct {
	slots    [2]slot // the same slot twice, if there is only one
	width    int
	msbFirst bool
}

// planTargets covers the fields with few, wide stores.
func planTargets(l Layout, fields []placed) []target {
	m := memoryMap{l.Type, make(map[int]*placed), make(map[uintptr]bool)}
	for i, f := range fields {
		for b := range f.Size {
			m.owner[int(f.Offset)+b] = &fields[i]
		}
	}
	var targets []target
	for fields = m.skipCovered(fields); len(fields) > 0; fields = m.skipCovered(fields) {
		t := target{width: laneSize, msbFirst: l.MSBFirst}
		first, ok := m.slotAround(fields[0], t.width, extent{})
		for !ok { // ends at the field's own size, if not before
			t.width /= 2
			first, ok = m.slotAround(fields[0], t.width, extent{})
		}
		t.slots = [2]slot{first, first}
		if fields = m.skipCovered(fields); len(fields) > 0 {
			if second, ok := m.slotAround(fields[0], t.width, first.wire); ok {
				t.slots[1] = second
			}
		}
		targets = append(targets, t)
	}
	return targets
}

// A memoryMap says what each byte of a Go value is.
type memoryMap struct {
	typ     reflect.Type
	owner   map[int]*placed
	covered map[uintptr]bool // the offsets of fields that have a slot
}

func (m memoryMap) skipCovered(fields []placed) []placed {
	for len(fields) > 0 && m.covered[fields[0].Offset] {
		fields = fields[1:]
	}
	return fields
}

// slotAround finds a slot that holds f, and marks its fields as covered. The slot's wire
// bytes must fit in one window together with partner, which is those of the step's other
// slot.
func (m memoryMap) slotAround(f placed, width int, partner extent) (slot, bool) {
	for offset := int(f.Offset); offset >= max(int(f.Offset)+f.Size-width, 0); offset-- {
		if s, ok := m.slotAt(offset, width); ok && partner.union(s.wire).size() <= windowSize {
			for _, f := range s.fields {
				m.covered[f.Offset] = true
			}
			return s, true
		}
	}
	return slot{}, false
}

func (m memoryMap) slotAt(offset, width int) (slot, bool) {
	s, end := slot{offset: offset}, offset+width
	for at := offset; at < end; {
		switch f := m.owner[at]; {
		case f == nil && isPadding(m.typ, uintptr(at)):
			at++
		case f == nil || int(f.Offset) != at || at+f.Size > end:
			return slot{}, false
		default:
			s.fields = append(s.fields, *f)
			s.wire = s.wire.union(extent{f.pos / 8, ceilDiv(f.pos+f.Width, 8)})
			at += f.Size
		}
	}
	return s, true
}

// isPadding reports whether t has a byte at offset that no Go code can name.
func isPadding(t reflect.Type, offset uintptr) bool {
	if offset >= t.Size() {
		return false
	}
	switch t.Kind() {
	case reflect.Array:
		return isPadding(t.Elem(), offset%t.Elem().Size())
	case reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); f.Offset <= offset && offset < f.Offset+f.Type.Size() {
				return f.Name == "_" && isNumeric(f.Type) || isPadding(f.Type, offset-f.Offset)
			}
		}
		return true
	default:
		return false
	}
}

func isNumeric(t reflect.Type) bool {
	if t.Kind() == reflect.Array {
		return isNumeric(t.Elem())
	}
	return t.Kind() <= reflect.Complex128
}

func planUnpack(targets []target, wireSize int) []unpackStep {
	steps := make([]unpackStep, len(targets))
	for i, t := range targets {
		s := &steps[i]
		s.evenShuffle, s.oddShuffle = noBytes(), noBytes()
		s.ceiling = vector(slices.Repeat([]byte{0xff}, windowSize))
		s.from = windowAt(t.slots[0].wire.union(t.slots[1].wire).start, wireSize)
		s.to = window{uint32(t.slots[0].offset), uint32(t.slots[1].offset), uint32(t.width)}
		if t.width == laneSize && s.to.tail == s.to.head+laneSize {
			s.to.width = windowSize
		}
		for lane, slot := range t.slots {
			for _, f := range slot.fields {
				s.addField(lane*laneSize+int(f.Offset)-slot.offset, f, t.msbFirst)
			}
		}
	}
	steps[len(steps)-1].last = true
	return steps
}

// addField makes the step leave f at byte at of the register.
func (s *unpackStep) addField(at int, f placed, msbFirst bool) {
	for low := 0; low < f.Width; low += 8 {
		// bit is the wire's bit that becomes the lowest of this byte. The more
		// significant ones continue in the wire byte that is onward from it.
		bit, onward := f.pos+low, 1
		if msbFirst {
			bit, onward = (f.pos+f.Width-1-low)^7, -1
		}
		shift, count := bit%8, min(8, f.Width-low)
		pair := [2]byte{byte(s.from.index(bit/8, 1)), zeroByte}
		if shift+count > 8 {
			pair[1] = byte(s.from.index(bit/8+onward, 1))
		}
		s.addByte(at+low/8, pair, shift, count)
	}
	switch f.Kind {
	case Bool:
		s.ceiling[at] = 1
	case Signed:
		s.bias.set(at, signBias(f.Width, f.Size))
	}
}

// addByte makes byte at of the register the lowest count bits of pair>>shift.
func (s *unpackStep) addByte(at int, pair [2]byte, shift, count int) {
	if at%2 == 1 { // the upper byte of the product's low half
		copy(s.oddShuffle[at-1:], pair[:])
		s.oddFactor.set(at-1, 1<<(8-shift))
		s.oddMask.set(at, ones(count))
		return
	}
	if shift == 0 { // 1<<16 does not fit in a factor
		pair, shift = [2]byte{zeroByte, pair[0]}, 8
	}
	copy(s.evenShuffle[at:], pair[:]) // the lower byte of the product's high half
	s.evenFactor.set(at, 1<<(16-shift))
	s.evenMask.set(at, ones(count))
}
