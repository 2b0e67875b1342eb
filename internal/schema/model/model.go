// Package model is the data model of the self-describing formats, which is that
// of encoding/json: how each Go type is coded, and which fields a struct has.
package model

import (
	"encoding"
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// A Dialect is what one format changes in the model: its tags, its hooks, and the types
// that it knows by name.
type Dialect struct {
	Name    string   // of the public package
	Tags    []string // a field takes the first that it has
	OwnTags []string // an unknown option in these is an error

	// JSON selects encoding/json to the letter: no binary hooks, byte arrays or
	// extra tag options, and pointer methods only on addressable values.
	JSON bool

	// JSONv2 adds the rules for tags and map keys that encoding/json has from Go 1.27,
	// where it is built on encoding/json/v2.
	JSONv2 bool

	// Rules, if set, describes each type in place of Standard, which it may call.
	// FieldRules likewise lists the members of each struct.
	Rules      func(d *Dialect, t schema.Type, addressable bool) Coding
	FieldRules func(d *Dialect, t schema.Type) (Fields, *fault.Fault)

	SkipsBinaryHooks, SkipsTextHooks bool

	// Retype, if set, replaces each value that is decoded into an any. Lead is the
	// first byte of its encoding.
	Retype func(lead byte, v any) any

	Natives map[string]Form // by import path and name: "time.Time"

	// Interfaces, each nil if the format has no such hook.
	Marshaler, Unmarshaler reflect.Type
	ExtNumber              reflect.Type // such as MsgpackExt() int8
	TagNumber              reflect.Type // CBORTag() uint64
}

var (
	binaryMarshaler   = reflect.TypeFor[encoding.BinaryMarshaler]()
	binaryUnmarshaler = reflect.TypeFor[encoding.BinaryUnmarshaler]()
	textMarshaler     = reflect.TypeFor[encoding.TextMarshaler]()
	textAppender      = reflect.TypeFor[encoding.TextAppender]()
	textUnmarshaler   = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// A Coding says how one type is written and read.
type Coding struct {
	Encode, Decode Form
	Tagged         bool // the value is written under the CBOR tag that its CBORTag method gives

	// Fields is set if either form is Struct.
	Fields

	// KeyEncode and KeyDecode say how a map's keys become JSON strings, and come
	// back: String, an integer form, a hook, or Unsupported. Under JSONv2,
	// Interface says that reflection must look at each key.
	KeyEncode, KeyDecode Form

	// NilZeroes says that nil sets the value to zero, where it would leave it alone.
	NilZeroes bool

	// Coder is the *Coder of the format's walker, if either form is Custom. It may
	// hand the value on to the Inner coding, or a value of the type Via to that
	// type's own. At most one of the two is set.
	Coder any
	Inner *Coding
	Via   schema.Type

	// CodesItself says that Coder calls a hook, so that a refusal within the type
	// may never be met.
	CodesItself bool

	// TypeFault is the reason why a form is Unsupported. JSON has one too for a map
	// that can be coded only while it is empty.
	TypeFault *fault.Fault
}

// Wrap returns c with coder in charge of the directions given, and c as its Inner.
func (c Coding) Wrap(coder any, encodes, decodes bool) Coding {
	outer := c
	outer.Coder, outer.Inner, outer.Via, outer.Tagged = coder, &c, nil, false
	if encodes && decodes {
		outer.Fields, outer.TypeFault = Fields{}, nil
	}
	// A direction in which c has a Coder or a CBOR tag must go through Inner, which has
	// them now.
	if encodes || c.Encode == Custom || c.Tagged {
		outer.Encode = Custom
	}
	if decodes || c.Decode == Custom || c.Tagged {
		outer.Decode = Custom
	}
	return outer
}

// Coding describes t, but not the types that it holds. In JSON a value that is
// not addressable, such as a map's, is written without its pointer methods.
func (d *Dialect) Coding(t schema.Type, addressable bool) Coding {
	if d.Rules != nil {
		return d.Rules(d, t, addressable)
	}
	return d.Standard(t, addressable)
}

// Standard is what Coding returns for a Dialect that has no Rules.
func (d *Dialect) Standard(t schema.Type, addressable bool) Coding {
	if form, ok := d.Natives[t.PkgPath()+"."+t.Name()]; ok {
		return Coding{Encode: form, Decode: form}
	}
	if t.PkgPath() == "encoding/json" && t.Name() == "Number" { // which JSON has among its Natives
		return Coding{Encode: String, Decode: Number}
	}
	c := Coding{
		Encode: d.hook(t, d.Marshaler, binaryMarshaler, textMarshaler, addressable || !d.JSON),
		Decode: d.hook(t, d.Unmarshaler, binaryUnmarshaler, textUnmarshaler, true),
		Tagged: Has(t, d.TagNumber, true),
	}
	if Has(t, d.ExtNumber, true) && c.Encode != OwnHook && c.Decode != OwnHook {
		if !Has(t, binaryMarshaler, true) || !Has(t, binaryUnmarshaler, true) {
			return Coding{TypeFault: fault.Unsupported("the extension type %s needs both MarshalBinary and UnmarshalBinary", t)}
		}
		c.Encode, c.Decode = ExtHook, ExtHook
	}
	if c.Encode.IsHook() && c.Decode.IsHook() {
		return c
	}

	plain := d.plain(t)
	switch plain {
	case Struct:
		c.Fields, c.TypeFault = d.Fields(t)
	case Map:
		if d.JSON {
			c.KeyEncode, c.KeyDecode, c.TypeFault = d.keyForms(t.Key())
		}
	case Unsupported:
		c.TypeFault = fault.Unsupported("cannot code the type %s; tag the field \"-\" to leave it out", t)
	}
	if c.TypeFault != nil && (plain != Map || !d.JSONv2) {
		plain = Unsupported
	}
	if !c.Encode.IsHook() {
		c.Encode = plain
	}
	if !c.Decode.IsHook() {
		c.Decode = plain
	}
	return c
}

// hook returns the first hook that t has for one direction, or Unsupported.
func (d *Dialect) hook(t schema.Type, own, binary, text reflect.Type, addressable bool) Form {
	switch {
	case Has(t, own, addressable):
		return OwnHook
	case !d.JSON && !d.SkipsBinaryHooks && Has(t, binary, addressable):
		return BinaryHook
	case !d.SkipsTextHooks && Has(t, text, addressable):
		return TextHook
	}
	return Unsupported
}

// Has reports whether a value of the type t has the methods of iface. It leaves
// out pointers and interfaces, whose hooks are found behind them.
func Has(t schema.Type, iface reflect.Type, addressable bool) bool {
	if iface == nil || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return false
	}
	r := t.Receiver(iface)
	return r == schema.ValueReceiver || r == schema.PointerReceiver && addressable
}

var formOfKind = [reflect.UnsafePointer + 1]Form{
	reflect.Bool: Bool, reflect.String: String, reflect.Float32: Float32, reflect.Float64: Float64,
	reflect.Int: Int, reflect.Int8: Int8, reflect.Int16: Int16, reflect.Int32: Int32, reflect.Int64: Int64,
	reflect.Uint: Uint, reflect.Uint8: Uint8, reflect.Uint16: Uint16, reflect.Uint32: Uint32, reflect.Uint64: Uint64,
	reflect.Uintptr: Uint, reflect.Array: Array, reflect.Slice: Slice, reflect.Map: Map,
	reflect.Struct: Struct, reflect.Pointer: Pointer, reflect.Interface: Interface,
}

// FormOfKind returns the form that types of this kind have by default.
func FormOfKind(kind reflect.Kind) Form { return formOfKind[kind] }

// plain returns the form that t would have if it had no methods.
func (d *Dialect) plain(t schema.Type) Form {
	switch form := formOfKind[t.Kind()]; {
	case form == Slice && d.isByte(t.Elem()):
		return Bytes
	case form == Array && !d.JSON && d.isByte(t.Elem()):
		return ByteArray
	case form == Pointer && pointsOnlyAtPointers(t):
		return Unsupported
	default:
		return form
	}
}

func (d *Dialect) isByte(t schema.Type) bool {
	if t.Kind() != reflect.Uint8 {
		return false
	}
	c := d.Coding(t, true)
	return c.Encode == Uint8 && (d.JSON || c.Decode == Uint8 && !c.Tagged)
}

// pointsOnlyAtPointers finds "type P *P", which decoding would follow for ever.
func pointsOnlyAtPointers(t schema.Type) bool {
	seen := map[schema.Type]bool{}
	for ; t.Kind() == reflect.Pointer; t = t.Elem() {
		if seen[t] {
			return true
		}
		seen[t] = true
	}
	return false
}
