package delimited

import (
	"strings"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/custom"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// walker is JSON's [custom.Walker].
type walker struct{}

var _ custom.Walker = walker{}

func (walker) JSONHookCoder(_, _ bool) any { return nil } // they are its own hooks

func (walker) ConversionCoder(c *custom.Conversion) any {
	via := conversion{c}
	return &Coder{Append: via.append, Read: via.read, KeyText: via.keyText, ReadKey: via.readKey}
}

type conversion struct{ *custom.Conversion }

// quotedMember returns a member of the type p that has the option ",string".
func quotedMember(p *engine.Plan) *engine.Member {
	return &engine.Member{Plan: p, Member: &model.Member{Quoted: true}}
}

func (c conversion) append(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) (_ []byte, f *ValueFault) {
	wire, failed := c.Wire(p, ptr)
	switch {
	case failed != nil && c.To == nil:
		return b, newValueFault(jsontoken.UnsupportedType, p.Type, failed)
	case failed != nil:
		return b, newValueFault(jsontoken.Other, p.Type, failed)
	case wire == nil:
		return jsontoken.AppendNull(b), nil
	}
	hops := e.hops
	if p.Inner.EndsInInterface() { // which may hold the very type that is converted
		if e.hops--; e.hops < 0 {
			return b, e.tooDeep(p.Type)
		}
	}
	if c.Quoted {
		b, f = e.unusual(b, quotedMember(p.Inner), wire.Ptr)
	} else {
		b, f = e.value(b, p.Inner, wire.Ptr)
	}
	p.Inner.Unbox(wire)
	e.hops = hops
	return b, f
}

func (c conversion) read(d *Decoder, p *engine.Plan, ptr memory.Pointer) {
	switch start := d.Pos(); {
	case c.From == nil:
		d.Abort(at(start, c.Lacks("from")))
	case d.Peek() == 'n' && c.NilZeroes && d.Null():
		p.Clear(ptr, 1)
	case d.Peek() == 'n':
		d.Mismatch("a " + p.Type.String())
	default:
		wire := p.Inner.EmptyBox()
		if c.Quoted {
			d.unusual(quotedMember(p.Inner), wire.Ptr)
		} else {
			d.value(p.Inner, wire.Ptr)
		}
		c.finish(d, p, ptr, wire, start)
	}
}

// finish converts wire, unless decoding has failed. Only the first failure is recorded,
// so after one there is no telling whether wire is whole.
func (c conversion) finish(d *Decoder, p *engine.Plan, ptr memory.Pointer, wire *engine.Box, start int) {
	if d.Fault() == nil {
		d.Called(start, c.From(p, ptr, wire.Ptr))
	} else if !d.Stopped() {
		d.note(p.Inner)
	}
	p.Inner.UnboxDecoded(wire)
}

func (c conversion) keyText(e *encoder, p *engine.Plan, ptr memory.Pointer) (string, *ValueFault) {
	b, f := c.append(e, nil, p, ptr)
	switch {
	case f != nil:
		return "", f
	case b[0] == '"':
		var r jsontoken.Reader
		r.Reset(b, 0, &e.Set)
		b, _ = r.Text()
	case !strings.Contains("-0123456789", string(b[0])):
		why := fault.Unsupported("a key must be a string or a number, and this %s is converted to %.40s", p.Type, b)
		return "", newValueFault(jsontoken.UnsupportedType, p.Type, why)
	}
	return block.Borrow(b), nil
}

func (c conversion) readKey(d *Decoder, p *engine.Plan, ptr memory.Pointer, text []byte, start int) bool {
	if c.From == nil {
		d.Abort(at(start, c.Lacks("from")))
		return false
	}
	wire := p.Inner.EmptyBox()
	if form := p.Inner.Decode; form.IsNumeric() {
		n := d.KeyNumeral(block.Borrow(text), start)
		storeNumeral(&n, form, p.Inner.Size, wire.Ptr)
	} else {
		end := d.Pos()
		d.MoveTo(start)
		d.value(p.Inner, wire.Ptr)
		d.MoveTo(end)
	}
	c.finish(d, p, ptr, wire, start)
	return d.Fault() == nil
}

func at(offset int, f *fault.Fault) *fault.Fault {
	f.Offset = int64(offset)
	return f
}
