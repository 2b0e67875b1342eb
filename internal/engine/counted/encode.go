package counted

import (
	"time"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// An encoder is the state of one call. It stays on the stack, so it must never
// be passed to a function value.
type encoder struct {
	engine.Draft

	syntax  *head.Syntax
	format  *Format
	planner *engine.Planner
	depth   int // containers that may still be entered
	hops    int // see maxHops

	// At this depth a container is searched for a cycle. A walker asks refuses only
	// from here on, so that shallow values pay for one comparison.
	cycleDepth int

	strict, deterministic, nilAsEmpty bool

	plansAll bool // even an int or a string may be coded in another way than usual
}

// value appends the value at ptr.
func (e *encoder) value(b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	if p.Tagged {
		return e.tagged(b, p, ptr)
	}
	s := e.syntax
	switch p.Encode {
	case model.Bool, model.Int8, model.Int16, model.Int32, model.Int64, model.Uint8, model.Uint16, model.Uint32, model.Uint64,
		model.Float32, model.Float64:
		return appendScalar(s, b, p.Encode, ptr), nil
	case model.String:
		return e.text(b, *ptr.Text())
	case model.Bytes:
		return e.bytes(b, *ptr.Bytes()), nil
	case model.ByteArray:
		return s.AppendBytes(b, memory.Slice[byte](ptr, p.Len)), nil
	case model.Array:
		return e.elements(b, p.Elem, ptr, p.Len)
	case model.Slice:
		return e.slice(b, p, ptr)
	case model.Map:
		return e.mapOf(b, p, ptr)
	case model.Struct:
		return e.structOf(b, p, ptr)
	case model.OpenStruct:
		return e.openStruct(b, p, ptr)
	case model.Pointer:
		if p, ptr = p.Innermost(ptr.Load()); ptr.IsNil() {
			return append(b, s.Nil), nil
		}
		return e.value(b, p.Elem, ptr)
	case model.Interface:
		return e.dynamic(b, p.Held(ptr))
	case model.Time:
		return s.AppendTime(b, *memory.As[time.Time](ptr))
	case model.BigInt:
		return e.format.AppendBigInt(b, p.Receiver(ptr)), nil
	case model.Raw:
		return s.AppendRaw(b, *ptr.Bytes(), e.depth, e.strict)
	case model.Ext:
		return s.AppendExt(b, memory.As[Ext](ptr).Type, memory.As[Ext](ptr).Data), nil
	case model.Tag:
		return e.tag(b, memory.As[Tag](ptr))
	case model.Simple:
		return s.AppendSimple(b, *ptr.Uint8())
	case model.Custom:
		return e.custom(b, p, ptr)
	case model.Unsupported:
		return b, p.TypeFault.Clone()
	}
	return e.hook(b, p.Encode, p.Receiver(ptr))
}

// element is value with a short cut for a struct, which most messages and elements are.
func (e *encoder) element(b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	return inline.Two(func() ([]byte, *fault.Fault) {
		switch {
		case p.Tagged:
		case p.Encode == model.Struct:
			return e.structOf(b, p, ptr)
		case p.Encode == model.Custom:
			return e.custom(b, p, ptr)
		}
		return e.value(b, p, ptr)
	})
}

// appendScalar is value for a boolean or a number. Unlike value, it lets ptr point
// into the stack.
func appendScalar(s *head.Syntax, b []byte, form model.Form, ptr memory.Pointer) []byte {
	switch form {
	case model.Bool:
		return s.AppendBool(b, *ptr.Bool())
	case model.Int8:
		return s.AppendInt(b, int64(*ptr.Int8()))
	case model.Int16:
		return s.AppendInt(b, int64(*ptr.Int16()))
	case model.Int32:
		return s.AppendInt(b, int64(*ptr.Int32()))
	case model.Int64:
		return s.AppendInt(b, *ptr.Int64())
	case model.Uint8:
		return s.AppendUint(b, uint64(*ptr.Uint8()))
	case model.Uint16:
		return s.AppendUint(b, uint64(*ptr.Uint16()))
	case model.Uint32:
		return s.AppendUint(b, uint64(*ptr.Uint32()))
	case model.Uint64:
		return s.AppendUint(b, *ptr.Uint64())
	case model.Float32:
		return s.AppendFloat32(b, *ptr.Float32())
	}
	return s.AppendFloat64(b, *ptr.Float64())
}

func (e *encoder) text(b []byte, text string) ([]byte, *fault.Fault) {
	return inline.Two(func() ([]byte, *fault.Fault) {
		if e.strict {
			return e.strictText(b, text)
		}
		return e.syntax.AppendString(b, text), nil
	})
}

func (e *encoder) strictText(b []byte, text string) ([]byte, *fault.Fault) {
	if !head.IsValidText(block.View(text)) {
		return b, fault.New(fault.ErrSyntax, fault.NoOffset, "the string %.64q is not valid UTF-8", text)
	}
	return e.syntax.AppendString(b, text), nil
}

func (e *encoder) bytes(b, data []byte) []byte {
	if data == nil && !e.nilAsEmpty {
		return append(b, e.syntax.Nil)
	}
	return e.syntax.AppendBytes(b, data)
}

func (e *encoder) slice(b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	first, n := ptr.Elements()
	if first.IsNil() && !e.nilAsEmpty {
		return append(b, e.syntax.Nil), nil
	}
	return e.elements(b, p.Elem, first, n)
}

// elements appends an array of the n values that start at first.
func (e *encoder) elements(b []byte, elem *engine.Plan, first memory.Pointer, n int) ([]byte, *fault.Fault) {
	if e.depth <= e.cycleDepth && e.refuses(elem, first, n) {
		return b, head.TooDeep(fault.NoOffset)
	}
	if form := writtenLeaf(elem); form != model.Unsupported && (form != model.String || !e.strict) {
		return e.syntax.AppendScalars(b, scalars[form], first, n), nil
	}

	b = e.syntax.Arrays.Append(b, uint64(n))
	e.depth--
	i := 0
	if elem.Encode == model.Struct && !elem.Tagged {
		b, i = e.flatStructs(b, elem, first, n)
	}
	for ; i < n; i++ {
		var f *fault.Fault
		if b, f = e.element(b, elem, elem.Index(first, i)); f != nil {
			return b, f.Index(i)
		}
	}
	e.depth++
	return b, nil
}

// tagged appends the tag that the type of p names, and then its content.
func (e *encoder) tagged(b []byte, p *engine.Plan, ptr memory.Pointer) (_ []byte, f *fault.Fault) {
	number := e.format.TagNumber(p.Receiver(ptr))
	levels := head.TagLevels(number)
	if levels > 0 && e.depth <= e.cycleDepth && e.refuses(p, ptr, 1) {
		return b, head.TooDeep(fault.NoOffset)
	}
	e.depth -= levels
	b, f = e.value(e.syntax.Tags.Append(b, number), p.Content, ptr)
	e.depth += levels
	return b, f
}

// refuses reports whether the n values from first onward may not open another level.
func (e *encoder) refuses(p *engine.Plan, first memory.Pointer, n int) bool {
	return e.depth <= 0 || e.depth == e.cycleDepth && e.planner.HoldsItself(p, first, n)
}
