package counted

import (
	"reflect"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
)

// A Codec is a Format and a Config for one type, whose plan it has at hand.
type Codec[T any] struct{ codec }

// codec is apart from T, so that each type adds only two small methods.
type codec struct {
	format  *Format
	config  Config
	handle  *engine.Handle
	encoder encoder // as each call starts
}

// For returns the Codec for T, or the reason why T cannot be used.
func For[T any](f *Format, c Config) (Codec[T], error) {
	p := f.plannerFor(&c).Plan(reflect.TypeFor[*T]())
	if p.FirstTypeFault != nil {
		return Codec[T]{}, f.public(p.FirstTypeFault, p.Type)
	}
	var e encoder
	e.Start(f, &c)
	return Codec[T]{codec{format: f, config: c, handle: f.plannerFor(&c).Handle(p.Type), encoder: e}}, nil
}

// Append appends the encoding of *v to dst.
func (c *Codec[T]) Append(dst []byte, v *T) ([]byte, error) { return c.append(dst, memory.Of(v)) }

// Decode reads the value that starts src into *v, and returns its size.
func (c *Codec[T]) Decode(src []byte, v *T) (int, error) { return c.decode(src, memory.Of(v)) }

func (c *codec) append(dst []byte, ptr memory.Pointer) ([]byte, error) {
	if ptr.IsNil() {
		return append(dst, c.format.Syntax.Nil), nil
	}
	e, p := c.encoder, c.handle.Plan().Elem
	out, f := e.element(e.Begin(dst), p, ptr)
	if out, f = e.End(dst, out, f); f != nil {
		return dst, c.format.public(f, p.Type)
	}
	return out, nil
}

func (c *codec) decode(src []byte, ptr memory.Pointer) (int, error) {
	p := c.handle.Plan().Elem
	if ptr.IsNil() {
		return 0, c.format.public(fault.New(fault.ErrUnsupportedType, 0, "the target is a nil pointer"), p.Type)
	}
	var d Decoder
	d.Start(c.format, &c.config, src)
	if f := d.outermost(p, ptr); f != nil {
		return 0, c.format.public(f, p.Type)
	}
	return d.Pos, nil
}

// outermost reads the outermost value.
func (d *Decoder) outermost(p *engine.Plan, ptr memory.Pointer) (f *fault.Fault) {
	if d.format.NewTag != nil && p.Decode != model.Raw {
		d.SkipSelfDescribed()
	}
	switch {
	case p.Tagged || p.NilZeroes:
		f = d.value(p, ptr)
	case p.Decode == model.Struct:
		f = d.structOf(p, ptr)
	case p.Decode == model.Custom:
		f = d.custom(p, ptr)
	default:
		f = d.value(p, ptr)
	}
	if f == nil { // small allocations are counted, but not always checked
		f = d.Blocks.Check(0)
	}
	return f
}
