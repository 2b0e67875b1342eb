package json_test

import (
	"encoding"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"strings"
	"time"
)

// The types that the tests share, with hooks of every shape.

var errHook = errors.New("the hook refuses")

// valueJSON writes itself with white space and characters that need escaping.
type valueJSON struct{ N int8 }

func (v valueJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, " [ %d,\n\"<\u2028 \\\"\" ] ", v.N), nil
}

func (v *valueJSON) UnmarshalJSON(b []byte) error {
	if string(b) == "false" {
		return errHook
	}
	v.N = int8(len(b))
	return nil
}

// pointerJSON has its hooks only where it is addressable.
type pointerJSON int16

func (p *pointerJSON) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, `"#%d"`, *p), nil }
func (p *pointerJSON) UnmarshalJSON(b []byte) error { *p += pointerJSON(len(b)); return nil }

type valueText struct{ N uint8 }

func (v valueText) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "<%d", v.N), nil }

func (v *valueText) UnmarshalText(b []byte) error {
	n, err := strconv.ParseUint(strings.TrimPrefix(string(b), "<"), 10, 8)
	v.N = uint8(n)
	return err
}

// pointerText as an element keeps a slice of bytes out of base64.
type pointerText uint8

func (p *pointerText) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "t%d", *p), nil }
func (p *pointerText) UnmarshalText(b []byte) error { *p = pointerText(len(b)); return nil }

// upperKey is a string whose hooks apply to a map key only when decoding.
type upperKey string

func (u upperKey) MarshalText() ([]byte, error) { return []byte("u" + u), nil }
func (u *upperKey) UnmarshalText(b []byte) error {
	*u = upperKey(strings.ToUpper(string(b)))
	return nil
}

// bothHooks shows which of two hooks is chosen.
type bothHooks int8

func (b bothHooks) MarshalJSON() ([]byte, error)    { return fmt.Appendf(nil, "[%d]", b), nil }
func (b bothHooks) MarshalText() ([]byte, error)    { return fmt.Appendf(nil, "text%d", b), nil }
func (b *bothHooks) UnmarshalJSON(raw []byte) error { *b = bothHooks(len(raw)); return nil }
func (b *bothHooks) UnmarshalText([]byte) error     { *b = -1; return nil }

type oddIsZero int

func (o oddIsZero) IsZero() bool { return o%2 != 0 }

type (
	namedByte   byte
	namedString string
	namedObject map[string]any
)

type natives struct {
	Number stdjson.Number
	Quoted stdjson.Number `json:",string"`
	Raw    stdjson.RawMessage
	Maybe  *stdjson.RawMessage `json:",omitempty"`
	IP     net.IP
	Text   encoding.TextMarshaler
}

func (n *natives) Randomize(r *rand.Rand) {
	n.Number = []stdjson.Number{"", "-0", "1e400", "12.50"}[r.IntN(4)]
	n.Quoted = n.Number
	n.Raw = []stdjson.RawMessage{nil, []byte(` { "a" : [ "<" ] } `), []byte("1")}[r.IntN(3)]
	n.IP = []net.IP{nil, net.IPv4(192, 0, 2, 1)}[r.IntN(2)]
	n.Text = []encoding.TextMarshaler{nil, bothHooks(3)}[r.IntN(2)]
}

type (
	Base   struct{ X, Shadowed, Twice int }
	Other  struct{ Y, Twice int }
	hidden struct{ Z int }
	sealed struct{ W int }
)

type embedding struct {
	Base
	*Other
	hidden
	*sealed
	Shadowed string
}

type tree struct {
	Name string
	Kids []*tree         `json:"kids,omitempty"`
	Refs map[string]tree `json:"refs,omitzero"`
}

// everything is a target with short keys, which a fuzzer can find.
type everything struct {
	A bool
	B int8
	C uint64
	D float32
	E float64
	F string
	G []byte
	H []int16
	I [2]string
	J map[string]int
	K map[int8]*bool
	L any
	M *everything
	N []everything
	O int            `json:",string"`
	P *float32       `json:",string"`
	Q string         `json:",string"`
	R bool           `json:",string"`
	S stdjson.Number `json:",string"`
	T time.Time
	U valueJSON
	V *valueText
	W map[valueText][]string
	Y natives
	Z namedObject

	Hook    pointerJSON `json:",string"`
	Text    pointerText `json:",string"`
	Channel chan int    `json:",omitzero"`
	Error   error
	embedding
}
