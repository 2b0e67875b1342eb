package bitsgen

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/schema/layout"
)

var sprintf = fmt.Sprintf

// A function is the state of one generated function while it is printed.
type function struct {
	*generator
	node   *layout.Node // what it codes
	cursor string       // "w" or "r"; empty in a method
	failed string       // a method's first result after a failure

	msb    bool     // the cursor's order at this point
	path   []step   // from the function's value, or a closure's, to this point
	locals []string // in scope at this point

	derived map[*layout.Field]string // the locals that stand in for fields of v
	drafts  map[*layout.Field]string
	solved  map[*layout.Expr]bool // needs no check, as its field was worked out from it
	inRange map[string]bool       // the expressions of such fields

	overflows *[]overflow // if not nil, gathers range checks instead of printing them
}

// A step is a fixed part of a path, or the variable that holds an index.
type step struct{ fixed, index string }

func (g *generator) newFunction(n *layout.Node, cursor string) *function {
	return &function{
		generator: g, node: n, cursor: cursor, msb: n.MSB,
		derived: map[*layout.Field]string{}, drafts: map[*layout.Field]string{},
		solved: map[*layout.Expr]bool{}, inRange: map[string]bool{},
	}
}

func (g *generator) newMethod(n *layout.Node, failed string) *function {
	fn := g.newFunction(n, "")
	fn.failed = failed
	return fn
}

// local returns a name for a new variable.
func (fn *function) local(name string) string {
	unique := name
	for n := 2; slices.Contains(fn.locals, unique); n++ {
		unique = name + strconv.Itoa(n)
	}
	fn.locals = append(fn.locals, unique)
	return unique
}

// block prints head and then body in braces. With more, the closing brace is left
// to the next head, such as "} else".
func (fn *function) block(head string, more bool, body func()) {
	outer := len(fn.locals)
	fn.Printf("%s {", head)
	body()
	if fn.locals = fn.locals[:outer]; !more {
		fn.Printf("}")
	}
}

// loop prints a loop whose head has %s for the index, which joins the path.
func (fn *function) loop(head string, body func(index string)) {
	outer := len(fn.locals)
	index := fn.local("i")
	var code string
	fn.within(step{index: index}, func() { code = fn.Capture(func() { body(index) }) })
	fn.locals = fn.locals[:outer]

	if !regexp.MustCompile(`[[(]` + index + `[]):*]`).MatchString(code) { // every element is a constant
		head = strings.Replace(head, "%s := range", "range", 1)
	}
	fn.Printf("%s {\n%s\n}", strings.ReplaceAll(head, "%s", index), code)
}

// element runs body for one element of n, and makes sure that one of a slice
// takes some bits.
func (fn *function) element(n *layout.Node, body func()) {
	if n.Kind == layout.Slice && n.Elem.MinBits == 0 {
		fn.try("%s.Element(%s)", fn.cursor, fn.closure(fn.msb, body))
	} else {
		body()
	}
}

// closure returns a function literal whose faults have paths of their own. In it
// the cursor has the order msb.
func (fn *function) closure(msb bool, body func()) string {
	inner := *fn
	fn.msb, fn.path = msb, nil
	code := fn.Capture(body)
	fn.msb, fn.path, fn.locals = inner.msb, inner.path, inner.locals

	if call, ok := strings.CutSuffix(code, "; f != nil {\nreturn f\n}"); ok && !strings.Contains(call, "\n") {
		return sprintf("func() *%s.Fault {\nreturn %s\n}", fn.wire, strings.TrimPrefix(call, "if f := "))
	}
	return sprintf("func() *%s.Fault {\n%s\nreturn nil\n}", fn.wire, code)
}

// within runs body with one more step on the path.
func (fn *function) within(s step, body func()) {
	fn.path = append(fn.path, s)
	body()
	fn.path = fn.path[:len(fn.path)-1]
}

// inOrder runs body with the cursor switched to the order msb.
func (fn *function) inOrder(msb bool, body func()) {
	if msb == fn.msb {
		body()
		return
	}
	fn.try("%s.Switch(%s)", fn.cursor, fn.order(msb))
	fn.msb = msb
	body()
	fn.msb = !msb
	fn.try("%s.Switch(%s)", fn.cursor, fn.order(!msb))
}

// failure returns the statement that leaves with the fault expression f.
func (fn *function) failure(f string) string {
	fixed := ""
	flush := func() {
		if fixed != "" {
			f, fixed = sprintf("%s.In(%q)", f, strings.TrimPrefix(fixed, ".")), ""
		}
	}
	for _, s := range slices.Backward(fn.path) {
		if fixed = s.fixed + fixed; s.index != "" {
			flush()
			f += ".At(" + s.index + ")"
		}
	}
	flush()
	if fn.cursor == "" {
		return sprintf("return %s, %s.Public(%q)", fn.failed, f, fn.node.Type.Name())
	}
	return "return " + f
}

func (fn *function) failIf(cond, f string) { fn.Printf("if %s {\n%s\n}", cond, fn.failure(f)) }

// try prints a call that returns a fault, and its check.
func (fn *function) try(format string, args ...any) {
	fn.failIf("f := "+sprintf(format, args...)+"; f != nil", "f")
}

// get is try for a call that also returns a value. It returns the variable.
func (fn *function) get(name, format string, args ...any) string {
	call := sprintf(format, args...)
	name = fn.local(name)
	fn.Printf("%s, f := %s", name, call)
	fn.failIf("f != nil", "f")
	return name
}

// subject describes the value at the end of the path, for the name of a variable.
func (fn *function) subject(path string) string {
	text := fn.Word(fn.node.Type)
	for _, s := range fn.path {
		text += s.fixed
	}
	return emit.Camel(text + path)
}

// A literal is the keyed elements of a composite literal.
type literal []string

func (l *literal) set(wanted bool, key string, value any) {
	if wanted {
		*l = append(*l, fmt.Sprint(key, ": ", value))
	}
}

func (l *literal) flag(on bool, key string) { l.set(on, key, true) }

func (l *literal) String() string { return "{" + strings.Join(*l, ", ") + "}" }
