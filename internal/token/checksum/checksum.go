// Package checksum works out the sums that a bits tag can name.
package checksum

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
	"sync"
)

// A Kind is one way to work out a sum. The zero Kind is a method of the user's.
// Generated code holds these numbers, so they must not change.
type Kind uint8

const (
	Custom Kind = iota
	CRC16Modbus
	CRC16XModem
	CRC16CCITTFalse
	CRC32
	CRC32C
	Inet // the complement of the ones' complement sum of big-endian words
	UDP  // Inet, where 0 means that there is no sum
)

// Names has each Kind's name in a tag.
var Names = [...]string{
	CRC16Modbus: "crc16-modbus", CRC16XModem: "crc16-xmodem", CRC16CCITTFalse: "crc16-ccitt-false",
	CRC32: "crc32", CRC32C: "crc32c", Inet: "inet", UDP: "udp",
}

// Bits returns the width of a sum.
func (k Kind) Bits() int64 {
	if k == CRC32 || k == CRC32C {
		return 32
	}
	return 16
}

// IsInet reports whether k adds up words, and so may have a pseudo-header.
func (k Kind) IsInet() bool { return k == Inet || k == UDP }

// Of returns the sum to write for covered. For Inet and UDP, pseudo is the Words
// of a pseudo-header, or 0.
func (k Kind) Of(covered []byte, pseudo uint64) uint64 {
	switch k {
	case Inet, UDP:
		return k.Finish(Words(covered) + pseudo)
	case CRC32:
		return uint64(crc32.ChecksumIEEE(covered))
	case CRC32C:
		return uint64(crc32.Checksum(covered, crc32.MakeTable(crc32.Castagnoli)))
	case CRC16Modbus:
		return uint64(modbus().update(0xffff, covered))
	case CRC16XModem:
		return uint64(bits.ReverseBytes16(ccitt().update(0, covered)))
	}
	return uint64(bits.ReverseBytes16(ccitt().update(0xffff, covered)))
}

// Passes reports whether a sum that was found is as good as the one from Of.
func (k Kind) Passes(found, want uint64) bool {
	return found == want || k.IsInet() && found^want == 0xffff && found%0xffff == 0 || k == UDP && found == 0
}

// Finish turns a total of Words into the sum to write, for Inet and UDP.
func (k Kind) Finish(total uint64) uint64 {
	total = total>>32 + total&0xffffffff
	total = total>>16 + total&0xffff
	total = total>>16 + total&0xffff
	total = total>>16 + total&0xffff
	if k == UDP && total == 0xffff {
		return total
	}
	return total ^ 0xffff
}

// Words adds up the big-endian 16-bit words of b, modulo 0xffff. The result is
// below 2^48, so that several can be added, and is 0 only if b is all zeros.
func Words(b []byte) uint64 {
	// The sum does not depend on byte order, so it is swapped once, at the end.
	var sum, carries, carry uint64
	for ; len(b) >= 32; b = b[32:] {
		sum, carry = bits.Add64(sum, binary.LittleEndian.Uint64(b), 0)
		sum, carry = bits.Add64(sum, binary.LittleEndian.Uint64(b[8:]), carry)
		sum, carry = bits.Add64(sum, binary.LittleEndian.Uint64(b[16:]), carry)
		sum, carry = bits.Add64(sum, binary.LittleEndian.Uint64(b[24:]), carry)
		carries += carry
	}
	sum = sum>>32 + sum&0xffffffff + carries
	for ; len(b) >= 4; b = b[4:] {
		sum += uint64(binary.LittleEndian.Uint32(b))
	}
	if len(b) >= 2 {
		sum, b = sum+uint64(binary.LittleEndian.Uint16(b)), b[2:]
	}
	if len(b) > 0 {
		sum += uint64(b[0])
	}
	return (sum>>32 + sum&0xffffffff) << 8 // times 256 swaps a word's bytes, modulo 0xffff
}

// WordsOf is Words for the big-endian bytes of a number.
func WordsOf(x uint64) uint64 { return x>>32 + x&0xffffffff }

// Less returns what to add to the Words of covered so that the two bytes at the
// offset own count as zeros. That serves to check a sum, but not to write one,
// since it may turn one of the two zeros into the other.
func Less(covered []byte, own int) uint64 {
	word := ^binary.BigEndian.Uint16(covered[own:])
	return uint64(word) << (own & 1 * 8)
}

// A table has what each byte does to a 16-bit CRC whose low byte goes out first.
type table [256]uint16

func (t *table) update(crc uint16, b []byte) uint16 {
	for _, c := range b {
		crc = crc>>8 ^ t[byte(crc)^c]
	}
	return crc
}

var modbus = sync.OnceValue(func() *table {
	t := new(table)
	for i := range t {
		crc := uint16(i)
		for range 8 {
			crc = crc>>1 ^ 0xa001&-(crc&1)
		}
		t[i] = crc
	}
	return t
})

// ccitt is kept with its bytes swapped, so that the same loop serves it.
var ccitt = sync.OnceValue(func() *table {
	t := new(table)
	for i := range t {
		crc := uint16(i) << 8
		for range 8 {
			crc = crc<<1 ^ 0x1021&-(crc>>15)
		}
		t[i] = bits.ReverseBytes16(crc)
	}
	return t
})
