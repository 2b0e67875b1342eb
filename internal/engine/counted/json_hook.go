package counted

import (
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/custom"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/transcode"
)

// JSONHookCoder is part of [custom.Walker].
func (*Format) JSONHookCoder(encodes, decodes bool) any {
	var c Coder
	if encodes {
		c.Append = appendJSONHook
	}
	if decodes {
		c.Read = readJSONHook
	}
	return &c
}

func appendJSONHook(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	text, err := p.Receiver(ptr).(custom.JSONMarshaler).MarshalJSON()
	if err != nil {
		return b, fault.Wrap(err, fault.NoOffset)
	}
	return transcode.FromJSON(e.syntax, b, text, e.depth)
}

func readJSONHook(d *Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	start := d.Pos
	text, f := transcode.ToJSON(&d.Reader)
	if f != nil {
		return f
	}
	if err := p.Receiver(ptr).(custom.JSONUnmarshaler).UnmarshalJSON(text); err != nil {
		return fault.Wrap(err, start)
	}
	return nil
}
