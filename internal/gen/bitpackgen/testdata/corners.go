package scratch

import (
	"sync"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/scratch/lib"
)

// Each type here has a zero value that encodes, and is listed in corners_test.go.

type (
	Flag    bool
	Text    string
	Blob    []byte
	Octet   uint8
	Ratio   float32
	TextRef *Text
	BlobRef *Blob
	HookRef *Nibble

	Empty  struct{}
	Number int16
	Flags  [9]Flag
	Grid   [3][12]uint16
	Nibble uint8
	Bag    map[string]int
	Framed lib.Framed
)

func (n Nibble) MarshalBits(w *bitpack.Writer) error { w.WriteBits(uint64(n), 4); return nil }
func (n *Nibble) UnmarshalBits(r *bitpack.Reader) error {
	*n = Nibble(r.ReadBits(4))
	return nil
}

func (Bag) MarshalBits(*bitpack.Writer) error   { return nil }
func (Bag) UnmarshalBits(*bitpack.Reader) error { return nil }

type Pointers struct {
	A, B, C, D, E, F, G, H Flag `bits:"1"`

	Text   TextRef    `bits:"if=A,prefix=4"`
	Blob   BlobRef    `bits:"if=B,prefix=4"`
	Hook   HookRef    `bits:"if=C"`
	Words  *[]Text    `bits:"if=D,prefix=2,term=1"`
	MAC    *[6]byte   `bits:"if=E"`
	Wide   *[10]int16 `bits:"if=F"`
	Number *Ratio     `bits:"if=G,16"`
	Octets *[]Octet   `bits:"if=H,prefix=3"`
}

type Optional struct {
	lock sync.Mutex
	Kind int8 `bits:"3"`
	Set  Flag `bits:"1"`
	Must bool `bits:"1,const=true"`
	Two  int8 `bits:"3,const=-2"`

	_      uint16      `bits:"if=Kind<0"`
	_      uint8       `bits:"if=Set,const=7"`
	Never  uint8       `bits:"8,if=Kind==300"`
	Always uint8       `bits:"8,if=Two<0"`
	Masked Flag        `bits:"8,if=Kind&-2"`
	Both   [2]Text     `bits:"if=Set==true,size=2"`
	Flags  Flags       `bits:"if=Kind==1"`
	Bag    Bag         `bits:"if=!Must"`
	Hook   Nibble      `bits:"if=Kind==2"`
	Void   Empty       `bits:"if=Kind==3"`
	Nested [2]Pointers `bits:"if=Kind==-1"`
}

type Constants struct {
	Magic  [12]uint8 `bits:"const=9"`
	Triple [3]int8   `bits:"5,const=-3"`
	Loose  int32     `bits:"varint,const=-70"`
	_      [100]byte
	_      [0]uint8
	Pads   [10]struct{ _ uint16 }
	Voids  [20]Empty
	Size   uint8  `bits:"8,const=0"`
	Data   []byte `bits:"size=Size"`
}

type Straddling struct {
	Lead  uint8   `bits:"3"`
	Wide  uint64  `bits:"64"`
	Neg   int64   `bits:"63"`
	Real  float64 `bits:"64"`
	Bytes [3]byte
	Tail  uint `bits:"34"`
}

type StraddlingMSB struct {
	_ struct{} `bits:"msb"`
	Straddling
}

type Shifted struct {
	Odd    bool  `bits:"1"`
	Skip   uint8 `bits:"7,if=Odd"`
	Long   [70]byte
	Rows   []Grid  `bits:"prefix=2"`
	Level  float32 `bits:"varint,scale=0.5,signed"`
	Bounds float64 `bits:"min=-1"`
}

type Swapped struct {
	Odd   bool     `bits:"8"`
	Skip  uint8    `bits:"4,if=Odd"`
	First uint8    `bits:"8"`
	Big   uint32   `bits:"24,be,max=99"`
	Many  []uint16 `bits:"prefix=8,be"`
}

type Item struct {
	Name Text `bits:"prefix=8"`
}

type Lengths struct {
	Has, Too  bool  `bits:"1"`
	Count     int8  `bits:"6"`
	Size, Len uint8 `bits:"8"`
	Base      int64 `bits:"8"`

	Items  []Item   `bits:"count=Count,size=Size,if=Has"`
	Words  []uint16 `bits:"count=Count,size=Len-Base,if=Too"`
	Again  []Item   `bits:"size=Size"`
	Third  []Item   `bits:"size=Size"`
	Halves []Nibble `bits:"prefix=8"`
}

type Settled struct {
	Inner Lengths  `bits:"prefix=16"`
	Late  *Item    `bits:"if=Inner.Size>0"`
	Size  uint8    `bits:"8"`
	Self  Optional `bits:"size=Size-1,if=Size>0"`
	Exact Tail     `bits:"size=0"`
	_     uint8    `bits:"4"`
	_     uint8    `bits:"4"`
}

type Tail struct {
	Items []Item `bits:"rest"`
}

type Measured struct {
	FixedSize, LateSize, EarlySize uint8 `bits:"8"`

	Fixed struct{ N uint8 } `bits:"size=FixedSize"`
	Late  Varying           `bits:"size=LateSize"`
	Early Varying           `bits:"size=EarlySize"`
	A     []uint8           `bits:"count=Fixed.N"`
	B     []uint8           `bits:"count=Late.N"`
	C     string            `bits:"size=Early.N-EarlySize"`
}

type Varying struct {
	N uint16 `bits:"varint"`
}

type Distant struct {
	Outer struct{ Inner Lengths }
	Late  *Item `bits:"if=Outer.Inner.Size>0"`
}

type Boxed struct {
	N     uint8    `bits:"8"`
	Empty []uint16 `bits:"varint,count=N,size=0"`
	Small float32  `bits:"16,min=-0.3,max=0.3"`
}

type Counted struct {
	Size  uint8    `bits:"8"`
	Empty []uint16 `bits:"count=0,size=Size"`
}
