// Package like holds what the rules of other libraries have in common. Each
// package below it is one library's way with types, as a model.Dialect whose
// coders run on the walker of package counted.
package like

import (
	"reflect"
	"sync"
	"time"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// Tag returns the first of d's tags that is not empty on field.
func Tag(d *model.Dialect, field schema.Field) string {
	for _, key := range d.Tags {
		if text := field.Tag.Get(key); text != "" {
			return text
		}
	}
	return ""
}

// Coded returns the Coding of a type that coder handles alone, both ways.
func Coded(coder counted.Coder) model.Coding {
	return model.Coding{Encode: model.Custom, Decode: model.Custom, Coder: &coder}
}

// Wrap puts coder in charge of each direction for which it has a function.
func Wrap(c model.Coding, coder counted.Coder) model.Coding {
	if coder.Append == nil && coder.Read == nil {
		return c
	}
	return c.Wrap(&coder, coder.Append != nil, coder.Read != nil)
}

// Hooked is Wrap for a coder that calls the type's own methods.
func Hooked(c model.Coding, coder counted.Coder) model.Coding {
	if coder.Append != nil && coder.Read != nil {
		return Coded(coder)
	}
	c = Wrap(c, coder)
	c.CodesItself = coder.Append != nil || coder.Read != nil
	return c
}

// Failed returns the error of a hook as a Fault, or nil.
func Failed(err error, offset int) *fault.Fault {
	if err == nil {
		return nil
	}
	return fault.Wrap(err, offset)
}

// AnyBytes makes a slice or an array of a byte type a byte string, whatever methods
// its elements have.
func AnyBytes(c model.Coding, t schema.Type) model.Coding {
	for _, form := range []*model.Form{&c.Encode, &c.Decode} {
		switch {
		case *form == model.Slice && t.Elem().Kind() == reflect.Uint8:
			*form = model.Bytes
		case *form == model.Array && t.Elem().Kind() == reflect.Uint8:
			*form = model.ByteArray
		}
	}
	return c
}

// GuardHidden serves a struct whose fields are all unexported, which the libraries
// store as an empty one. That is read as they read it, but written only where
// nothing is lost: for a zero value, or a lock.
func GuardHidden(d *model.Dialect, c model.Coding, t schema.Type) model.Coding {
	if c.Encode != model.Struct || len(c.Members) > 0 || t.PkgPath() == "sync" {
		return c
	}
	lost := d.CheckHidden(t)
	if lost == nil {
		return c
	}
	return Wrap(c, counted.Coder{Append: func(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
		if !p.At(ptr).IsZero() {
			return b, lost.Clone()
		}
		return e.Value(b, p.Inner, ptr)
	}})
}

// ReadLocalTime reads a time, and puts it in the local zone as time.Unix does. Text
// keeps its own zone, and nil leaves the target alone.
func ReadLocalTime(d *counted.Decoder, _ *engine.Plan, ptr memory.Pointer) *fault.Fault {
	if d.Nil() {
		return nil
	}
	lead, word := d.Peek()
	isText := lead.Kind == head.String || lead.Kind == head.Tag && lead.Arg(word) == head.TagTimeText
	t := memory.As[time.Time](ptr)
	f := d.ReadTime(t)
	if f == nil && !isText {
		*t = t.Local()
	}
	return f
}

// MaxNesting is how deep a test for emptiness looks. Embedded pointers can form a
// cycle, which is then written, and fails at MaxDepth.
const MaxNesting = 100

// A Lister remembers the members of structs, for a test of emptiness that meets
// the same types again and again.
type Lister struct {
	List func(schema.Type) model.Fields

	lists sync.Map // from reflect.Type to *model.Fields
}

// Fields returns what List gives for t.
func (l *Lister) Fields(t reflect.Type) *model.Fields {
	if known, ok := l.lists.Load(t); ok {
		return known.(*model.Fields)
	}
	fields := l.List(schema.Of(t))
	l.lists.Store(t, &fields)
	return &fields
}

// IsEmpty is the test of encoding/json's omitempty.
func IsEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return v.Len() == 0
	case reflect.Float32, reflect.Float64:
		return v.Float() == 0
	}
	return v.Kind() != reflect.Struct && v.IsZero()
}

// CanAllocate reports whether decoding can set every embedded pointer on the way
// to m in the struct t.
func CanAllocate(t schema.Type, m model.Member) bool {
	for _, i := range m.Index[:len(m.Index)-1] {
		field := t.Fields()[i]
		if t = model.EmbeddedStruct(field); !field.Exported && t != field.Type {
			return false
		}
	}
	return true
}
