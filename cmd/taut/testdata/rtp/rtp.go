// Package rtp holds types for taut inspect to draw.
package rtp

import "github.com/taut/taut/bitpack"

type Header struct {
	_         struct{} `bits:"msb"`
	Version   uint8    `bits:"2,const=2"`
	Padding   bool     `bits:"1"`
	Extension bool     `bits:"1"`
	Count     uint8    `bits:"4"`
	Marker    bool     `bits:"1"`
	Type      uint8    `bits:"7"`
	Sequence  uint16   `bits:"16"`
	Time      uint32   `bits:"32"`
	Source    uint32   `bits:"32"`
	Sources   []uint32 `bits:"32,count=Count"`
}

type tree struct {
	Colour   colour                `bits:"3"`
	_        uint8                 `bits:"1"`
	At       struct{ X, Y uint16 } `bits:"size=4,align=8"`
	Check    doubled
	Key      [20]byte
	Name     string `bits:"prefix=8"`
	HasNext  bool   `bits:"1"`
	Next     *tree  `bits:"if=HasNext"`
	Children []leaf `bits:"prefix=7"`
}

type leaf struct {
	Weight float32 `bits:"12,range=0:1"`
}

type colour uint8

func (c colour) String() string { return [...]string{"red", "\x1b[32mgreen"}[c&1] }

type doubled int

func (d doubled) MarshalBits(w *bitpack.Writer) error {
	w.WriteBits(uint64(d/2), 8)
	return nil
}

func (d *doubled) UnmarshalBits(r *bitpack.Reader) error {
	*d = doubled(2 * r.ReadBits(8))
	return nil
}

type Wrong struct {
	Flags uint8 `bits:"9"`
}

// Control has a union, and a pointer behind a bit.
type Control struct {
	_    struct{} `bits:"msb"`
	Kind uint8    `bits:"7"`
	Body struct {
		Bye    *uint32  `bits:"case=3"`
		_      struct{} `bits:"case=4|8..9"`
		Report *struct {
			Lost *uint8 `bits:"optional"`
		} `bits:"default"`
	} `bits:"switch=Kind"`
}
