package packet

import "math"

// Appending straight to w.buf stores only its length, where going through
// encoding/binary would store all three words of the slice.

// WriteBool writes one byte: 1 for true, 0 for false.
func (w *Writer) WriteBool(v bool) {
	var b uint8
	if v {
		b = 1
	}
	w.WriteUint8(b)
}

// WriteUint8 writes one byte.
func (w *Writer) WriteUint8(v uint8) { w.buf = append(w.buf, v) }

// WriteInt8 writes one byte.
func (w *Writer) WriteInt8(v int8) { w.WriteUint8(uint8(v)) }

// WriteUint16 writes 2 bytes, little-endian.
func (w *Writer) WriteUint16(v uint16) {
	w.buf = append(w.buf, byte(v), byte(v>>8))
}

// WriteInt16 writes 2 bytes, little-endian.
func (w *Writer) WriteInt16(v int16) { w.WriteUint16(uint16(v)) }

// WriteUint32 writes 4 bytes, little-endian.
func (w *Writer) WriteUint32(v uint32) {
	w.buf = append(w.buf, byte(v), byte(v>>8), byte(v>>16), byte(v>>24))
}

// WriteInt32 writes 4 bytes, little-endian.
func (w *Writer) WriteInt32(v int32) { w.WriteUint32(uint32(v)) }

// WriteFloat32 writes 4 bytes of IEEE 754, little-endian.
func (w *Writer) WriteFloat32(v float32) { w.WriteUint32(math.Float32bits(v)) }

// WriteUint64 writes 8 bytes, little-endian.
func (w *Writer) WriteUint64(v uint64) {
	w.buf = append(w.buf, byte(v), byte(v>>8), byte(v>>16), byte(v>>24), byte(v>>32), byte(v>>40), byte(v>>48), byte(v>>56))
}

// WriteInt64 writes 8 bytes, little-endian.
func (w *Writer) WriteInt64(v int64) { w.WriteUint64(uint64(v)) }

// WriteFloat64 writes 8 bytes of IEEE 754, little-endian.
func (w *Writer) WriteFloat64(v float64) { w.WriteUint64(math.Float64bits(v)) }

// WriteUint16BE writes 2 bytes, big-endian.
func (w *Writer) WriteUint16BE(v uint16) {
	w.buf = append(w.buf, byte(v>>8), byte(v))
}

// WriteInt16BE writes 2 bytes, big-endian.
func (w *Writer) WriteInt16BE(v int16) { w.WriteUint16BE(uint16(v)) }

// WriteUint32BE writes 4 bytes, big-endian.
func (w *Writer) WriteUint32BE(v uint32) {
	w.buf = append(w.buf, byte(v>>24), byte(v>>16), byte(v>>8), byte(v))
}

// WriteInt32BE writes 4 bytes, big-endian.
func (w *Writer) WriteInt32BE(v int32) { w.WriteUint32BE(uint32(v)) }

// WriteFloat32BE writes 4 bytes of IEEE 754, big-endian.
func (w *Writer) WriteFloat32BE(v float32) { w.WriteUint32BE(math.Float32bits(v)) }

// WriteUint64BE writes 8 bytes, big-endian.
func (w *Writer) WriteUint64BE(v uint64) {
	w.buf = append(w.buf, byte(v>>56), byte(v>>48), byte(v>>40), byte(v>>32), byte(v>>24), byte(v>>16), byte(v>>8), byte(v))
}

// WriteInt64BE writes 8 bytes, big-endian.
func (w *Writer) WriteInt64BE(v int64) { w.WriteUint64BE(uint64(v)) }

// WriteFloat64BE writes 8 bytes of IEEE 754, big-endian.
func (w *Writer) WriteFloat64BE(v float64) { w.WriteUint64BE(math.Float64bits(v)) }
