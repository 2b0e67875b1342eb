package bits

import (
	"time"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/packet"
	"github.com/taut/taut/vet/testdata/foreign"
)

type Sensor struct {
	Kind  uint8  `bits:"9"`          // want `Sensor.Kind: .*9`
	Level uint8  `bits:"4,clampp"`   // want `Sensor.Level: unknown key "clampp"`
	Data  []byte `bits:"size=Count"` // want `Sensor.Data: size=Count names the unknown field Count`
}

type Many struct {
	Good    uint8     `bits:"3"`
	_       uint8     `bits:"12"` // want `Many._: `
	_       uint8     `bits:"5"`
	Missing uint8     // want `Many.Missing: the field has no bits tag`
	Slip    uint8     `bit:"8"` // want `Many.Slip: the tag is bit:`
	When    time.Time // want `Many.When: time.Time has no exported field`
	Ratio   float64   `bits:"param"` // want `Many.Ratio: no expression can read`
	Rate    float64   `bits:"param"` // want `Many.Rate: no expression can read`
}

// A fault is not reported again at the fields that depend on it.
type Follows struct {
	Len    uint8 `bits:"9"` // want `Follows.Len: `
	Head   Inner
	Sized  Inner  `bits:"size=1"`
	Word   uint16 `bits:"be"`
	Data   []byte `bits:"size=Len"`
	More   []byte `bits:"count=Head.N"`
	Wrong  []byte `bits:"size=Len,rest"` // want `Follows.Wrong: `
	Rest   []byte `bits:"rest"`
	Last   uint8  `bits:"0"` // want `Follows.Last: `
	Tail   Inner
	_      Inner
	Shared uint16 `bits:"sum=inet"`
}

type Inner struct {
	N uint8 `bits:"70"` // want `Inner.N: `
}

type Misaligned struct {
	A uint8  `bits:"3"`
	B uint16 `bits:"be"` // want `Misaligned.B: .* byte boundary`
	C uint8  `bits:"3,align=8"`
	D uint16 `bits:"be"` // want `Misaligned.D: .* byte boundary`
}

// Part starts at bit 5 of Whole, so its order changes on a boundary.
type Part struct {
	A uint8  `bits:"3"`
	B uint16 `bits:"be"`
}

type Whole struct {
	Lead uint8 `bits:"5"`
	Part Part
}

type Union struct {
	Type uint8 `bits:"8"`
	Body struct {
		A uint8 `bits:"case=1,9"` // want `A: `
		B uint8 `bits:"case=2"`
		C uint8 `bits:"case=2"` // want `C: the case 2 overlaps`
	} `bits:"switch=Type"`
}

// Another package may hold these two in a struct that completes them.
type Arms struct {
	A uint8 `bits:"case=1"`
	B uint8 `bits:"default"`
}

type Piece struct {
	Data []byte `bits:"size=^Len"`
	Wide uint8  `bits:"9"` // want `Piece.Wide: `
}

type Orphan struct {
	Data []byte `bits:"size=^Len"` // want `Orphan.Data: .*no enclosing struct`
}

type Box[T any] struct {
	Value T     `bits:"4"`
	Wide  uint8 `bits:"9"` // want `Wide: `
}

type Sum uint8

func (Sum) MarshalBits(*bitpack.Writer) error    { return nil }
func (*Sum) UnmarshalBits(*bitpack.Reader) error { return nil }

type Hidden struct {
	Sum        // want `bits.Hidden has MarshalBits from its embedded field Sum, so the field Lost would be lost`
	Lost uint8 `bits:"8"`
}

type Late struct {
	A uint8  `bits:"3"`
	B uint16 `bits:"be"`
}

type Untagged struct {
	Name string // want `Untagged.Name: `
}

type Excused struct {
	A uint8 `bits:"9"` //taut:ignore
	B uint8 `bits:"9"` // want `Excused.B: `
	//taut:ignore for a reason
	C uint8 `bits:"9"`
}

func calls(w *bitpack.Writer, r *packet.Reader, src []byte) {
	_, _ = bitpack.For[Orphan]()
	_, _ = bitpack.Marshal(&Sensor{})
	_, _ = bitpack.Marshal(Sensor{})
	_ = w.Encode(&Late{}) // a hook may start at any bit
	r.Decode(new(Untagged))
	r.Decode(Whole{})                               // want `packet: cannot decode into a bits.Whole, which is not a pointer`
	_, _ = bitpack.Marshal([]Whole{})               // want `has no length`
	_, _ = bitpack.Marshal(nil)                     // want `the value is nil`
	_ = bitpack.Unmarshal(src, new(foreign.Header)) // want `foreign.Header.Version: `
}
