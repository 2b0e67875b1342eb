package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/bittoken"
)

// levels has the binary operators from the loosest to the tightest, as in Go.
var levels = [][]bittoken.Operator{
	{"||"}, {"&&"}, {"==", "!=", "<=", ">=", "<", ">"}, {"+", "-", "|"}, {"*", "/", "%", "<<", ">>", "&"},
}

const (
	arithmetic = 3 // the first level that ! covers

	// maxTerms keeps the recursion over an expression shallow, and a sum of
	// products within 128 bits.
	maxTerms = 1000
)

// A parser reads one expression. After its first fault it reads nothing more.
type parser struct {
	scope *scope
	item  string // the item of the tag, for messages
	rest  string
	terms int
	fault *fault.Fault
}

// parse reads text, which is part of item.
func (s *scope) parse(item, text string) (*Expr, *fault.Fault) {
	p := parser{scope: s, item: item, rest: text}
	root := p.binary(0)
	if p.peek() != "" {
		p.unexpected()
	}
	return &Expr{Text: item, Term: root}, p.fault
}

func (p *parser) fail(f *fault.Fault) *Term {
	if p.fault == nil {
		p.fault = f
	}
	p.rest = ""
	return &Term{}
}

func (p *parser) unexpected() *Term {
	where := "its end"
	if p.peek() != "" {
		where = p.rest
	}
	return p.fail(fault.Unsupported("cannot read %s at %s: write earlier fields and constants with Go's operators, such as Total-IHL*4 or Kind==2", p.item, where))
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '.'
}

// wordAt returns the name or number that text starts with.
func wordAt(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isWordRune))]
}

// peek returns the next token, which is empty at the end.
func (p *parser) peek() string {
	p.rest = strings.TrimSpace(p.rest)
	switch text := p.rest; {
	case text == "":
		return ""
	case text[0] == '\'':
		return text[:strings.IndexByte(text[1:], '\'')+2]
	case text[0] == '^':
		return "^" + wordAt(text[1:])
	case wordAt(text) != "":
		return wordAt(text)
	case len(text) > 1 && slices.Contains(slices.Concat(levels...), bittoken.Operator(text[:2])):
		return text[:2]
	}
	return p.rest[:1]
}

func (p *parser) accept(token string) bool {
	if p.peek() != token {
		return false
	}
	p.rest = p.rest[len(token):]
	return true
}

func (p *parser) binary(level int) *Term {
	if level == len(levels) {
		return p.operand()
	}
	x := p.binary(level + 1)
	for {
		op := bittoken.Operator(p.peek())
		if !slices.Contains(levels[level], op) {
			return x
		}
		p.accept(string(op))
		x = p.combine(op, x, p.binary(level+1))
	}
}

func (p *parser) operand() *Term {
	if p.terms++; p.terms > maxTerms {
		return p.fail(fault.Unsupported("an expression may have %d terms: shorten %.40s...", maxTerms, p.item))
	}
	switch {
	case p.accept("!"):
		return p.combine("!", p.binary(arithmetic), nil)
	case p.accept("-"):
		return p.combine("-", &Term{}, p.operand())
	case p.accept("+"):
		return p.combine("+", &Term{}, p.operand())
	case p.accept("("):
		if x := p.binary(0); p.accept(")") {
			return x
		}
		return p.unexpected()
	}

	token := p.peek()
	name, outer := strings.CutPrefix(token, "^")
	t := &Term{}
	var f *fault.Fault
	if text, ok := unquote(token); ok {
		t.Quoted = &text
	} else if v, ok := parseInteger(token, false); ok {
		t.Value = bittoken.Widen(v, false)
	} else if token == "true" || token == "false" {
		t.Value = bittoken.Truth(token == "true")
	} else if !isName(name) {
		return p.unexpected()
	} else if outer {
		t.Outer = name
		t.Ref, f = p.scope.outerRef(p.item, name)
	} else {
		t.Ref, f = p.scope.ref(p.item, name)
	}
	if f != nil {
		return p.fail(p.scope.survey.excuseName(f, p.scope, token))
	}
	p.accept(token)
	return t
}

func isName(text string) bool { return strings.IndexFunc(text, unicode.IsLetter) == 0 }

// combine checks the types of an operator's operands, and works out constants.
func (p *parser) combine(op bittoken.Operator, x, y *Term) *Term {
	t := &Term{Op: op, X: x, Y: y}
	switch {
	case p.fault != nil:
		return x
	case x.IsText() || y != nil && y.IsText():
		return p.compareText(t)
	case op == "!" && x.isConstant():
		return &Term{Value: bittoken.Truth(!x.Value.Holds())}
	case op == "!" || !y.isConstant():
		return t
	case x.isConstant() && op == "&&":
		return &Term{Value: bittoken.Truth(x.Value.Holds() && y.Value.Holds())}
	case x.isConstant() && op == "||":
		return &Term{Value: bittoken.Truth(x.Value.Holds() || y.Value.Holds())}
	case op == "&&" || op == "||":
		return t
	}
	// With a field on the left, 0 shows whether the constant can work at all.
	v, err := bittoken.Apply(op, x.Value, y.Value)
	switch {
	case err == nil && !x.isConstant():
		return t
	case err == nil && v.Is64():
		return &Term{Value: v}
	}
	return p.fail(fault.Unsupported("%s: change its constants", bittoken.BadArithmetic(err, p.item, fault.NoOffset).Why))
}

func (p *parser) compareText(t *Term) *Term {
	x, y := t.X, t.Y
	if t.Op != "==" && t.Op != "!=" || !x.IsText() || !y.IsText() || x.Quoted == nil == (y.Quoted == nil) {
		return p.fail(fault.Unsupported("%s mixes up text and numbers: a string or byte array can only be compared with a constant in quotes, by == or !=", p.item))
	}
	if x.Quoted != nil {
		t.X, t.Y = y, x
	}
	if f := t.X.Ref.Node().checkText(p.item, *t.Y.Quoted); f != nil {
		return p.fail(f)
	}
	return t
}

// checkText refuses a constant that the field n could never hold.
func (n *Node) checkText(item, text string) *fault.Fault {
	if n.Kind == Array && len(text) != n.Len {
		return fault.Unsupported("%s has a constant of %d bytes, and the field has %d: write as many", item, len(text), n.Len)
	}
	return nil
}
