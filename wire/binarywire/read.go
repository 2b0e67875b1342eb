package binarywire

import (
	"time"

	"github.com/taut/taut/internal/engine/counted"
)

// ReadBytes reads into p.
func ReadBytes[S ~[]E, E ~uint8](d *Decoder, p *S) Fault {
	return Fault{d.walker.ReadBytes(asBytes(p))}
}

// ReadByteArray reads into all of a Go array.
func ReadByteArray[E ~uint8](d *Decoder, array []E) Fault {
	return Fault{d.walker.ReadByteArray(*asBytes(&array))}
}

// ReadTime reads into p.
func ReadTime(d *Decoder, p *time.Time) Fault { return Fault{d.walker.CountedTime(p)} }

// ReadRaw reads into a RawMessage.
func ReadRaw[S ~[]byte](d *Decoder, p *S) Fault { return Fault{d.walker.ReadRaw(asBytes(p))} }

// ReadSimple reads a simple value.
func ReadSimple(d *Decoder, p *uint8) Fault { return Fault{d.walker.ReadSimple(p)} }

// ReadExt reads an extension of any type.
func ReadExt[T ~struct {
	Type int8
	Data []byte
}](d *Decoder, p *T) Fault {
	ext := counted.Ext(*p)
	f := d.walker.Ext(&ext)
	*p = T(ext)
	return Fault{f}
}

// ReadHook reads a value for the methods of the pointer v, and reports whether
// it was a nil that they were not given.
func ReadHook(d *Decoder, hook Hook, v any) (isNil bool, f Fault) {
	if hook == BigInt {
		return false, Fault{d.walker.BigInt(v)}
	}
	isNil, f.fault = d.walker.Hook(hook.form(), v)
	return isNil, f
}

// ReadAny reads into the interface that p points at, by reflection.
func ReadAny(d *Decoder, p any) Fault { return Fault{d.walker.Dynamic(p)} }

// ReadUntyped is ReadAny for an interface that is nil. It needs no reflection, so *p can
// stay on the stack.
func ReadUntyped(d *Decoder, p *any) Fault { return Fault{d.walker.Untyped(p)} }

// ReadAnyKey is ReadAny for a map key that is or holds an interface.
func ReadAnyKey(d *Decoder, p any) Fault { return Fault{d.walker.DynamicKey(p)} }
