package codecs

import (
	"bytes"
	"encoding/json"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/msgpack"
)

// foreignWriters rewrite a message as a program in another language might have
// written it: with the same values, and the keys sorted, where a Go struct has
// them as declared.
var foreignWriters = map[string]func(message []byte) ([]byte, error){
	MessagePack: sorter[msgpack.RawMessage]{msgpack.Unmarshal, msgpack.With(taut.Deterministic()).Marshal}.sort,
	CBOR:        sorter[cbor.RawMessage]{cbor.Unmarshal, cbor.With(taut.Deterministic()).Marshal}.sort,
	JSON: func(message []byte) ([]byte, error) {
		sorted, err := sorter[json.RawMessage]{json.Unmarshal, json.Marshal}.sort(message)
		if err != nil {
			return nil, err
		}
		var indented bytes.Buffer
		err = json.Indent(&indented, sorted, "", "  ")
		return indented.Bytes(), err
	},
}

// A sorter puts the keys of every map in order. It opens one container at a time,
// and keeps the rest as Raw, so that numbers, strings and times keep their bytes.
type sorter[Raw ~[]byte] struct {
	unmarshal func([]byte, any) error
	marshal   func(any) ([]byte, error) // sorts a map's keys
}

func (s sorter[Raw]) sort(value []byte) (_ []byte, err error) {
	var elements []Raw
	if s.unmarshal(value, &elements) == nil {
		for i, element := range elements {
			if elements[i], err = s.sort(element); err != nil {
				return nil, err
			}
		}
		return s.marshal(elements)
	}
	var members map[string]Raw
	if s.unmarshal(value, &members) == nil {
		for key, member := range members {
			if members[key], err = s.sort(member); err != nil {
				return nil, err
			}
		}
		return s.marshal(members)
	}
	return value, nil
}
