package first

import (
	"math/big"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
)

// Named forms of the plain kinds.
type (
	Level int8
	Name  string
	Octet uint8
)

// Scalars has each kind of single value.
type Scalars struct {
	Bool    bool
	Int     int
	Int8    Level
	Int64   int64
	Uint16  uint16
	Uint64  uint64
	Float32 float32
	Float64 float64
	Text    string
	Bytes   []byte
	Time    time.Time
}

// Containers has each kind of container.
type Containers struct {
	Numbers []int32
	Floats  [2]float64
	Hash    [4]byte
	Octets  []Octet
	Names   []Name
	Labels  map[string]string
	Scores  map[Name]float32
	ByID    map[int16]*Base
	ByPort  map[uint16]Octet
	ByWord  map[Word][]bool
	Pointer **uint32
}

// A Tree holds itself, and anything.
type Tree struct {
	Value any
	Kids  []Tree `json:",omitempty"`
	Next  *Tree  `json:",omitempty"`
}

// Tagged has each option of a tag, and embedded structs.
type Tagged struct {
	*Base
	Required uint8     `codec:"r,required" json:"r"`
	Renamed  string    `msgpack:"m" cbor:"c" binc:"b" simple:"s" json:"a <long> key"`
	Skipped  int16     `json:"-"`
	Empty    []string  `json:",omitempty"`
	Zero     Base      `json:",omitzero"`
	When     time.Time `json:",omitzero"`
	Keyed    bool      `codec:"-300,keyasint,omitempty"`
	Quoted   int64     `json:",string"`
	Flag     *bool     `json:",string"`
	Text     string    `json:",string"`
	Row      Row
}

// A Base is embedded by others.
type Base struct{ X, Y int8 }

// A Row is an array in the binary formats.
type Row struct {
	_ struct{} `codec:",toarray"`
	A float32
	B string
}

// Hooked has each kind of hook.
type Hooked struct {
	Word      Word
	Blob      Blob
	Extension *Extension
	Digit     Digit
	Grade     Grade `json:",string"`
	Quoted    Digit `json:",string"`
	Celsius   Celsius
	Addr      netip.Addr
	IP        net.IP
}

// MsgpackNatives has the types of MessagePack.
type MsgpackNatives struct {
	Ext msgpack.Ext
	Raw msgpack.RawMessage
	Any map[any]int8
}

// CBORNatives has the types of CBOR.
type CBORNatives struct {
	Tag    cbor.Tag
	Simple cbor.Simple
	Big    *big.Int
	Raw    cbor.RawMessage
}

// BincNatives has the types of Binc.
type BincNatives struct {
	Ext binc.Ext
	Raw binc.RawMessage
}

// JSONNatives has the types of JSON.
type JSONNatives struct {
	Number json.Number
	Raw    json.RawMessage
	*hidden
}

type hidden struct{ Unreachable bool }

// A Word codes itself as text.
type Word struct{ Text string }

// MarshalText is a hook.
func (w Word) MarshalText() ([]byte, error) { return []byte(w.Text), nil }

// UnmarshalText is a hook.
func (w *Word) UnmarshalText(text []byte) error { w.Text = string(text); return nil }

// A Blob codes itself as bytes.
type Blob []byte

// MarshalBinary is a hook.
func (b *Blob) MarshalBinary() ([]byte, error) { return *b, nil }

// UnmarshalBinary is a hook.
func (b *Blob) UnmarshalBinary(data []byte) error { *b = append(Blob{}, data...); return nil }

// An Extension is a Blob under a number in each binary format.
type Extension struct{ Blob }

func (Extension) MsgpackExt() int8 { return 7 }
func (Extension) BincExt() int8    { return 7 }
func (Extension) SimpleExt() int8  { return -7 }
func (Extension) CBORTag() uint64  { return 700 }

// Celsius is a slice under a tag in CBOR.
type Celsius []float32

func (Celsius) CBORTag() uint64 { return 40 }

// A Digit has the hooks of MessagePack, CBOR and JSON.
type Digit uint8

func (d Digit) MarshalMsgpack() ([]byte, error) { return []byte{byte(d % 10)}, nil }
func (d Digit) MarshalCBOR() ([]byte, error)    { return []byte{byte(d % 10)}, nil }
func (d Digit) MarshalJSON() ([]byte, error) {
	return []byte(strconv.Quote(string(rune('0' + d%10)))), nil
}
func (d *Digit) UnmarshalMsgpack(data []byte) error { *d = Digit(data[0]); return nil }
func (d *Digit) UnmarshalCBOR(data []byte) error    { *d = Digit(data[0]); return nil }
func (d *Digit) UnmarshalJSON(data []byte) error    { *d = Digit(data[len(data)/2] - '0'); return nil }

// A Grade is a number that is written as text.
type Grade uint8

// MarshalText is a hook.
func (g Grade) MarshalText() ([]byte, error) {
	return []byte(strconv.Quote(strings.Repeat("+", int(g%40)))), nil
}

// UnmarshalText is a hook.
func (g *Grade) UnmarshalText(text []byte) error {
	*g = Grade(strings.Count(string(text), "+"))
	return nil
}
