package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/token/bittoken"
)

// union describes a struct of arms. Their tags belong to the current scope, so
// the node is not shared.
func (b *builder) union(t schema.Type, selector string, msb bool) (*Node, *fault.Fault) {
	s, declared := b.scope, t.Fields()
	if slices.Contains(s.unions, t) {
		return nil, fault.Unsupported("%s is its own arm, with no selector between: put the inner one in a struct that has one", t)
	}
	s.unions = append(s.unions, t)
	defer func() { s.unions = s.unions[:len(s.unions)-1] }()

	order, marked := marker(declared)
	n := &Node{Kind: Union, Type: t, Bits: Variable, MSB: marked && order || !marked && msb}
	var f *fault.Fault
	if n.Selector, f = s.parse("switch="+selector, selector); f != nil {
		return nil, f
	}
	if n.Selector.Constant() {
		return nil, fault.Unsupported("%s always picks the same arm: name an earlier field", n.Selector.Text)
	}
	for i, d := range declared {
		if i == 0 && marked || d.Name != "_" && !visible(d) {
			continue
		}
		arm, f := b.arm(n, d)
		if f != nil {
			if arm, f = b.replace(n, i, f); f != nil {
				return nil, f
			}
		}
		if arm != nil {
			arm.Index, n.Fields = i, append(n.Fields, arm)
			n.recursive = n.recursive || arm.Node.recursive
		}
	}
	if n.Fields == nil {
		return nil, fault.Unsupported("%s has no arm: give it exported fields with case= or default", t)
	}
	if s.canSet(n.Selector.Term) && slices.ContainsFunc(n.Fields, (*Field).WritesSelector) {
		n.Selector.Target = n.Selector.Ref
	}
	return n, nil
}

// WritesSelector reports whether the arm f, when it is set, says what the selector is.
func (f *Field) WritesSelector() bool {
	return f.Pointer && !f.Default && len(f.Cases) == 1 && f.Cases[0].Min == f.Cases[0].Max
}

// arm returns nil for a field that is not on the wire.
func (b *builder) arm(union *Node, d schema.Field) (*Field, *fault.Fault) {
	text, _, f := lookupTag(d)
	if f != nil || text == "-" {
		return nil, f
	}
	tg, f := parseTag(text)
	if f = cmp.Or(f, tg.exclusive("case", "default")); f != nil {
		return nil, f
	}
	arm := &Field{Name: d.Name, Default: tg.flag("default")}
	cases, ok := tg.take("case")
	switch i := slices.IndexFunc(union.Fields, func(f *Field) bool { return f.Default }); {
	case arm.Default && i >= 0:
		return nil, fault.Unsupported("%s is the default already: keep one", union.Fields[i].Name)
	case !arm.Default && !ok:
		return nil, fault.Unsupported("under %s every field is an arm: add case=1 or default, or move the field out", union.Selector.Text)
	case ok:
		if f := union.takeCases(arm, cases); f != nil {
			return nil, f
		}
	}
	return arm, b.field(arm, d.Type, tg, union.MSB)
}

func (n *Node) takeCases(arm *Field, text string) *fault.Fault {
	for _, part := range split(text, '|') {
		c, f := n.parseCase("case="+text, strings.TrimSpace(part))
		if f != nil {
			return f
		}
		for _, other := range append(slices.Clip(n.Fields), arm) {
			if slices.ContainsFunc(other.Cases, c.overlaps) {
				return fault.Unsupported("the case %s overlaps one of %s: give each selector one arm", part, other.Name)
			}
		}
		arm.Cases = append(arm.Cases, c)
	}
	return nil
}

func (c Case) overlaps(d Case) bool {
	return c.Text == d.Text && c.Min.Compare(d.Max) <= 0 && d.Min.Compare(c.Max) <= 0
}

func (n *Node) parseCase(item, text string) (Case, *fault.Fault) {
	selector := n.Selector
	if selector.IsText() {
		quoted, ok := unquote(text)
		if !ok {
			return Case{}, fault.Unsupported("%s is text, and %s is not: write it in quotes, such as case='moov'", selector.Text, item)
		}
		return Case{Text: quoted}, selector.Ref.Node().checkText(item, quoted)
	}

	lo, hi, isRange := strings.Cut(text, "..")
	if !isRange {
		hi = lo
	}
	least, loOK := parseCaseValue(lo)
	most, hiOK := parseCaseValue(hi)
	if !loOK || !hiOK || least.Compare(most) > 0 {
		return Case{}, fault.Unsupported("cannot read %s: %s is a number, so write numbers and rising ranges, such as case=1|5|8..15", item, selector.Text)
	}
	if selector.Ref != nil {
		field := selector.Ref.Node()
		from, to := bittoken.Widen(field.Min, field.IsSigned()), bittoken.Widen(field.Max, field.IsSigned())
		if most.Compare(from) < 0 || least.Compare(to) > 0 {
			return Case{}, fault.Unsupported("%s can never be %s: write a case from %s to %s", selector.Ref, text, from, to)
		}
	}
	return Case{Min: least, Max: most}, nil
}

func parseCaseValue(text string) (bittoken.Wide, bool) {
	if text = strings.TrimSpace(text); text == "true" || text == "false" {
		return bittoken.Truth(text == "true"), true
	}
	return parseWide(text)
}

// ArmFor returns the index of the arm of the union n that selector picks, or -1.
func (n *Node) ArmFor(selector bittoken.Wide) int {
	return n.armFor(Case{Min: selector, Max: selector})
}

// ArmForText is ArmFor for a selector that is text.
func (n *Node) ArmForText(selector string) int { return n.armFor(Case{Text: selector}) }

func (n *Node) armFor(selector Case) int {
	fallback := -1
	for i, arm := range n.Fields {
		if slices.ContainsFunc(arm.Cases, selector.overlaps) {
			return i
		}
		if arm.Default {
			fallback = i
		}
	}
	return fallback
}
