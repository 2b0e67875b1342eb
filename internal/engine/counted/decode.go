package counted

import (
	"reflect"
	"time"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/custom"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// A Decoder is the state of one call. It stays on the stack, so it must never be
// passed to a function value.
type Decoder struct {
	head.Reader
	Slices engine.Slices
	Digits [len(",-9223372036854775808")]byte // for an integer key, in generated code of the first release

	format  *Format
	planner *engine.Planner
	hops    int // see maxHops

	exact       bool
	unique      bool // a repeated key is refused
	keysChecked int  // the end of the last value that checkKeys went through
	searches    custom.Searches
}

// value reads one value into the memory at ptr.
func (d *Decoder) value(p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	r := &d.Reader
	if p.Tagged {
		if f := r.ExpectTag(d.format.TagNumber(p.Receiver(ptr))); f != nil {
			return f
		}
	}
	if p.NilZeroes && r.Nil() {
		p.Clear(ptr, 1)
		return nil
	}
	switch p.Decode {
	case model.Bool, model.Int8, model.Int16, model.Int32, model.Int64, model.Uint8, model.Uint16, model.Uint32, model.Uint64,
		model.Float32, model.Float64, model.String:
		return d.scalar(p, ptr)
	case model.Bytes:
		return r.ReadBytes(ptr.Bytes())
	case model.ByteArray:
		return r.ReadByteArray(memory.Slice[byte](ptr, p.Len))
	case model.Array:
		return d.array(p, ptr)
	case model.Slice:
		return d.slice(p, ptr)
	case model.Map:
		return d.mapOf(p, ptr)
	case model.Struct:
		return d.structOf(p, ptr)
	case model.OpenStruct:
		return d.openStruct(p, ptr)
	case model.Pointer:
		if r.Nil() {
			ptr.SetNil()
			return nil
		}
		if isReadAsLeaf(p.Elem) && !p.Elem.NilZeroes && ptr.Load().IsNil() {
			return d.newScalar(p.Elem, ptr)
		}
		if p, ptr = p.Pointee(ptr, &d.Blocks); ptr.IsNil() {
			return d.Blocks.Check(d.Pos)
		}
		return d.value(p, ptr)
	case model.Interface:
		if p.IsAny {
			return d.Any(ptr.Any())
		}
		return d.iface(p.At(ptr))
	case model.Time:
		return d.time(memory.As[time.Time](ptr))
	case model.Number:
		return r.ReadNumeral(ptr.Text())
	case model.BigInt:
		return d.BigInt(p.Receiver(ptr))
	case model.Raw:
		return r.ReadRaw(ptr.Bytes())
	case model.Ext:
		return d.Ext(memory.As[Ext](ptr))
	case model.Tag:
		return d.tag(memory.As[Tag](ptr))
	case model.Simple:
		return r.ReadSimple(ptr.Uint8())
	case model.Custom:
		return d.custom(p, ptr)
	case model.Unsupported:
		return at(r.Pos, p.TypeFault.Clone())
	}
	isNil, f := d.Hook(p.Decode, p.Receiver(ptr))
	if kind := p.Type.Kind(); isNil && (kind == reflect.Slice || kind == reflect.Map) {
		p.Clear(ptr, 1)
	}
	return f
}

// newScalar reads a bool, number or string for the nil pointer at ptr.
func (d *Decoder) newScalar(p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	v := d.Slices.New(p, &d.Blocks, d.Rest(), d.AtShortString())
	if ptr.Store(v); v.IsNil() {
		return d.Blocks.Check(d.Pos)
	}
	return d.scalar(p, v)
}

// scalar is value for a bool, number or string. Unlike value, it lets ptr point
// into the stack.
func (d *Decoder) scalar(p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	switch p.Decode {
	case model.Bool:
		return d.ReadBool(ptr.Bool())
	case model.Int8, model.Int16, model.Int32, model.Int64:
		return d.ReadInt(ptr, p.Size)
	case model.Uint8, model.Uint16, model.Uint32, model.Uint64:
		return d.ReadUint(ptr, p.Size)
	case model.Float32:
		return d.ReadFloat32(ptr.Float32())
	case model.Float64:
		return d.ReadFloat64(ptr.Float64())
	}
	return d.ReadString(ptr.Text())
}

func at(offset int, f *fault.Fault) *fault.Fault {
	f.Offset = int64(offset)
	return f
}
