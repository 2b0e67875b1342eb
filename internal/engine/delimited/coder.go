package delimited

import (
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/memory"
)

// A Coder is the one way to replace how a type is coded. A plan whose form is
// model.Custom has one. The value is at ptr, and has the type of p. Neither
// function may keep its first argument.
//
// A nil function hands the value to p.Inner.
type Coder struct {
	Append func(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault)
	Read   func(d *Decoder, p *engine.Plan, ptr memory.Pointer)

	// These two are for the key of a map whose key form is Custom. Text has just been
	// read from the key at start.
	KeyText func(e *encoder, p *engine.Plan, ptr memory.Pointer) (string, *ValueFault)
	ReadKey func(d *Decoder, p *engine.Plan, ptr memory.Pointer, text []byte, start int) bool
}

func (e *encoder) custom(b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault) {
	if c := p.Coder.(*Coder); c.Append != nil {
		return c.Append(memory.Lend(e), b, p, ptr)
	}
	return e.value(b, p.Inner, ptr)
}

func (d *Decoder) custom(p *engine.Plan, ptr memory.Pointer) {
	if c := p.Coder.(*Coder); c.Read != nil {
		c.Read(d, p, ptr)
	} else {
		d.value(p.Inner, ptr)
	}
}
