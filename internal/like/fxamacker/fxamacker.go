// Package fxamacker has the rules by which fxamacker/cbor v2.10.0 codes Go types
// under its default settings.
package fxamacker

import (
	"maps"
	"time"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/like"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

const module = "github.com/fxamacker/cbor/v2"

// Dialect returns the library's variant of taut's own dialect for CBOR.
func Dialect(own model.Dialect) *model.Dialect {
	d := own
	d.Tags, d.OwnTags = []string{"cbor", "json"}, nil
	d.Natives = maps.Clone(own.Natives)
	d.Natives[module+".Tag"] = model.Tag
	d.SkipsTextHooks = true
	d.Rules, d.FieldRules = coding, fields
	return &d
}

func coding(d *model.Dialect, t schema.Type, addressable bool) model.Coding {
	c := like.AnyBytes(d.Standard(t, addressable), t)
	switch {
	case c.Encode == model.Time:
		return like.Wrap(c, counted.Coder{Append: appendTime, Read: like.ReadLocalTime})
	case c.Encode == model.Tag:
		return like.Wrap(c, counted.Coder{Append: appendTag})
	case c.Decode == model.BinaryHook && !c.Encode.IsHook() && !c.Tagged:
		// Written by its kind, the value must be read so too, unless that gives bytes.
		plain := c
		plain.Decode = c.Encode
		return like.Hooked(like.GuardHidden(d, plain, t), counted.Coder{Read: readBytesByHook})
	}
	return like.GuardHidden(d, c, t)
}

func readBytesByHook(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	if lead, _ := d.Peek(); lead.Kind != head.Bytes {
		return d.Value(p.Inner, ptr)
	}
	_, f := d.Hook(model.BinaryHook, p.Receiver(ptr))
	return f
}

// appendTime writes bare seconds, or nil for the zero time. The library also cuts
// off a fraction of a second. That is kept here, in a form that the library reads.
func appendTime(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	switch t := memory.As[time.Time](ptr); {
	case t.IsZero():
		return append(b, e.Syntax().Nil), nil
	case t.Nanosecond() == 0:
		return e.Syntax().AppendInt(b, t.Unix()), nil
	}
	return e.Value(b, p.Inner, ptr)
}

// appendTag writes the zero Tag as nil, since it would be a time with no text.
func appendTag(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	if tag := memory.As[counted.Tag](ptr); tag.Number == 0 && tag.Content == nil {
		return append(b, e.Syntax().Nil), nil
	}
	return e.Value(b, p.Inner, ptr)
}
