package bitsgen

import (
	"go/constant"
	"go/token"
	"reflect"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// sum returns the bitpackwire.Expr for e in the struct at parent, without its
// first skip terms.
func (fn *function) sum(e *layout.Expr, parent place, skip int) string {
	text := sprintf("%s.Sum(%q, %d)", fn.wire, e.Text, e.Const)
	for _, term := range e.Terms[skip:] {
		n := term.Ref.Node()
		method, x := "Add", fn.follow(parent, term.Ref).as(widest(isSigned(n)))
		if isSigned(n) {
			method = "AddSigned"
		}
		if n.HasConst {
			x = bittoken.Decimal(n.Const, isSigned(n))
		}
		text += sprintf(".%s(%s, %d)", method, x, term.Factor)
	}
	return text
}

// condition returns c as Go, for the struct at parent.
func (fn *function) condition(c *layout.Cond, parent place) string {
	n, p := c.Ref.Node(), fn.follow(parent, c.Ref)
	switch {
	case n.HasConst:
		return strconv.FormatBool(holds(c, n.Const))
	case n.Kind == layout.Bool && holds(c, 0) == holds(c, 1):
		return strconv.FormatBool(holds(c, 0))
	case n.Kind == layout.Bool && holds(c, 1):
		return p.as("bool")
	case n.Kind == layout.Bool:
		return "!" + p.as("bool")
	}

	x, signed, width := p.value(), isSigned(n), typeBits[n.Type.Kind()]
	if isMachine(n.Type) {
		width = 32
	}
	if lo, hi := bittoken.Limits(width, signed); !bittoken.Within(c.Value, lo, hi) {
		x = p.as(widest(signed))
	}
	value := bittoken.Decimal(c.Value, signed)
	if c.Op != layout.AnyBit && c.Op != layout.NoBit {
		return sprintf("%s %s %s", x, c.Op, value)
	}
	if value[0] != '-' {
		value = sprintf("%#x", c.Value)
	}
	if c.Op == layout.AnyBit {
		return sprintf("%s & %s != 0", x, value)
	}
	return sprintf("%s & %s == 0", x, value)
}

var comparisons = map[layout.Op]token.Token{
	layout.Equal: token.EQL, layout.Less: token.LSS, layout.Greater: token.GTR,
	layout.NotEqual: token.NEQ, layout.LessEqual: token.LEQ, layout.GreaterEqual: token.GEQ,
}

// holds evaluates c where its field is x.
func holds(c *layout.Cond, x uint64) bool {
	switch op, ok := comparisons[c.Op]; {
	case !ok:
		return (x&c.Value != 0) == (c.Op == layout.AnyBit)
	case isSigned(c.Ref.Node()):
		return constant.Compare(constant.MakeInt64(int64(x)), op, constant.MakeInt64(int64(c.Value)))
	default:
		return constant.Compare(constant.MakeUint64(x), op, constant.MakeUint64(c.Value))
	}
}

// fieldIsSet returns a condition that leaving the field at p off the wire would
// lose something. It is empty if that cannot be.
func (fn *function) fieldIsSet(f *layout.Field, p place) string {
	if f.Pointer {
		return p.expr + " != nil"
	}
	return fn.isSet(f.Node.Content(), p)
}

func (fn *function) isSet(n *layout.Node, p place) string {
	switch kind := n.Type.Kind(); {
	case n.Kind == layout.Reserved:
		return ""
	case n.Kind == layout.Slice:
		return sprintf("len(%s) > 0", p.value())
	case n.Kind == layout.Hook && (kind == reflect.Struct || kind == reflect.Array):
		return sprintf("!%s.IsZero(%s)", fn.wire, p.address())
	case n.Kind == layout.Array:
		elem := n.Elem.Content()
		if set := fn.isSet(elem, place{expr: "e", t: elem.Type}); set != "" {
			return sprintf("%s.ContainsFunc(%s[:], func(e %s) bool { return %s })", fn.Import("slices"), p.operand(), fn.Type(elem.Type), set)
		}
		return ""
	case n.Kind == layout.Struct:
		var parts []string
		for _, f := range n.Fields {
			if set := fn.fieldIsSet(f, p.member(f)); set != "" {
				parts = append(parts, set)
			}
		}
		return strings.Join(parts, " || ")
	case kind == reflect.Bool:
		return p.as("bool")
	}
	return p.value() + " != " + fn.zero(n.Type)
}
