package vet

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// rules is all that decides how a self-describing format codes a type.
type rules struct {
	format string
	tags   options.TagList
}

func (c *checker) graphFor(format *types.Package, tags options.TagList) *model.Graph {
	key := rules{format.Name(), tags}
	if c.graphs[key] == nil {
		dialect := dialectOf(format)
		dialect.Tags = tags.Keys(dialect.Tags)
		c.graphs[key] = &model.Graph{Dialect: &dialect}
		if dialect.JSONv2 {
			c.graphs[key].Build = buildV2
		}
	}
	return c.graphs[key]
}

// dialectOf returns the rules of a format's package. Those of json depend on the Go
// that builds the user's program, which need not be the one that built this.
func dialectOf(format *types.Package) model.Dialect {
	if format.Name() != "json" {
		return *counted.Named(format.Name()).Dialect
	}
	if raw := format.Scope().Lookup("RawMessage"); raw != nil && types.Unalias(raw.Type()).String() == "encoding/json/jsontext.Value" {
		return delimited.DialectV2()
	}
	return delimited.Go126
}

// buildV2 finds the hooks of encoding/json/v2 by name, since their signatures
// have types that Go 1.26 lacks. They may pass a value on, so what is inside stays unknown.
func buildV2(g *model.Graph, n *model.Node, addressable bool, _ any) {
	if method(n.Type, "MarshalJSONTo") != nil || method(n.Type, "UnmarshalJSONFrom") != nil {
		n.Coding = model.Coding{Encode: model.Custom, Decode: model.Custom}
		return
	}
	n.Coding = g.Dialect.Coding(n.Type, addressable)
	g.Link(n, addressable)
}

// checkCoding checks a use of a self-describing format.
func (c *checker) checkCoding(u *use) {
	tags, known := c.tagsOf(u)
	if !known {
		return
	}
	graph := c.graphFor(u.function.Pkg(), tags)
	root := graph.Node(c.universe.Of(u.typ), false)
	w := &codingWalk{checker: c, use: u, dialect: graph.Dialect, seen: map[*model.Node]bool{nil: true}}
	w.visit(root)

	// JSON refuses a type only on meeting a value of it, and its input may have none.
	if f := root.FirstTypeFault(); f != nil && !w.explainsFault && (!graph.Dialect.JSON || u.direction != decodes) {
		c.findf(u.argument.Pos(), "%s", f.Public(u.format(), rootName(root.Type)))
	}
}

func rootName(t schema.Type) string {
	for t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	return t.Name()
}

// A codingWalk looks, in each type that one call codes, for what would go wrong with
// no error.
type codingWalk struct {
	*checker
	use     *use
	dialect *model.Dialect
	seen    map[*model.Node]bool

	explainsFault bool // a finding gives the cause of a type's fault, and a better fix
}

func (w *codingWalk) objectf(format string, args ...any) {
	w.findf(w.use.argument.Pos(), w.use.format()+": "+format, args...)
}

func (w *codingWalk) visit(n *model.Node) {
	if w.seen[n] {
		return
	}
	w.seen[n] = true
	isOpen := false // the codec looks inside the value
	for _, way := range []direction{encodes, decodes} {
		if w.use.direction&way == 0 {
			continue
		}
		form := pick(way, n.Encode, n.Decode)
		if w.checkUncalledHooks(n, way, form) {
			w.explainsFault = w.explainsFault || n.TypeFault != nil
			return
		}
		if form.IsHook() && w.checkEmbeddedHook(n, hookName(w.dialect, way, form)) {
			return
		}
		isOpen = isOpen || !form.IsOpaque()
	}
	if !isOpen {
		return
	}
	if n.MemberNodes != nil {
		w.checkKeys(n.Type)
	}
	for _, part := range append([]*model.Node{n.KeyNode, n.ElemNode}, n.MemberNodes...) {
		w.visit(part)
	}
}

// checkKeys finds two fields of the struct t that have one key. Where the format's
// own tag does not name both, the codec follows encoding/json and drops one or both.
func (w *codingWalk) checkKeys(t schema.Type) {
	var earlier []model.Member
	for _, field := range t.Fields() {
		alone, f := w.dialect.Fields(oneField{t, field})
		if f != nil || len(alone.Members) != 1 || len(alone.Members[0].Index) != 1 {
			continue
		}
		m := alone.Members[0]
		if i := slices.IndexFunc(earlier, func(e model.Member) bool { return e.Key == m.Key && e.IntKey == m.IntKey }); i >= 0 {
			w.objectf("the fields %s and %s of %s both have the key %q, so data would be lost: give one another key, or tag it \"-\"",
				earlier[i].Field.Name, field.Name, t, m.Key)
		}
		earlier = append(earlier, m)
	}
}

// oneField is a struct without its other fields, which shows the key that a field
// has before any rival takes it.
type oneField struct {
	schema.Type
	field schema.Field
}

func (o oneField) Fields() []schema.Field { return []schema.Field{o.field} }
