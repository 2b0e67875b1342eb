package bitpack_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math/bits"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

// ExpGolomb is H.264's ue(v): as many zeros as n+1 has bits after its first,
// and then n+1.
type ExpGolomb uint32

func (n ExpGolomb) MarshalBits(w *bitpack.Writer) error {
	v := uint64(n) + 1
	w.WriteBits(0, bits.Len64(v)-1)
	w.WriteBits(v, bits.Len64(v))
	return w.Err()
}

func (n *ExpGolomb) UnmarshalBits(r *bitpack.Reader) error {
	zeros := 0
	for zeros <= 32 && r.ReadBits(1) == 0 {
		zeros++
	}
	v := 1<<zeros + r.ReadBits(zeros) - 1
	if v>>32 != 0 {
		return taut.ErrFieldOverflow
	}
	*n = ExpGolomb(v)
	return r.Err()
}

func Example_expGolomb() {
	type Parameters struct {
		_      struct{} `bits:"msb"`
		Values [4]ExpGolomb
	}
	wire, err := bitpack.Marshal(&Parameters{Values: [4]ExpGolomb{0, 1, 2, 7}})
	fmt.Printf("%08b %v\n", wire, err)
	// Output: [10100110 00100000] <nil>
}

// A PNGChunk is followed on the wire by the CRC of its type and data.
type PNGChunk struct {
	_    struct{} `bits:"msb"`
	Len  uint32
	Type string `bits:"size=4"`
	Data []byte `bits:"size=Len"`
}

// pngChunkFields has the tags and not the methods, which would call themselves.
type pngChunkFields PNGChunk

var errBadCRC = errors.New("the CRC is wrong")

func (c *PNGChunk) MarshalBits(w *bitpack.Writer) error {
	start := w.Position() / 8
	if err := w.Encode((*pngChunkFields)(c)); err != nil {
		return err
	}
	return w.Encode(&bigEndianCRC{crc32.ChecksumIEEE(w.Bytes()[start+4:])})
}

func (c *PNGChunk) UnmarshalBits(r *bitpack.Reader) error {
	start := r.Position() / 8
	if err := r.Decode((*pngChunkFields)(c)); err != nil {
		return err
	}
	want := bigEndianCRC{crc32.ChecksumIEEE(r.Bytes()[start+4:])}
	var got bigEndianCRC
	if err := r.Decode(&got); err != nil || got == want {
		return err
	}
	return errBadCRC
}

type bigEndianCRC struct {
	Sum uint32 `bits:"be"`
}

func Example_checksum() {
	wire, err := bitpack.Marshal(&PNGChunk{Type: "IEND"})
	fmt.Printf("%x %v\n", wire, err)

	wire[4] = 'i'
	fmt.Println(bitpack.Unmarshal(wire, new(PNGChunk)))
	// Output:
	// 0000000049454e44ae426082 <nil>
	// bitpack: PNGChunk at byte 0: the CRC is wrong
}
