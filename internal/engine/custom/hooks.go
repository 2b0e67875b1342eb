package custom

import (
	"reflect"

	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/model"
)

// The hooks of encoding/json, which a binary format need not import.
type (
	JSONMarshaler   interface{ MarshalJSON() ([]byte, error) }
	JSONUnmarshaler interface{ UnmarshalJSON([]byte) error }
)

// A jsonHooksRule amends a Node that has its Coding, and no links yet.
type jsonHooksRule func(*builder, *model.Node)

var jsonHooks = options.Rule{Spec: jsonHooksRule(useJSONHooks), Derive: derive}

// JSONHooks is taut.JSONHooks.
func JSONHooks() options.Option { return options.JSONHooks(&jsonHooks) }

func useJSONHooks(b *builder, n *model.Node) {
	serves := func(form model.Form, hook reflect.Type) bool {
		outranked := form.IsNative() || form == model.OwnHook || form == model.ExtHook || form == model.Custom
		return !b.Dialect.JSON && !outranked && model.Has(n.Type, hook, true)
	}
	encodes, decodes := serves(n.Encode, reflect.TypeFor[JSONMarshaler]()), serves(n.Decode, reflect.TypeFor[JSONUnmarshaler]())
	if !encodes && !decodes {
		return
	}
	tagged := n.Tagged // the tag goes around what the hook gives
	n.Tagged = false
	n.Coding = n.Wrap(b.walker.JSONHookCoder(encodes, decodes), encodes, decodes)
	n.Tagged, n.CodesItself = tagged, true
	if encodes && decodes {
		n.Inner = nil
	}
}
