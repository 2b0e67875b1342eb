package packet

import (
	"encoding/binary"
	"math"
)

// These reads advance even when they fail. The compiler then knows every offset
// in a run of them, and drops their bounds checks.

// ReadBool reads one byte, and reports whether it is not zero.
func (r *Reader) ReadBool() bool { return r.ReadUint8() != 0 }

// ReadUint8 reads one byte.
func (r *Reader) ReadUint8() (v uint8) {
	b, i := r.buf, r.pos
	if uint(i) >= uint(len(b)) {
		r.lack(1)
	} else {
		v = b[i]
	}
	r.pos = i + 1
	return v
}

// ReadInt8 reads one byte.
func (r *Reader) ReadInt8() int8 { return int8(r.ReadUint8()) }

// ReadUint16 reads 2 bytes, little-endian.
func (r *Reader) ReadUint16() (v uint16) {
	b, i := r.buf, r.pos
	if uint(i+1) >= uint(len(b)) {
		r.lack(2)
	} else {
		v = binary.LittleEndian.Uint16(b[i : i+2 : i+2])
	}
	r.pos = i + 2
	return v
}

// ReadInt16 reads 2 bytes, little-endian.
func (r *Reader) ReadInt16() int16 { return int16(r.ReadUint16()) }

// ReadUint32 reads 4 bytes, little-endian.
func (r *Reader) ReadUint32() (v uint32) {
	b, i := r.buf, r.pos
	if uint(i+3) >= uint(len(b)) {
		r.lack(4)
	} else {
		v = binary.LittleEndian.Uint32(b[i : i+4 : i+4])
	}
	r.pos = i + 4
	return v
}

// ReadInt32 reads 4 bytes, little-endian.
func (r *Reader) ReadInt32() int32 { return int32(r.ReadUint32()) }

// ReadFloat32 reads 4 bytes of IEEE 754, little-endian.
func (r *Reader) ReadFloat32() float32 { return math.Float32frombits(r.ReadUint32()) }

// ReadUint64 reads 8 bytes, little-endian.
func (r *Reader) ReadUint64() (v uint64) {
	b, i := r.buf, r.pos
	if uint(i+7) >= uint(len(b)) {
		r.lack(8)
	} else {
		v = binary.LittleEndian.Uint64(b[i : i+8 : i+8])
	}
	r.pos = i + 8
	return v
}

// ReadInt64 reads 8 bytes, little-endian.
func (r *Reader) ReadInt64() int64 { return int64(r.ReadUint64()) }

// ReadFloat64 reads 8 bytes of IEEE 754, little-endian.
func (r *Reader) ReadFloat64() float64 { return math.Float64frombits(r.ReadUint64()) }

// ReadUint16BE reads 2 bytes, big-endian.
func (r *Reader) ReadUint16BE() (v uint16) {
	b, i := r.buf, r.pos
	if uint(i+1) >= uint(len(b)) {
		r.lack(2)
	} else {
		v = binary.BigEndian.Uint16(b[i : i+2 : i+2])
	}
	r.pos = i + 2
	return v
}

// ReadInt16BE reads 2 bytes, big-endian.
func (r *Reader) ReadInt16BE() int16 { return int16(r.ReadUint16BE()) }

// ReadUint32BE reads 4 bytes, big-endian.
func (r *Reader) ReadUint32BE() (v uint32) {
	b, i := r.buf, r.pos
	if uint(i+3) >= uint(len(b)) {
		r.lack(4)
	} else {
		v = binary.BigEndian.Uint32(b[i : i+4 : i+4])
	}
	r.pos = i + 4
	return v
}

// ReadInt32BE reads 4 bytes, big-endian.
func (r *Reader) ReadInt32BE() int32 { return int32(r.ReadUint32BE()) }

// ReadFloat32BE reads 4 bytes of IEEE 754, big-endian.
func (r *Reader) ReadFloat32BE() float32 { return math.Float32frombits(r.ReadUint32BE()) }

// ReadUint64BE reads 8 bytes, big-endian.
func (r *Reader) ReadUint64BE() (v uint64) {
	b, i := r.buf, r.pos
	if uint(i+7) >= uint(len(b)) {
		r.lack(8)
	} else {
		v = binary.BigEndian.Uint64(b[i : i+8 : i+8])
	}
	r.pos = i + 8
	return v
}

// ReadInt64BE reads 8 bytes, big-endian.
func (r *Reader) ReadInt64BE() int64 { return int64(r.ReadUint64BE()) }

// ReadFloat64BE reads 8 bytes of IEEE 754, big-endian.
func (r *Reader) ReadFloat64BE() float64 { return math.Float64frombits(r.ReadUint64BE()) }
