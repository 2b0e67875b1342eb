package counted

import (
	"cmp"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/custom"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

var _ custom.Walker = (*Format)(nil)

// ConversionCoder is part of [custom.Walker].
func (*Format) ConversionCoder(c *custom.Conversion) any {
	return &Coder{Append: conversion{c}.append, Read: conversion{c}.read}
}

type conversion struct{ *custom.Conversion }

func (c conversion) append(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	wire, f := c.Wire(p, ptr)
	if wire == nil {
		return append(b, e.syntax.Nil), f
	}
	hops := e.hops
	if p.Inner.EndsInInterface() { // which may hold the very type that is converted
		if e.hops++; hops >= maxHops {
			return b, head.TooDeep(fault.NoOffset)
		}
	}
	b, f = e.value(b, p.Inner, wire.Ptr)
	p.Inner.Unbox(wire)
	e.hops = hops
	return b, f
}

func (c conversion) read(d *Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	start := d.Pos
	if c.From == nil {
		return at(start, c.Lacks("from"))
	}
	if d.Nil() {
		if c.NilZeroes {
			p.Clear(ptr, 1)
		} else if d.exact && !d.writesNil(cmp.Or(p.Inner.Inner, p.Inner)) { // behind the Coder of Exact
			return cannotBeNil(start, p)
		}
		return nil
	}
	wire := p.Inner.EmptyBox()
	f := d.value(p.Inner, wire.Ptr)
	if f == nil {
		if err := c.From(p, ptr, wire.Ptr); err != nil {
			f = fault.Wrap(err, start)
		}
	}
	p.Inner.UnboxDecoded(wire)
	return f
}
