package counted

import (
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

// A Coder is the one way to replace how a type is coded. A plan whose form is
// model.Custom has one. The value is at ptr, and has the type of p. Neither
// function may keep its first argument, which is on the caller's stack.
//
// A nil function hands the value to p.Inner.
type Coder struct {
	Append AppendFunc
	Read   ReadFunc
}

// The two halves of a Coder.
type (
	AppendFunc = func(e *Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault)
	ReadFunc   = func(d *Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault
)

// Encoder is the state of one call, as a Coder sees it.
type Encoder = encoder

func (e *encoder) custom(b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	if c := p.Coder.(*Coder); c.Append != nil {
		return c.Append(memory.Lend(e), b, p, ptr)
	}
	return e.value(b, p.Inner, ptr)
}

func (d *Decoder) custom(p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	if c := p.Coder.(*Coder); c.Read != nil {
		return c.Read(memory.Lend(d), p, ptr)
	}
	return d.value(p.Inner, ptr)
}

// Syntax returns the bytes of the format.
func (e *encoder) Syntax() *head.Syntax { return e.syntax }

// Value appends the value at ptr.
func (e *encoder) Value(b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	return e.value(b, p, ptr)
}

// Text appends a string.
func (e *encoder) Text(b []byte, text string) ([]byte, *fault.Fault) { return e.text(b, text) }

// Raw appends data, having checked that it is one value.
func (e *encoder) Raw(b, data []byte) ([]byte, *fault.Fault) {
	return e.syntax.AppendRaw(b, data, e.depth, e.strict)
}

// Value reads one value into the memory at ptr.
func (d *Decoder) Value(p *engine.Plan, ptr memory.Pointer) *fault.Fault { return d.value(p, ptr) }
