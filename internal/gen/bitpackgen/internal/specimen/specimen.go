// Package specimen holds layouts that people write and random ones lack, beside
// their generated code, which is the back end's golden output.
package specimen

import (
	"errors"
	"time"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/gen/bitpackgen/internal/specimen/foreign"
)

//go:generate go run github.com/taut/taut/cmd/taut gen --type Player,Sensor,IPv4,Tree,Frame,Record,Samples --format bitpack

// A Player is one word.
type Player struct {
	IsAlive  bool   `bits:"1"`
	WeaponID uint8  `bits:"4"`
	TeamID   uint8  `bits:"2"`
	Health   uint16 `bits:"9"`
	PosX     int16  `bits:"12"`
	PosY     int16  `bits:"12"`
	Rotation uint8  `bits:"8"`
	Score    uint32 `bits:"16"`
}

// A Sensor is fixed, and has every kind of check.
type Sensor struct {
	_       struct{} `bits:"msb"`
	_       uint8    `bits:"const=0x47"`
	Address [6]byte
	Channel Channel `bits:"3,min=1,max=6"`
	Total   int     `bits:"61"`
	Serial  uint16  `bits:"le"`
	Celsius float32 `bits:"10,scale=0.25,offset=-40"`
	Tilt    float64 `bits:"5,range=-1:1"`
	Gain    float32 `bits:"16"`
	Note    string  `bits:"-"`
}

// A Channel is a defined number.
type Channel uint8

// An IPv4 packet has lengths that depend on each other.
type IPv4 struct {
	_        struct{} `bits:"msb"`
	Version  uint8    `bits:"4,const=4"`
	IHL      uint8    `bits:"4"`
	TOS      uint8
	Total    uint16
	ID       uint16
	Flags    uint8  `bits:"3"`
	Fragment uint16 `bits:"13"`
	TTL      uint8
	Protocol uint8
	Checksum uint16
	Src, Dst [4]byte
	Options  []byte `bits:"size=IHL*4-20"`
	Payload  []byte `bits:"size=Total-IHL*4"`
}

// A Tree holds itself.
type Tree struct {
	HasNext  bool   `bits:"1"`
	Count    uint8  `bits:"2"`
	Next     *Tree  `bits:"if=HasNext"`
	Children []Tree `bits:"count=Count"`
}

// A Frame has types that code themselves, and reads into a nested struct.
type Frame struct {
	Head
	Size   uint8    `bits:"8"`
	Body   *Body    `bits:"size=Size-1,if=Size>0"`
	Marks  []Mark   `bits:"count=Marked"`
	Echo   []uint16 `bits:"size=NameSize*2,be"`
	Extra  Mark     `bits:"if=Marked==3"`
	Filler Name     `bits:"rest"`
	Sum    Sum      `bits:"size=1"`
}

// A Head derives one of its own fields, and a Frame the other.
type Head struct {
	NameSize uint8 `bits:"4"`
	Marked   uint8 `bits:"4"`
	Name     Name  `bits:"size=NameSize"`
}

// A Name is a defined string.
type Name string

// A Body has a size of its own.
type Body struct {
	Wait  time.Duration `bits:"varint"`
	Words []Name        `bits:"prefix=8,term=0"`
}

// A Mark takes one byte, or none if it is empty or the input is.
type Mark struct{ Text []byte }

// MarshalBits writes the first byte of m.
func (m Mark) MarshalBits(w *bitpack.Writer) error {
	if len(m.Text) > 0 {
		w.WriteBits(uint64(m.Text[0]), 8)
	}
	return nil
}

// UnmarshalBits reads one byte if there is any.
func (m *Mark) UnmarshalBits(r *bitpack.Reader) error {
	if m.Text = nil; r.Remaining() > 0 {
		m.Text = []byte{byte(r.ReadBits(8))}
	}
	return nil
}

// A Sum is the sum of the bytes before it.
type Sum struct{}

var errSum = errors.New("wrong sum")

func sum(message []byte) (total byte) {
	for _, b := range message {
		total += b
	}
	return total
}

// MarshalBits writes the sum.
func (Sum) MarshalBits(w *bitpack.Writer) error {
	w.WriteBits(uint64(sum(w.Bytes())), 8)
	return nil
}

// UnmarshalBits checks the sum.
func (Sum) UnmarshalBits(r *bitpack.Reader) error {
	if want := sum(r.Bytes()); r.ReadBits(8) != uint64(want) {
		return errSum
	}
	return nil
}

// A Record has types from elsewhere, and lengths that share a field.
type Record struct {
	foreign.Stamp
	Bounds  Span
	Timed   bool               `bits:"1"`
	Count   uint               `bits:"39"`
	Times   []uint8            `bits:"count=Count,min=1,if=Timed"`
	Values  []int16            `bits:"12,count=Count"`
	Comment foreign.Pair[int8] `bits:"prefix=varint,align=8"`
}

// A Span is an alias of an instance.
type Span = foreign.Pair[Channel]

// Samples is no struct, and too long to unroll.
type Samples [20]float32
