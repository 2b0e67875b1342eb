package delimited

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/typecache"
)

// Generated code always takes the steps of Go126, since the Go that builds it need
// not be the one that ran the generator. It steps aside where that would show.

var changedInV2 typecache.Cache[bool]

// ChangesInV2 reports whether this build may code what pointer points at otherwise
// than Go 1.26 does. Only the type of pointer counts.
func ChangesInV2(pointer any) bool {
	if !JSONv2 {
		return false
	}
	if known := changedInV2.LoadFor(pointer); known != nil {
		return *known
	}
	t, graph := reflect.TypeOf(pointer), model.Graph{Dialect: &Go126}
	changes := graph.Node(schema.Of(t), true).Reaches(func(n *model.Node) bool {
		isKeptByNull := n.Decode == model.TextHook && (n.Kind() == reflect.Map || n.Kind() == reflect.Slice)
		return isKeptByNull || differs(Go126.Coding(n.Type, true), Dialect.Coding(n.Type, true)) ||
			differs(Go126.Coding(n.Type, false), Dialect.Coding(n.Type, false))
	})
	return *changedInV2.Store(t, &changes)
}

func differs(v1, v2 model.Coding) bool {
	return v1.Encode != v2.Encode || v1.Decode != v2.Decode || v1.KeyEncode != v2.KeyEncode || v1.KeyDecode != v2.KeyDecode ||
		v2.FoldOrder != nil || !slices.EqualFunc(v1.Members, v2.Members, func(a, b model.Member) bool {
		return a.Key == b.Key && slices.Equal(a.Index, b.Index) && !b.Quoted && b.Coder == nil // see quotedV2
	})
}
