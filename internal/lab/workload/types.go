// Package workload holds the built-in types of the lab's suites messages, codecs
// and codegen, and makes their values from a seed.
//
// The types of codecs and codegen name no keys, so that every library writes the
// Go field names and libraries of one format can read each other.
package workload

import "time"

// Small is a message whose cost is mostly that of the call.
//
//lab:subject codecs small
type Small struct {
	Name     string
	Born     int64
	Phone    string
	Siblings int
	Married  bool
	Balance  float64
}

// Records is a page of rows, as an API or a cache holds them.
//
//lab:subject codecs records compact
type Records struct {
	Rows []Record
}

// A Record is one row of Records.
type Record struct {
	ID      uint64
	Name    string
	Email   string
	Age     int32
	Score   float64
	Active  bool
	Created int64
	Tags    []string
	Visits  []int32
	Address Address
}

// An Address is the struct inside a Record.
type Address struct {
	Street string
	City   string
	Zip    uint32
}

// Nested is a tree with a field of nearly every kind.
//
//lab:subject codecs nested
type Nested struct {
	// msgp flattens only on request; the others do so unasked.
	Scalars `msgpack:"" msg:",flatten"`

	Text     string
	Blob     []byte
	Words    []string
	Integers []int64
	Floats   []float64
	Flags    []bool
	Counts   map[string]int64
	Labels   map[string]string
	Points   map[string]Point
	Origin   Point
	Filled   *Point
	Absent   *Point
	Limit    *int64
	Children []*Nested
}

// Scalars has every width of number.
type Scalars struct {
	Bool    bool
	Int     int
	Int8    int8
	Int16   int16
	Int32   int32
	Int64   int64
	Uint    uint
	Uint8   uint8
	Uint16  uint16
	Uint32  uint32
	Uint64  uint64
	Float32 float32
	Float64 float64
}

// A Point is the small struct inside Nested.
type Point struct {
	X, Y  float64
	Label string
}

// Dynamic is Nested with interfaces and times, which fewer libraries take.
//
//lab:subject codecs nested-dynamic
type Dynamic struct {
	Node     Nested
	Any      any
	List     []any
	Object   map[string]any
	At       time.Time
	History  []time.Time
	Children []*Dynamic
}

// Flat is the smaller struct of the codegen suite.
//
//lab:subject codegen flat
type Flat struct {
	Name   string
	Data   []byte
	Ports  map[string]uint16
	Status Status
	Count  int
	Serial uint32
	Stamp  int64
}

// A Status is the inner struct of Flat and Large.
type Status struct {
	Ready bool
	Load  float64
	Trend int8
	Total uint64
}

// Large is the larger struct of the codegen suite.
//
//lab:subject codegen large
type Large struct {
	Name    string
	Data    []byte
	Totals  map[string]uint64
	Deltas  map[string][]int8
	Ratio   float64
	Status  Status
	Details Details
}

// Details is the part of Large that holds an interface.
type Details struct {
	IDs    []uint64
	Extra  map[string]any
	Note   string
	Weight float32
}

// Old is a struct before it grew. It is never timed.
//
//lab:subject codecs old always
type Old struct {
	ID   int64
	Name string
}

// New is Old with one more field.
//
//lab:subject codecs new always
type New struct {
	ID    int64
	Name  string
	Email string
}
