package silent

import (
	"io"
	"math/big"
	"net/netip"
	"sync"
	"time"

	"github.com/taut/taut/cbor"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

type Msgp struct{ Inner *Custom }

func (Msgp) MarshalMsg(b []byte) ([]byte, error)    { return b, nil }
func (*Msgp) UnmarshalMsg(b []byte) ([]byte, error) { return b, nil }

type Custom struct{ N int }

func (*Custom) EncodeMsgpack(any) error { return nil }

type Selfer struct{ N int }

func (*Selfer) CodecEncodeSelf(any) {}

type Streamed struct{ N int }

func (*Streamed) MarshalCBOR(io.Writer) error { return nil }

// Both has taut's hook too.
type Both struct{ Custom }

func (Both) MarshalMsgpack() ([]byte, error) { return nil, nil }

func foreignHooks(src []byte) {
	_, _ = msgpack.Marshal([]Msgp{})      // want `the method MarshalMsg of silent.Msgp is a hook of tinylib/msgp, and will not be called: pass msgpack.LikeMsgp\(\)`
	_ = msgpack.Unmarshal(src, &Msgp{})   // want `UnmarshalMsg of silent.Msgp`
	_, _ = msgpack.Marshal(Custom{})      // want `EncodeMsgpack of silent.Custom .* pass taut.Convert`
	_, _ = simple.Marshal(Selfer{})       // want `CodecEncodeSelf of silent.Selfer`
	_, _ = cbor.Marshal(Streamed{})       // want `MarshalCBOR of silent.Streamed has another signature .* MarshalCBOR\(\) \(\[\]byte, error\)`
	_ = msgpack.Unmarshal(src, &Custom{}) // it has no hook for this direction
	_, _ = cbor.Marshal(Msgp{})
	_, _ = msgpack.Marshal(Both{})
}

type Money struct {
	Currency string
	cents    int64
}

func (Money) MarshalJSON() ([]byte, error) { return nil, nil }

type Secret struct{ text string }

func (Secret) MarshalJSON() ([]byte, error) { return nil, nil }

type Open struct {
	sync.Mutex
	Name string
}

func (*Open) MarshalJSON() ([]byte, error) { return nil, nil }

func jsonHooks() {
	_, _ = cbor.Marshal(map[string]Money{}) // want `MarshalJSON of silent.Money will not be called, so its unexported field cents would be lost: pass taut.JSONHooks\(\)`
	_, _ = cbor.Marshal(Secret{})           // want `unexported field text would be lost`
	_, _ = json.Marshal(Money{})
	_, _ = cbor.Marshal(&Open{})
	_, _ = msgpack.For[struct {
		When time.Time
		Big  *big.Int
		From netip.Addr
		Raw  json.RawMessage
	}]()
}

type Event struct {
	time.Time
	Name string
}

type Stamp struct {
	time.Time
	Note  string `json:"-"`
	cache int
}

type Overridden struct {
	time.Time
	Name string
}

func (Overridden) MarshalJSON() ([]byte, error) { return nil, nil }

func embeddedHooks() {
	_, _ = msgpack.Marshal(Event{}) // want `silent.Event has MarshalBinary from its embedded field Time, so the field Name would be lost`
	_, _ = json.For[[]Event]()      // want `silent.Event has MarshalJSON from`
	_, _ = json.Marshal(Stamp{})
	_, _ = json.Marshal(Overridden{})
	_, _ = cbor.Marshal(Overridden{}) // want `silent.Overridden has MarshalBinary from`
}

type textual int

func (textual) MarshalText() (string, error) { return "", nil }

func misspelledText() {
	json.Marshal(textual(0)) // want `MarshalText of .* has another signature`
}
