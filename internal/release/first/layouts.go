package first

import (
	"errors"
	"time"

	"github.com/taut/taut/bitpack"
)

// A Player is one word.
type Player struct {
	Alive  bool   `bits:"1"`
	Weapon uint8  `bits:"4"`
	Health uint16 `bits:"11"`
	X, Y   int16  `bits:"12"`
	Score  uint32 `bits:"21"`
}

// A Sensor has a fixed width, and every kind of number.
type Sensor struct {
	_       struct{} `bits:"msb"`
	_       uint8    `bits:"2,const=1"`
	_       uint8    `bits:"6"`
	Address [6]byte
	Channel Level   `bits:"3,min=-3,max=2"`
	Total   int64   `bits:"61"`
	Serial  uint16  `bits:"le"`
	Celsius float32 `bits:"10,scale=0.25,offset=-40"`
	Depth   float64 `bits:"9,scale=0.01,signed"`
	Tilt    float64 `bits:"5,range=-1:1"`
	Gain    float32 `bits:"16"`
	Single  float32
	Double  float64
	Wide    bool
	Little  struct {
		_ struct{} `bits:"lsb"`
		A uint8    `bits:"3"`
		B int16    `bits:"13"`
		C uint32   `bits:"24,be"`
	}
	Machine int    `bits:"20"`
	Note    string `bits:"-"`
}

// Samples is no struct, and too long to unroll.
type Samples [20]int16

// A Datagram has lengths that depend on each other.
type Datagram struct {
	_       struct{} `bits:"msb"`
	Flags   uint8    `bits:"4"`
	Words   uint8    `bits:"4"`
	Total   uint8
	Options []Option `bits:"size=Words*2"`
	Payload []byte   `bits:"size=Total-Words*2"`
	Trailer string   `bits:"rest"`
	Last    uint16
}

// An Option has fields that may be absent.
type Option struct {
	Kind uint8  `bits:"8"`
	Len  uint8  `bits:"8,if=Kind>1"`
	Data []byte `bits:"size=Len-2,if=Kind>1"`
}

// A Chain holds itself.
type Chain struct {
	HasNext  bool    `bits:"1"`
	Count    uint8   `bits:"2"`
	Value    int8    `bits:"4"`
	Next     *Chain  `bits:"if=HasNext"`
	Children []Chain `bits:"count=Count"`
}

// Conditions has each form of condition.
type Conditions struct {
	Flags uint8    `bits:"4"`
	Kind  int8     `bits:"3"`
	A     uint8    `bits:"5,if=Flags&0x1"`
	B     *int16   `bits:"9,if=!Flags&0x2"`
	C     float32  `bits:"if=Kind==2"`
	D     string   `bits:"prefix=2,if=Kind<0"`
	E     *Player  `bits:"if=Kind>=1"`
	F     [2]uint8 `bits:"3,if=Kind!=0"`
	_     uint8    `bits:"2,const=0,if=!Flags"`
	_     [72]byte `bits:"if=Kind>2"`
	_     uint8    `bits:"3,if=Kind==-4"`
	G     uint8    `bits:"8,align=8,if=Kind<=1"`
}

// Texts has each way to end a string, on and off a byte boundary.
type Texts struct {
	Size     uint8     `bits:"3"`
	Derived  Name      `bits:"size=Size"`
	Padded   string    `bits:"size=5"`
	Prefixed string    `bits:"prefix=3,align=8"`
	Ended    string    `bits:"term=0"`
	Varint   []byte    `bits:"prefix=varint"`
	Words    []Name    `bits:"prefix=2,term=0"`
	Pair     [2]string `bits:"size=2"`
	Rest     []byte    `bits:"rest"`
}

// Lists has each way to end a slice.
type Lists struct {
	Head struct {
		Count int8  `bits:"4"`
		Bytes uint8 `bits:"4"`
	}
	Values  []int16   `bits:"12,count=Head.Count"`
	Names   []string  `bits:"count=Head.Count,prefix=2"`
	Both    []uint16  `bits:"size=Head.Bytes*2,be,align=8"`
	Players []Player  `bits:"prefix=2"`
	Flags   []bool    `bits:"1,prefix=3"`
	Scaled  []float32 `bits:"6,scale=0.5,count=3"`
	Rest    []uint16  `bits:"rest,align=8"`
}

// Varints has each kind of number of varying width.
type Varints struct {
	Unsigned uint64        `bits:"varint"`
	Wait     time.Duration `bits:"varint"`
	Odd      bool          `bits:"1"`
	Small    uint8         `bits:"varint,max=100"`
	Scaled   float64       `bits:"varint,scale=0.125,signed"`
	Machine  int           `bits:"varint,min=-1000,max=1000"`
	Count    uint16        `bits:"varint"`
	List     []int32       `bits:"varint,count=Count"`
}

// Regions has structs with lengths of their own, and changes of order.
type Regions struct {
	Size     uint8  `bits:"8"`
	Derived  *Inner `bits:"size=Size-1,if=Size>0"`
	Prefixed Inner  `bits:"prefix=8"`
	Padded   Inner  `bits:"size=6"`
	Big      struct {
		_    struct{} `bits:"msb"`
		Text string   `bits:"prefix=8"`
	}
	Rest Inner `bits:"rest"`
}

// An Inner has a varying width.
type Inner struct {
	Wide bool   `bits:"1"`
	A    uint8  `bits:"7"`
	B    uint16 `bits:"if=Wide"`
}

// A Frame has types that code themselves.
type Frame struct {
	Count  uint8   `bits:"2"`
	Size   uint8   `bits:"3"`
	First  Unary   `bits:""`
	List   []Unary `bits:"count=Count"`
	Extra  Unary   `bits:"if=Count==1"`
	Sized  Unary   `bits:"size=Size,align=8"`
	Framed Unary   `bits:"prefix=8"`
	Sum    Sum
	Again  Sum `bits:"if=Count==2"`
}

// A Unary is as many ones as it counts, and a zero.
type Unary uint8

// MarshalBits is a hook.
func (u Unary) MarshalBits(w *bitpack.Writer) error {
	for range u {
		w.WriteBits(1, 1)
	}
	w.WriteBits(0, 1)
	return nil
}

// UnmarshalBits is a hook.
func (u *Unary) UnmarshalBits(r *bitpack.Reader) error {
	for *u = 0; r.ReadBits(1) == 1; {
		*u++
	}
	return nil
}

// A Sum is the low two bits of the sum of the bytes before it.
type Sum struct{}

func sum(message []byte) (total uint64) {
	for _, b := range message {
		total += uint64(b)
	}
	return total % 4
}

// MarshalBits is a hook.
func (Sum) MarshalBits(w *bitpack.Writer) error {
	w.WriteBits(sum(w.Bytes()), 2)
	return nil
}

// UnmarshalBits is a hook.
func (Sum) UnmarshalBits(r *bitpack.Reader) error {
	if want := sum(r.Bytes()); r.ReadBits(2) != want {
		return errors.New("wrong sum")
	}
	return nil
}
