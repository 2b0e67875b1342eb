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

func asBytes[S ~[]E, E ~uint8](s *S) *[]byte { return (*[]byte)(unsafe.Pointer(s)) }

func sizeOf[T any]() uintptr { return unsafe.Sizeof(*new(T)) }
