package simple

import (
	"reflect"

	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/simpletoken"
)

//go:generate go run ../internal/engine/counted/surface Simple

// Ext is an extension with any type number. Decoding an extension into an interface
// gives an Ext, which encodes back to the same extension.
type Ext struct {
	Type int8
	Data []byte
}

type extension interface{ SimpleExt() int8 }

var format = counted.Register(&counted.Format{
	Syntax: &simpletoken.Syntax,
	Dialect: &model.Dialect{
		Name:      "simple",
		Tags:      []string{"simple", "codec", "json"},
		OwnTags:   []string{"simple", "codec"},
		Natives:   counted.Natives("simple", map[string]model.Form{"Ext": model.Ext}),
		ExtNumber: reflect.TypeFor[extension](),
	},
	ExtNumber: func(v any) int8 { return v.(extension).SimpleExt() },
	NewExt:    func(ext counted.Ext) any { return Ext(ext) },
})
