package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

const (
	maxFactor = 1<<31 - 1 // for each product of constants
	maxSlots  = 64
)

// A scope resolves the names in the tags of one struct.
type scope struct {
	node       *Node // with the fields before the current one
	declared   []schema.Field
	current    int
	derived    []Ref // by Slot
	unfinished map[*Node]bool
}

func (s *scope) expr(key, text string) (*Expr, *fault.Fault) {
	e := &Expr{Text: key + "=" + text}
	sum := strings.TrimPrefix(strings.ReplaceAll(text, "-", "+-"), "+")
	for product := range strings.SplitSeq(sum, "+") {
		term, f := s.term(e, product)
		switch {
		case f != nil:
			return nil, f
		case term.Ref == nil:
			e.Const += term.Factor
		case slices.ContainsFunc(e.Terms, func(t Term) bool { return slices.Equal(t.Ref, term.Ref) }):
			return nil, fault.Unsupported("%s names %s twice: name it once, with a factor", e.Text, term.Ref)
		default:
			e.Terms = append(e.Terms, term)
		}
	}
	if e.Constant() {
		if e.Const < 0 {
			return nil, fault.Unsupported("%s is negative: write a length", e.Text)
		}
		return e, nil
	}

	first := e.Terms[0].Ref
	if e.Derives = !first.Node().HasConst && !derivedWithin(first); !e.Derives {
		return e, nil
	}
	if e.Slot = slices.IndexFunc(s.derived, func(r Ref) bool { return slices.Equal(r, first) }); e.Slot < 0 {
		e.Slot, s.derived = len(s.derived), append(s.derived, first)
	}
	if e.Slot >= maxSlots {
		return nil, fault.Unsupported("a struct may have %d length fields: move some to a nested struct", maxSlots)
	}
	return e, nil
}

func (s *scope) term(e *Expr, product string) (Term, *fault.Fault) {
	malformed := fault.Unsupported("cannot read %s: write a sum of earlier fields and constants, such as Len or Total-IHL*4", e.Text)
	term := Term{Factor: 1}
	product, negative := strings.CutPrefix(product, "-")
	for factor := range strings.SplitSeq(product, "*") {
		factor = strings.TrimSpace(factor)
		if v, ok := parseInteger(factor, false); ok {
			if v > maxFactor || term.Factor*int64(v) > maxFactor {
				return Term{}, fault.Unsupported("%s has too large a constant: keep each below 2^31", e.Text)
			}
			term.Factor *= int64(v)
			continue
		}
		if term.Ref != nil || !isName(factor) {
			return Term{}, malformed
		}
		var f *fault.Fault
		if term.Ref, f = s.ref(e.Text, factor); f != nil {
			return Term{}, f
		}
		if term.Ref.Node().Kind == Bool {
			return Term{}, fault.Unsupported("%s names the bool %s: name an integer, or use if=%[2]s", e.Text, factor)
		}
	}
	if term.Ref != nil && term.Factor == 0 {
		return Term{}, malformed
	}
	if negative {
		term.Factor = -term.Factor
	}
	return term, nil
}

func (s *scope) cond(text string) (*Cond, *fault.Fault) {
	c := &Cond{Text: "if=" + text, Op: NotEqual}
	name, negated := strings.CutPrefix(text, "!")
	value := "0"
	compares := false
	for _, op := range []Op{Equal, NotEqual, LessEqual, GreaterEqual, Less, Greater, AnyBit} {
		if left, right, ok := strings.Cut(name, string(op)); ok {
			name, value, c.Op, compares = left, strings.TrimSpace(right), op, op != AnyBit
			break
		}
	}
	name = strings.TrimSpace(name)
	malformed := fault.Unsupported("cannot read %s: write Flag, !Flag, Flags&0x80, or an earlier field against a constant, such as Kind==2", c.Text)
	if !isName(name) || negated && compares {
		return nil, malformed
	}
	if negated {
		c.Op = map[Op]Op{NotEqual: Equal, AnyBit: NoBit}[c.Op]
	}

	var f *fault.Fault
	if c.Ref, f = s.ref(c.Text, name); f != nil {
		return nil, f
	}
	var ok bool
	if c.Value, ok = c.Ref.Node().parse(value); !ok {
		return nil, malformed
	}
	return c, nil
}

func isName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.'
	})
}

// ref resolves a name that the tag item uses.
func (s *scope) ref(item, name string) (Ref, *fault.Fault) {
	var ref Ref
	within := s.node
	for part := range strings.SplitSeq(name, ".") {
		steps := findField(within, part)
		if steps == nil {
			return nil, s.unknown(item, name)
		}
		ref = append(ref, steps...)
		within = ref.Node().Content()
	}
	if k := ref.Node().Kind; k != Uint && k != Int && k != Bool {
		return nil, fault.Unsupported("%s names %s, which is not a plain integer or bool: name one that is", item, name)
	}
	for _, step := range ref {
		switch {
		case step.Pointer:
			return nil, fault.Unsupported("%s reads through the pointer %s: make that a plain field, which is zero when absent", item, step.Name)
		case step.If != nil && ref.Node().HasConst:
			return nil, fault.Unsupported("%s names a constant that may be absent: test the condition of %s", item, step.Name)
		}
	}

	settle := false
	for _, step := range slices.Backward(ref) {
		nested := step.Node.Content()
		if nested.recursive && (nested.Derives || s.unfinished[nested]) {
			return nil, fault.Unsupported("%s reads into %s, which is recursive: move %s out of it", item, step.Name, name)
		}
		settle = settle || nested.Derives
		step.Settle = step.Settle || settle
	}
	s.node.Derives = s.node.Derives || settle
	return ref, nil
}

// findField returns the way to a field of n, or to one that an embedded struct
// promotes: as in Go, the least deep.
func findField(n *Node, name string) (found Ref) {
	for _, f := range n.Fields {
		if f.Name == name && name != "_" {
			return Ref{f}
		}
	}
	for _, f := range n.Fields {
		if n.Type.Fields()[f.Index].Embedded && !f.Pointer {
			if steps := findField(f.Node.Content(), name); steps != nil && (found == nil || len(steps)+1 < len(found)) {
				found = append(Ref{f}, steps...)
			}
		}
	}
	return found
}

func (s *scope) unknown(item, name string) *fault.Fault {
	first, _, nested := strings.Cut(name, ".")
	switch i := slices.IndexFunc(s.declared, func(f schema.Field) bool { return f.Name == first }); {
	case i >= s.current:
		return fault.Unsupported("%s names %s, which is not decoded yet: move it before this field", item, name)
	case i >= 0 && !nested:
		return fault.Unsupported("%s names %s, which is not on the wire: export it and give it a width", item, name)
	}
	return fault.Unsupported("%s names the unknown field %s: name an earlier field of this struct or of one nested in it", item, name)
}
