package binc

import (
	"reflect"

	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/binctoken"
)

//go:generate go run ../internal/engine/counted/surface Binc

// Ext is an extension with any type number. Decoding an extension into an interface
// gives an Ext, which encodes back to the same extension.
type Ext struct {
	Type int8
	Data []byte
}

type extension interface{ BincExt() int8 }

var format = counted.Register(&counted.Format{
	Syntax: &binctoken.Syntax,
	Dialect: &model.Dialect{
		Name:      "binc",
		Tags:      []string{"binc", "codec", "json"},
		OwnTags:   []string{"binc", "codec"},
		Natives:   counted.Natives("binc", map[string]model.Form{"Ext": model.Ext}),
		ExtNumber: reflect.TypeFor[extension](),
	},
	ExtNumber: func(v any) int8 { return v.(extension).BincExt() },
	NewExt:    func(ext counted.Ext) any { return Ext(ext) },
})
