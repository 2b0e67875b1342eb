package program

import (
	"math"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// A Kind says where a Value comes from.
type Kind uint8

const (
	Constant   Kind = iota + 1 // Const
	Quoted                     // Text
	Load                       // the Node at Place
	Read                       // Var
	Operation                  // X Op Y, or !X
	Length                     // of the string or slice X
	Index                      // of the element Var
	BitsSince                  // At
	BytesSince                 // At
	IsSet                      // leaving out Place, a Node or a pointer to one, would lose something
	SizeOf                     // in bytes, by the Trial whose handle is Var
	OnTrial                    // a Trial is under way
	TookRest                   // as SetRest said last
	AtEnd                      // no input is left
)

// A Value is an expression. It is a number, unless IsText.
type Value struct {
	Kind  Kind
	Const bittoken.Wide
	Text  string
	Place Place
	Node  *layout.Node // of a field: at Place, or in a Copy
	Var   *Var
	At    Position

	Op    bittoken.Operator
	X, Y  *Value
	Exact bool // the result may pass 64 bits

	// Min and Max bound a number, roughly. Small says that int64 arithmetic gives
	// it with no overflow and no error.
	Min, Max float64
	Small    bool
}

// IsText reports whether v is a string or bytes.
func (v *Value) IsText() bool {
	return v.Kind == Quoted || (v.Kind == Load || v.Kind == Read) && v.Node != nil && v.Node.IsText()
}

// IsTruth reports whether v can only be 0 or 1 because it asks a question.
func (v *Value) IsTruth() bool {
	switch v.Kind {
	case Operation:
		return v.Op.Compares() || v.Op == "!" || v.Op == "&&" || v.Op == "||"
	case IsSet, OnTrial, TookRest, AtEnd:
		return true
	}
	return false
}

// The bounds of what is Small, with room for a float's rounding, and of any
// length that memory can hold.
const (
	maxSmall  = 1 << 62
	maxLength = 1 << 48
)

func (v *Value) within(lo, hi float64) *Value {
	v.Min, v.Max, v.Small = lo, hi, lo >= -maxSmall && hi <= maxSmall
	return v
}

func toFloat(v uint64, signed bool) float64 {
	if signed {
		return float64(int64(v))
	}
	return float64(v)
}

func constant(c bittoken.Wide) *Value {
	f := toFloat(c.Low(), c.Fits(true))
	return (&Value{Kind: Constant, Const: c}).within(f, f)
}

func number(n int64) *Value { return constant(bittoken.Signed(n)) }

// counted gives v the bounds of a length.
func counted(v Value) *Value { return v.within(0, maxLength) }

func asked(v Value) *Value { return v.within(0, 1) }

// holding gives v the bounds of a field n. One that is absent is zero. One that
// an encoder finds out of bounds fails when it is written, whatever came of it.
func holding(v Value, n *layout.Node) *Value {
	v.Node = n
	return v.within(min(toFloat(n.Min, n.IsSigned()), 0), max(toFloat(n.Max, n.IsSigned()), 0))
}

func read(v *Var) *Value {
	if v.Role == Copy {
		return holding(Value{Kind: Read, Var: v}, v.Node)
	}
	return (&Value{Kind: Read, Var: v}).within(-1, maxLength)
}

func not(x *Value) *Value { return apply("!", x, nil) }

// apply returns x op y, without the steps that change nothing.
func apply(op bittoken.Operator, x, y *Value) *Value {
	v := &Value{Kind: Operation, Op: op, X: x, Y: y}
	is := func(v *Value, n int64) bool { return v.Kind == Constant && v.Const == bittoken.Signed(n) }
	switch {
	case op == "!":
		y = x
	case x.Kind == Constant && y.Kind == Constant && op != "&&" && op != "||":
		if c, err := bittoken.Apply(op, x.Const, y.Const); err == nil && c.Is64() {
			return constant(c)
		}
	case x.Kind == Quoted && y.Kind == Quoted:
		return constant(bittoken.Truth((x.Text == y.Text) == (op == "==")))
	case (op == "+" || op == "-") && is(y, 0), (op == "*" || op == "/") && is(y, 1):
		return x
	case op == "+" && is(x, 0):
		return y
	}
	v.within(bounds(v))
	v.Small = v.Small && (x.IsText() || x.Small && y.Small)
	return v
}

// bounds returns infinite ones for an operation that may fail.
func bounds(v *Value) (lo, hi float64) {
	x, y, inf := v.X, v.Y, math.Inf(1)
	if v.IsTruth() {
		return 0, 1
	}
	size := max(-x.Min, x.Max, -y.Min, y.Max)
	corners := func(c, d float64) (lo, hi float64) {
		return min(x.Min*c, x.Min*d, x.Max*c, x.Max*d), max(x.Min*c, x.Min*d, x.Max*c, x.Max*d)
	}
	switch op := v.Op; {
	case math.IsInf(size, 0):
	case op == "+":
		return x.Min + y.Min, x.Max + y.Max
	case op == "-":
		return x.Min - y.Max, x.Max - y.Min
	case op == "*":
		return corners(y.Min, y.Max)
	case op == "&" && x.Min >= 0 && y.Min >= 0:
		return 0, min(x.Max, y.Max)
	case op == "|" && x.Min >= 0 && y.Min >= 0:
		return 0, x.Max + y.Max
	case op == "&" || op == "|":
		return -2*size - 1, 2*size + 1
	case op == "<<" && y.Min >= 0 && y.Max < 64:
		return corners(math.Exp2(y.Min), math.Exp2(y.Max))
	case op == ">>" && y.Min >= 0, (op == "/" || op == "%") && y.Min > 0:
		return min(x.Min, 0), max(x.Max, 0)
	}
	return -inf, inf
}

// A Term is a number that is no Operation, times a constant.
type Term struct {
	*Value
	Factor int64
}

// Linear returns v as a sum of terms and a constant, if it is one whose factors
// and constant are below 2^31.
func (v *Value) Linear() (terms []Term, offset int64, ok bool) {
	const limit = 1 << 31
	var add func(v *Value, factor int64) bool
	add = func(v *Value, factor int64) bool {
		by := func(c *Value) bool { return c.Kind == Constant && c.Min > -limit && c.Max < limit }
		switch {
		case factor <= -limit || factor >= limit:
			return false
		case v.Kind == Constant:
			offset += int64(v.Const.Low()) * factor
			return by(v) && offset > -limit && offset < limit
		case v.Kind != Operation:
			terms = append(terms, Term{v, factor})
			return !v.IsText()
		case v.Op == "+":
			return add(v.X, factor) && add(v.Y, factor)
		case v.Op == "-":
			return add(v.X, factor) && add(v.Y, -factor)
		case v.Op == "*" && by(v.Y):
			return add(v.X, factor*int64(v.Y.Min))
		case v.Op == "*" && by(v.X):
			return add(v.Y, factor*int64(v.X.Min))
		case v.Op == "<<" && by(v.Y) && v.Y.Min >= 0 && v.Y.Min < 31:
			return add(v.X, factor<<int(v.Y.Min))
		}
		return false
	}
	ok = add(v, 1)
	return terms, offset, ok
}
