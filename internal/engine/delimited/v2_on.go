//go:build go1.27 && goexperiment.jsonv2

package delimited

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"sync"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// JSONv2 says whether this build's encoding/json stands on encoding/json/v2.
const JSONv2 = true

// withStreamHooks puts MarshalJSONTo and UnmarshalJSONFrom ahead of c, to which they
// can pass a value on by returning errors.ErrUnsupported.
func withStreamHooks(c model.Coding, t schema.Type, addressable bool) model.Coding {
	for i := range c.Members {
		if m := &c.Members[i]; m.Stringifies && hasStreamHooks(m.Field.Type) {
			m.Quoted, m.Coder = false, &Coder{Append: appendStringified, Read: readStringified}
		}
	}
	var coder Coder
	if model.Has(t, reflect.TypeFor[jsonv2.MarshalerTo](), addressable) {
		coder.Append = appendTo
	}
	if model.Has(t, reflect.TypeFor[jsonv2.UnmarshalerFrom](), true) {
		coder.Read = readFrom
	}
	if coder.Append != nil || coder.Read != nil {
		c = c.Wrap(&coder, coder.Append != nil, coder.Read != nil)
		c.CodesItself = true
	}
	return c
}

func hasStreamHooks(t schema.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.PkgPath() != "encoding/json" &&
		model.Has(t, reflect.TypeFor[jsonv2.MarshalerTo](), true) && model.Has(t, reflect.TypeFor[jsonv2.UnmarshalerFrom](), true)
}

// The hooks learn of a member's option "string" from their encoder or decoder.

func appendStringified(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault) {
	e.stringifies = true
	b, f := e.value(b, p.Inner, ptr)
	e.stringifies = false
	return b, f
}

func readStringified(d *Decoder, p *engine.Plan, ptr memory.Pointer) {
	d.stringifies = true
	d.value(p.Inner, ptr)
	d.stringifies = false
}

var errNotOneValue = errors.New("the method must write or read exactly one value")

// A stream is what one call of a hook works on.
type stream struct {
	buffer  bytes.Buffer
	encoder jsontext.Encoder
	decoder jsontext.Decoder
}

var streams = sync.Pool{New: func() any { return new(stream) }}

// release lets go of the caller's memory, and keeps s for another call.
func (s *stream) release() {
	s.buffer = bytes.Buffer{}
	s.encoder.Reset(&s.buffer)
	s.decoder.Reset(&s.buffer)
	streams.Put(s)
}

func appendTo(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault) {
	s := streams.Get().(*stream)
	s.buffer = *bytes.NewBuffer(b[len(b):])
	s.encoder.Reset(&s.buffer, json.DefaultOptionsV1(), jsontext.EscapeForHTML(e.html), jsontext.AllowInvalidUTF8(!e.Strict),
		jsonv2.FormatNilSliceAsNull(!e.NilAsEmpty), jsonv2.FormatNilMapAsNull(!e.NilAsEmpty), jsonv2.StringifyNumbers(e.stringifies))
	err := p.Receiver(ptr).(jsonv2.MarshalerTo).MarshalJSONTo(&s.encoder)
	_, values := s.encoder.StackIndex(0)
	isWhole, raw := values == 1 && s.encoder.StackDepth() == 0, bytes.TrimSuffix(s.buffer.Bytes(), []byte("\n"))
	s.release()

	switch {
	case errors.Is(err, errors.ErrUnsupported) && values == 0:
		e.stringifies = false
		return e.value(b, p.Inner, ptr)
	case err == nil && !isWhole:
		err = errNotOneValue
	case err == nil:
		if f := jsontoken.Check(raw, 0, e.room); f != nil {
			err = &BadOutput{TokenFault: f, Text: raw}
		}
	}
	if err != nil {
		return b, hookFailed(p.Type, "MarshalJSONTo", err)
	}
	return append(b, raw...), e.checkText(block.Borrow(raw))
}

// readFrom finds the end of the value only after the hook has run. Doing so first
// would be quadratic for a recursive type whose hook passes each level on.
func readFrom(d *Decoder, p *engine.Plan, ptr memory.Pointer) {
	s, start := streams.Get().(*stream), d.Pos()
	s.buffer = *bytes.NewBuffer(d.Unread())
	s.decoder.Reset(&s.buffer, json.DefaultOptionsV1(), jsonv2.RejectUnknownMembers(d.RefuseUnknown), jsontext.AllowDuplicateNames(!d.strict),
		jsonv2.MatchCaseInsensitiveNames(!d.strict), jsonv2.StringifyNumbers(d.stringifies))
	err := p.Receiver(ptr).(jsonv2.UnmarshalerFrom).UnmarshalJSONFrom(&s.decoder)
	_, values := s.decoder.StackIndex(0)
	isWhole := values == 1 && s.decoder.StackDepth() == 0
	s.release()

	if errors.Is(err, errors.ErrUnsupported) && values == 0 {
		d.stringifies = false
		d.value(p.Inner, ptr)
		return
	}
	if err == nil && !isWhole {
		err = errNotOneValue
	}
	if d.Skip() != nil {
		d.Called(start, err)
	}
}
