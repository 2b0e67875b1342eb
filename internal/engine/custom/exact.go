package custom

import (
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/model"
)

// An exactRule amends a Node that has its links.
type exactRule func(*builder, *model.Node)

var exact = options.Rule{Spec: exactRule(checkExactly), Derive: derive}

// Exact is taut.Exact.
func Exact() options.Option { return options.Exact(&exact) }

// checkExactly puts a Coder before n's decoding, which looks at the value first. The
// Coder's Inner is what n was.
func checkExactly(b *builder, n *model.Node) {
	coder := b.walker.ExactCoder(n.Decode)
	if coder == nil {
		return
	}
	inner := *n
	n.Coding = inner.Wrap(coder, false, true)
	n.InnerNode, n.Trusted, n.NilZeroes = &inner, true, false
}
