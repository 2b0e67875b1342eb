package msgpack

import (
	"reflect"

	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/msgpacktoken"
)

//go:generate go run ../internal/engine/counted/surface MessagePack

// Ext is an extension with any type number. Decoding an extension into an interface
// gives an Ext, which encodes back to the same extension.
type Ext struct {
	Type int8
	Data []byte
}

type (
	marshaler   interface{ MarshalMsgpack() ([]byte, error) }
	unmarshaler interface{ UnmarshalMsgpack([]byte) error }
	extension   interface{ MsgpackExt() int8 }
)

var format = counted.Register(&counted.Format{
	Syntax: &msgpacktoken.Syntax,
	Dialect: &model.Dialect{
		Name:        "msgpack",
		Tags:        []string{"msgpack", "msg", "codec", "json"},
		OwnTags:     []string{"msgpack", "msg"},
		Natives:     counted.Natives("msgpack", map[string]model.Form{"Ext": model.Ext}),
		Marshaler:   reflect.TypeFor[marshaler](),
		Unmarshaler: reflect.TypeFor[unmarshaler](),
		ExtNumber:   reflect.TypeFor[extension](),
	},
	Marshal:   func(v any) ([]byte, error) { return v.(marshaler).MarshalMsgpack() },
	Unmarshal: func(v any, data []byte) error { return v.(unmarshaler).UnmarshalMsgpack(data) },
	ExtNumber: func(v any) int8 { return v.(extension).MsgpackExt() },
	NewExt:    func(ext counted.Ext) any { return Ext(ext) },
})
