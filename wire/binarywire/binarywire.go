// Package binarywire is what the code from taut gen calls for MessagePack, CBOR,
// Binc and Simple. It is not meant for code that people write.
package binarywire

import (
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// A Format is one of the four. Each has a package that gives it.
type Format struct {
	syntax *head.Syntax
	format *counted.Format
}

// Named returns the Format of the package name, which the caller must import.
func Named(name string) Format {
	f := counted.Named(name)
	return Format{syntax: f.Syntax, format: f}
}

// A Hook says which methods code a value.
type Hook uint8

// The hooks.
const (
	OwnHook    Hook = iota // MarshalMsgpack or MarshalCBOR, and its twin
	ExtHook                // the binary pair, as an extension
	BinaryHook             // MarshalBinary and UnmarshalBinary
	TextHook               // MarshalText and UnmarshalText
	BigInt                 // those of a big.Int
)

var hookForms = [...]model.Form{
	OwnHook: model.OwnHook, ExtHook: model.ExtHook, BinaryHook: model.BinaryHook, TextHook: model.TextHook, BigInt: model.BigInt,
}

func (h Hook) form() model.Form { return hookForms[h] }

// A Fault is a failure that is still gathering its path. The zero Fault is none.
type Fault struct{ fault *fault.Fault }

// Failed reports whether f is a failure. Only then may it take a step.
func (f Fault) Failed() bool { return f.fault != nil }

// Field adds the step into a struct's field.
func (f Fault) Field(name string) Fault { return Fault{f.fault.Field(name)} }

// Index adds the step into an element.
func (f Fault) Index(i int) Fault { return Fault{f.fault.Index(i)} }

// Key adds the step into a map's entry.
func (f Fault) Key(key any) Fault { return Fault{f.fault.AnyKey(key)} }

// Unsupported returns the Fault for a type that has a hook for the other
// direction only. The offset is -1 when encoding.
func Unsupported(offset int, why string) Fault {
	return Fault{fault.New(fault.ErrUnsupportedType, offset, "%s", why)}
}
