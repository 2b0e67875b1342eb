// Package struc enters lunixbochs/struc, which packs structs by reflection.
package struc

//lab:library lunixbochs/struc

import (
	"bytes"
	"encoding/binary"

	"github.com/lunixbochs/struc"

	"github.com/taut/taut/internal/lab/suite/packets"
)

func init() { packets.Register(packets.Entry{Codecs: codecs}) }

func codecs() packets.Codecs {
	return packets.Codecs{
		Byte: codec[packets.Byte](), Short: codec[packets.Short](), Word: codec[packets.Word](),
		Long: codec[packets.Long](), Text: codec[packets.Text](), Row: codec[packets.Row](),
		Table: codec[packets.Table](), Move: codec[packets.Move](), Player: codec[packets.Player](),
		Zone: codec[packets.Zone](), Chunk: chunkCodec(),
	}
}

func codec[T any]() packets.Codec[T] {
	var buf bytes.Buffer
	options := &struc.Options{Order: binary.LittleEndian}
	return packets.Codec[T]{
		Append: func(dst []byte, v *T) ([]byte, error) {
			reset(&buf, dst)
			err := struc.PackWithOptions(&buf, v, options)
			return buf.Bytes(), err
		},
		Decode: func(src []byte, v *T) error {
			reset(&buf, src)
			return struc.UnpackWithOptions(&buf, v, options)
		},
	}
}

// reset is a function because NewBuffer allocates inside the closures above.
func reset(buf *bytes.Buffer, b []byte) { *buf = *bytes.NewBuffer(b) }

// chunkCodec empties the slice first, since struc reuses one but never shortens it.
func chunkCodec() packets.Codec[packets.Chunk] {
	c := codec[packets.Chunk]()
	decode := c.Decode
	c.Decode = func(src []byte, v *packets.Chunk) error {
		v.Data = v.Data[:0]
		return decode(src, v)
	}
	return c
}
