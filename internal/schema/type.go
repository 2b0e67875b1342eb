// Package schema describes Go types for the codecs and the generator alike.
//
// Everything that gives a struct tag its meaning reads types through Type, so
// reflection and generated code cannot disagree. Package layout holds the
// rules of bitpack, and package model those of the self-describing formats.
package schema

import "reflect"

// A Type is a Go type as reflect or go/types knows it. Equal types compare
// equal, so a Type can key a map.
type Type interface {
	Kind() reflect.Kind
	String() string  // as reflect prints it
	Name() string    // empty for an unnamed type
	PkgPath() string // empty for an unnamed or predeclared type

	Elem() Type      // of an array, map, pointer or slice
	Key() Type       // of a map
	Len() int        // of an array
	Fields() []Field // of a struct, in declared order

	// Receiver says whether the type, or a pointer to it, has the methods of
	// the interface iface.
	Receiver(iface reflect.Type) Receiver
}

// A Field is one declared field of a struct.
type Field struct {
	Name     string
	Type     Type
	Tag      reflect.StructTag
	Exported bool
	Embedded bool
}

// A Receiver says whether a set of methods is on a type T, or only on *T.
type Receiver uint8

const (
	NoReceiver      Receiver = iota // neither T nor *T has them
	ValueReceiver                   // T has them
	PointerReceiver                 // only *T has them
)

// IsAny reports whether t is any itself, and not a named interface with no methods.
func IsAny(t Type) bool { return t.String() == "interface {}" }

// RootName is what an error message calls a value of the type t.
func RootName(t reflect.Type) string {
	for t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	return t.Name()
}
