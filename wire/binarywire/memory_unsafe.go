package binarywire

import (
	"unsafe"

	"github.com/taut/taut/internal/token/head"
)

// ReadBool reads into p.
func ReadBool[T ~bool](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadBool((*bool)(unsafe.Pointer(p)))}
}

// ReadInt reads into p.
func ReadInt[T head.Signed](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadInt(unsafe.Pointer(p), unsafe.Sizeof(*p))}
}

// ReadUint reads into p.
func ReadUint[T head.Unsigned](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadUint(unsafe.Pointer(p), unsafe.Sizeof(*p))}
}

// ReadFloat32 reads into p.
func ReadFloat32[T ~float32](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadFloat32((*float32)(unsafe.Pointer(p)))}
}

// ReadFloat64 reads into p.
func ReadFloat64[T ~float64](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadFloat64((*float64)(unsafe.Pointer(p)))}
}

// ReadString reads into p.
func ReadString[T ~string](d *Decoder, p *T) Fault {
	return Fault{d.walker.ReadString((*string)(unsafe.Pointer(p)))}
}

type number interface {
	head.Signed | head.Unsigned | ~float32 | ~float64
}

// AppendNumbers appends an array of vs.
func AppendNumbers[T number](w *Format, b []byte, vs []T) []byte {
	return w.syntax.AppendScalars(b, numberOf[T](), unsafe.Pointer(unsafe.SliceData(vs)), len(vs))
}

// ReadNumbers reads the elements of an array that has been entered.
func ReadNumbers[T number](d *Decoder, vs []T) Fault {
	return Fault{d.walker.ReadScalars(numberOf[T](), unsafe.Pointer(unsafe.SliceData(vs)), len(vs))}
}

// numberOf is a constant once T is known.
func numberOf[T number]() head.Scalar {
	var zero, one T = 0, 1
	size := head.Scalar(unsafe.Sizeof(zero))
	switch {
	case one/(one+one) != 0:
		return head.Floats + size
	case zero-one < 0:
		return head.Signeds + size
	}
	return head.Unsigneds + size
}

func asBytes[S ~[]E, E ~uint8](s *S) *[]byte { return (*[]byte)(unsafe.Pointer(s)) }

func sizeOf[T any]() uintptr { return unsafe.Sizeof(*new(T)) }
