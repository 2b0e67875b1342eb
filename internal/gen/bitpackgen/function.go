package bitpackgen

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

const golomb = bittoken.Golomb

// A function is the state of one generated function while it is printed.
type function struct {
	*message
	*program.Routine

	// Expressions and a statement of the generated code.
	options        string // empty in a method, which has the defaults
	depth, bounded string // of the caller
	failure        string

	// Every variable of the program is declared at the top, since a position may be
	// marked in one block and read in another.
	names    map[*program.Var]string
	taken    map[string]bool
	declared [][2]string // name and type
	used     map[string]bool

	op      *program.Op // that is being printed
	failed  bool        // the failure has been printed
	risky   bool        // the current op has arithmetic that may fail
	checked bool        // the input is known to hold all of a fixed layout, though what is under a size may overrun that
}

func (m *message) newFunction(r *program.Routine) *function {
	fn := &function{
		message: m, Routine: r, options: "o", depth: "0", bounded: "false", op: &program.Op{},
		names: map[*program.Var]string{r.Self: "v"}, taken: map[string]bool{}, used: map[string]bool{},
	}
	for name := range strings.FieldsSeq("v o w src dst out pos limit log depth bounded ok cursor shared overflow fail n err") {
		fn.taken[name] = true
	}
	return fn
}

// print prints the declarations that body needs, and then body.
func (fn *function) print(body func()) {
	code := fn.Capture(body)
	var unused []string
	for _, d := range fn.declared {
		if fn.Printf("var %s %s", d[0], d[1]); !fn.used[d[0]] {
			unused = append(unused, d[0])
		}
	}
	if unused != nil {
		fn.Printf("%s_ = %s", strings.Repeat("_, ", len(unused)-1), strings.Join(unused, ", "))
	}
	fn.Printf("%s", code)
}

// withFailure prints body, and after it the one statement that all its failures lead to.
func (fn *function) withFailure(statement string, body func()) {
	fn.failure = "goto fail"
	code := fn.Capture(func() { fn.print(body) })
	if fn.failed {
		code = "{\n" + code + "\n}\nfail:\n" + statement
	}
	fn.Printf("%s", code)
}

// local returns a new name that is made from word.
func (fn *function) local(word string) string {
	letters := []rune(emit.Camel(word))
	word = "x"
	if len(letters) > 0 {
		word = strings.ToLower(string(letters[0])) + string(letters[1:])
	}
	if !token.IsIdentifier(word) && !token.IsKeyword(word) {
		word = "x"
	}
	name := word
	for n := 2; fn.taken[name] || token.IsKeyword(name) || types.Universe.Lookup(name) != nil; n++ {
		name = word + strconv.Itoa(n)
	}
	fn.taken[name] = true
	return name
}

func (fn *function) declare(name, typ string) {
	for _, d := range fn.declared {
		if d[0] == name {
			return
		}
	}
	fn.declared = append(fn.declared, [2]string{name, typ})
}

// use notes that the code reads the variable, and returns its name.
func (fn *function) use(name string) string {
	fn.used[name] = true
	return name
}

// variable returns the name of v, to assign to it.
func (fn *function) variable(v *program.Var) string {
	if fn.names[v] == "" {
		fn.names[v] = fn.local(v.Name)
		fn.declare(fn.names[v], fn.typeOf(v))
	}
	return fn.names[v]
}

func (fn *function) read(v *program.Var) string { return fn.use(fn.variable(v)) }

// index returns the name of the index of the element v.
func (fn *function) index(v *program.Var) string {
	name := fn.variable(v) + "Index"
	fn.taken[name] = true
	fn.declare(name, "int")
	return fn.use(name)
}

func (fn *function) typeOf(v *program.Var) string {
	switch {
	case v.Role == program.Address:
		return "*" + fn.Type(v.Node.Type)
	case v.Role == program.Copy && v.Node.IsText():
		return "[]byte"
	case v.Role == program.Copy && !v.Node.IsSigned():
		return "uint64"
	}
	return "int64"
}

// let prints a new variable that holds value, and returns its name.
func (fn *function) let(word, value string) string {
	name := fn.local(word)
	fn.Printf("%s := %s", name, value)
	return name
}

// failIf prints the failure, under any of the conditions that are not empty.
func (fn *function) failIf(conditions ...string) {
	var some []string
	for _, c := range conditions {
		if c != "" {
			some = append(some, c)
		}
	}
	if fn.risky {
		some, fn.risky = append(some, "bool(overflow)"), false
	}
	if some == nil {
		return
	}
	condition := strings.Join(some, " ||\n")
	if fn.op.Provisional && fn.Measures { // the real thing will tell
		condition = "(" + condition + ") && !w.Measuring()"
	}
	fn.failed = true
	fn.Printf("if %s {\n%s\n}", condition, fn.failure)
}

// evaluated returns expr, whose value is worked out and checked first if its arithmetic
// may fail.
func (fn *function) evaluated(expr string) string {
	if fn.risky {
		expr = fn.let("x", expr)
		fn.failIf()
	}
	return expr
}

// option returns whether the named option is on.
func (fn *function) option(name string) string {
	if fn.options == "" {
		return "false"
	}
	return fn.options + "." + name + "()"
}

func (fn *function) optionsArg() string {
	if fn.options == "" {
		return fn.wire + ".Defaults()"
	}
	return fn.options
}

// Positions are in the message's unit, which these convert to and from.

func (fn *function) units(bits int64) int64 {
	if fn.bytewise {
		return (bits + 7) / 8
	}
	return bits
}

func (fn *function) scaled(expr, inBytes, inBits string) string {
	suffix := inBits
	if fn.bytewise {
		suffix = inBytes
	}
	if suffix == "" {
		return expr
	}
	return paren(expr) + suffix
}

func (fn *function) toBits(expr string) string    { return fn.scaled(expr, "<<3", "") }
func (fn *function) toBytes(expr string) string   { return fn.scaled(expr, "", ">>3") }
func (fn *function) fromBits(expr string) string  { return fn.scaled(expr, ">>3", "") }
func (fn *function) fromBytes(expr string) string { return fn.scaled(expr, "", "<<3") }

// paren puts expr in parentheses, unless it has no operator outside any.
func paren(expr string) string {
	depth := 0
	for _, c := range expr {
		switch {
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case depth == 0 && strings.ContainsRune(" +-*/%&|^<>!\"", c):
			return "(" + expr + ")"
		}
	}
	return expr
}

func plus(expr string, n int64) string {
	if n == 0 {
		return expr
	}
	return sprintf("%s%+d", expr, n)
}

// tell returns the current position.
func (fn *function) tell() string {
	switch {
	case !fn.encodes:
		return fn.use("pos")
	case fn.bytewise:
		return "int64(len(out))"
	}
	return "w.Tell()"
}

// position returns p. Where positions count bytes, it is the byte that p is in.
func (fn *function) position(p program.Position) string {
	if fn.bytewise {
		return plus(fn.read(p.Mark), p.Bits/8)
	}
	return plus(fn.read(p.Mark), p.Bits)
}

func (fn *function) since(p program.Position) string {
	return fn.tell() + " - " + paren(fn.position(p))
}

// context returns the bitpackwire.Context of the current op.
func (fn *function) context() string {
	op := fn.op
	fields := sprintf("Origin: %s, Depth: %s, Order: %s", fn.position(op.Origin), fn.depthOf(op), fn.order(op.MSB))
	if !fn.encodes {
		fields += ", Bounded: " + fn.boundedOf(op)
	}
	return "(" + fn.wire + ".Context{" + fields + "})"
}

func (fn *function) depthOf(op *program.Op) string {
	if fn.depth == "0" {
		return strconv.Itoa(op.Depth)
	}
	return plus(fn.depth, int64(op.Depth))
}

func (fn *function) boundedOf(op *program.Op) string {
	if op.Bounded {
		return "true"
	}
	return fn.bounded
}
