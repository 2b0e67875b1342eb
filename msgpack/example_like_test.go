package msgpack_test

import (
	"fmt"

	"github.com/taut/taut"
	"github.com/taut/taut/msgpack"
)

var codec = msgpack.With(msgpack.LikeVmihailenco()) // then codec.Marshal, codec.Unmarshal, codec.NewDecoder

// A Level was registered with vmihailenco/msgpack as extension 8.
type Level uint8

func (l *Level) MarshalMsgpack() ([]byte, error) { return []byte{byte(*l)}, nil }

func (l *Level) UnmarshalMsgpack(body []byte) error {
	if len(body) != 1 {
		return fmt.Errorf("a level has 1 byte, not %d", len(body))
	}
	*l = Level(body[0])
	return nil
}

var withLevels = msgpack.With(msgpack.LikeVmihailenco(), taut.Convert(
	func(l *Level) (msgpack.Ext, error) {
		body, err := l.MarshalMsgpack()
		return msgpack.Ext{Type: 8, Data: body}, err
	},
	func(ext msgpack.Ext, l *Level) error { return l.UnmarshalMsgpack(ext.Data) },
))

func ExampleLikeVmihailenco_extension() {
	var level Level
	stored := []byte{0xd4, 8, 3}
	fmt.Println(codec.Unmarshal(stored, &level) != nil)
	fmt.Println(withLevels.Unmarshal(stored, &level), level)
	// Output:
	// true
	// <nil> 3
}
