package binarywire

import (
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

// ReadBool reads into p.
func ReadBool[T ~bool](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadBool(memory.Of(p).Bool())}
}

// ReadInt reads into p.
func ReadInt[T head.Signed](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadInt(memory.Of(p), memory.SizeOf[T]())}
}

// ReadUint reads into p.
func ReadUint[T head.Unsigned](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadUint(memory.Of(p), memory.SizeOf[T]())}
}

// ReadFloat32 reads into p.
func ReadFloat32[T ~float32](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadFloat32(memory.Of(p).Float32())}
}

// ReadFloat64 reads into p.
func ReadFloat64[T ~float64](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadFloat64(memory.Of(p).Float64())}
}

// ReadString reads into p.
func ReadString[T ~string](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadString(memory.Of(p).Text())}
}

// ReadKey is ReadString for the key of a map, which may come as an integer.
func ReadKey[T ~string](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadKey(memory.Of(p).Text())}
}

// ReadNumeral reads into a json.Number.
func ReadNumeral[T ~string](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadNumeral(memory.Of(p).Text())}
}

type number interface {
	head.Signed | head.Unsigned | ~float32 | ~float64
}

// AppendNumbers appends an array of vs.
func AppendNumbers[T number](w *Format, b []byte, vs []T) []byte {
	return w.syntax.AppendScalars(b, numberOf[T](), memory.First(vs), len(vs))
}

// ReadNumbers reads the elements of an array that has been entered.
func ReadNumbers[T number](d *Decoder, vs []T) Fault {
	return Fault{d.walker.ReadScalars(numberOf[T](), memory.First(vs), 0, len(vs))}
}

// numberOf is a constant once T is known.
func numberOf[T number]() head.Scalar {
	var zero, one T = 0, 1
	size := head.Scalar(memory.SizeOf[T]())
	switch {
	case one/(one+one) != 0:
		return head.Floats + size
	case zero-one < 0:
		return head.Signeds + size
	}
	return head.Unsigneds + size
}

func asBytes[S ~[]E, E ~uint8](s *S) *[]byte { return memory.Of(s).Bytes() }
