package binarywire

import (
	"time"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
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
func ReadTime(d *Decoder, p *time.Time) Fault { return Fault{d.walker.ReadTime(p)} }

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

// ReadAnyKey is ReadAny for a map key that is or holds an interface.
func ReadAnyKey(d *Decoder, p any) Fault { return Fault{d.walker.DynamicKey(p)} }

// Map enters a map, and makes *p ready for its entries or nil.
func Map[M ~map[K]V, K comparable, V any](d *Decoder, p *M) (int, Fault) {
	n, f := d.walker.Map(memory.SizeOf[K]() + memory.SizeOf[V]())
	if n == head.IsNil {
		*p = nil
	} else if f == nil && *p == nil {
		*p = make(M, n)
	}
	return entered(n, f)
}

// Slice enters an array, and gives *p as many zero elements or makes it nil.
func Slice[S ~[]E, E any](d *Decoder, p *S) (int, Fault) {
	n, isReady, f := reuse(d, p)
	if isReady {
		return n, f
	}
	if strings, ok := any(p).(*[]string); ok {
		*strings = d.walker.Slices.Strings.Take(n, d.walker.Rest())
	} else {
		*p = make(S, n)
	}
	return n, f
}

// Scalars is Slice for numbers and booleans, which can share a block.
func Scalars[S ~[]E, E block.Scalar](d *Decoder, p *S) (int, Fault) {
	n, isReady, f := reuse(d, p)
	if !isReady {
		*p = block.Scalars[E](&d.walker.Blocks, n, d.walker.Rest())
	}
	return n, f
}

// reuse enters an array, and reports whether *p could do without new memory.
func reuse[S ~[]E, E any](d *Decoder, p *S) (n int, isReady bool, f Fault) {
	switch n, f = entered(d.walker.Array(memory.SizeOf[E]())); {
	case f.Failed():
	case n == head.IsNil:
		*p = nil
	case *p != nil && n <= cap(*p):
		*p = (*p)[:n]
		clear(*p)
	default:
		return n, false, f
	}
	return n, true, f
}
