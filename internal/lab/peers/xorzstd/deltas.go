// Package xorzstd enters the usual stand-in for delta code: XOR a snapshot with
// its base, and compress the result. bitpack makes the snapshots.
//
//lab:library XOR and zstd
//lab:entries in order, by ID
package xorzstd

import (
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/lab/suite/deltas"
)

func init() {
	deltas.Add("in order", func() (deltas.Entry, error) { return open(false) })
	deltas.Add("by ID", func() (deltas.Entry, error) { return open(true) })
}

// A coder keeps each base's image, as either end of a connection would.
type coder struct {
	codec  *bitpack.Codec[deltas.World]
	packer *zstd.Encoder
	opener *zstd.Decoder
	byID   bool
	bases  map[uint32][]byte // by tick
	a, b   []byte
}

func open(byID bool) (deltas.Entry, error) {
	c := &coder{byID: byID, bases: map[uint32][]byte{}}
	var errs [3]error
	c.codec, errs[0] = bitpack.For[deltas.World]()
	c.packer, errs[1] = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false))
	c.opener, errs[2] = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	return deltas.Entry{Encode: c.encode, Decode: c.decode}, errors.Join(errs[:]...)
}

// A slot is a byte that says whether an ID is in use, and that entity's bytes.
const (
	slotBytes  = 1 + deltas.EntityBytes
	tableBytes = deltas.HeadBytes + deltas.IDs*slotBytes
)

// image returns the bytes to XOR, which are valid until the next call. By ID, each
// entity has a slot of its own, so that one that comes or goes moves no other.
func (c *coder) image(w *deltas.World) (_ []byte, err error) {
	if c.a, err = c.codec.Append(c.a[:0], w); err != nil || !c.byID {
		return c.a, err
	}
	c.b = append(c.b[:0], make([]byte, tableBytes)...)
	copy(c.b, c.a[:deltas.HeadBytes])
	for entity := range slices.Chunk(c.a[deltas.HeadBytes:], deltas.EntityBytes) {
		slot := c.b[deltas.HeadBytes+slotBytes*int(binary.LittleEndian.Uint16(entity)):]
		slot[0] = 1
		copy(slot[1:], entity)
	}
	return c.b, nil
}

func (c *coder) baseImage(base *deltas.World) ([]byte, error) {
	if c.bases[base.Tick] == nil {
		image, err := c.image(base)
		if err != nil {
			return nil, err
		}
		c.bases[base.Tick] = slices.Clone(image)
	}
	return c.bases[base.Tick], nil
}

func (c *coder) encode(dst []byte, base, w *deltas.World) ([]byte, error) {
	old, err := c.baseImage(base)
	if err != nil {
		return dst, err
	}
	image, err := c.image(w)
	if err != nil {
		return dst, err
	}
	subtle.XORBytes(image, image, old)
	return c.packer.EncodeAll(image, dst), nil
}

func (c *coder) decode(src []byte, base, w *deltas.World) error {
	old, err := c.baseImage(base)
	if err == nil {
		c.b, err = c.opener.DecodeAll(src, c.b[:0])
	}
	if err != nil {
		return err
	}
	subtle.XORBytes(c.b, c.b, old)
	snapshot := c.b
	if c.byID {
		if len(c.b) != tableBytes {
			return errors.New("the table has the wrong size")
		}
		c.a = append(c.a[:0], c.b[:deltas.HeadBytes]...)
		for slot := range slices.Chunk(c.b[deltas.HeadBytes:], slotBytes) {
			if slot[0] != 0 {
				c.a = append(c.a, slot[1:]...)
			}
		}
		snapshot = c.a
	}
	_, err = c.codec.Decode(snapshot, w)
	return err
}
