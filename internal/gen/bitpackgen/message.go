package bitpackgen

import (
	"regexp"
	"slices"
	"strings"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
)

// A message is the code of one type in one direction.
type message struct {
	*generator
	*program.Program
	root    *layout.Node
	encodes bool
	name    string // of the function that takes options

	// With bytewise, positions count bytes, and an encoder appends to a slice. Without,
	// they count bits, and an encoder has a cursor.
	bytewise   bool
	bothOrders bool
	routines   map[*program.Routine]string // the functions' names, if any is called
}

func newMessage(g *generator, p *program.Program, encodes bool) *message {
	m := &message{generator: g, Program: p, root: p.Routines[0].Node, encodes: encodes}
	m.bytewise = !p.HasHooks && !p.Measures && !p.TracksRest
	for _, r := range p.Routines {
		for _, op := range r.Ops {
			m.bothOrders = m.bothOrders || op.MSB != m.root.MSB
			if op.Code == program.Call {
				m.routines = map[*program.Routine]string{}
			}
		}
	}
	for _, r := range p.Routines {
		m.bytewise = m.bytewise && isBytewise(r, m.routines == nil)
	}
	return m
}

// isBytewise reports whether every run of r is whole bytes, and all else starts on a
// boundary. The last run of a whole message may end anywhere.
func isBytewise(r *program.Routine, whole bool) bool {
	for i := 0; i < len(r.Ops); {
		op := &r.Ops[i]
		end, bits := program.RunAt(r.Ops, i)
		prefix := op.Node != nil && op.Node.Prefix != nil && (op.Node.Prefix.Bits%8 > 0 || op.Node.Prefix.Varint == golomb)
		switch {
		case op.Phase != 0 && op.Code != program.Patch && op.Code != program.Pop, prefix, op.Node != nil && op.Node.Varint == golomb:
			return false
		case end > i && bits%8 != 0 && (end < len(r.Ops) || !whole):
			return false
		case end == i && op.Code != program.Trial && op.Bits%8 != 0, op.Code == program.Presence, op.Code == program.Last && op.Node.Bits%8 > 0:
			return false
		case op.Code == program.Sum && (op.At.Bits|op.From.Bits|op.To.Bits|op.Node.Bits)%8 != 0:
			return false
		}
		for _, inner := range r.Ops[i:max(end, i)] {
			if inner.Code == program.Mark && inner.Phase != 0 {
				return false
			}
		}
		i = max(end, i+1)
	}
	return true
}

// maxInlined keeps a method within the budget of bitpackwire.Inline.
const maxInlined = 12

// isSmall reports whether the message is a few plain numbers. The call would then
// cost a third of the time, so its method is written to be inlined.
func (m *message) isSmall() bool {
	ops := m.Routines[0].Ops
	return m.root.Bits > 0 && len(ops) <= maxInlined && !slices.ContainsFunc(ops, func(op program.Op) bool {
		return (op.Code != program.Number || !op.Node.IsPlain()) && (op.Code != program.Zeros || op.Bits > 64)
	})
}

func (m *message) buffer() (name, result string) {
	if m.encodes {
		return "dst", "[]byte"
	}
	return "src", "int"
}

func (m *message) methodBody() {
	buffer, result := m.buffer()
	if !m.isSmall() {
		m.Printf("return %s(%s, v, %s.Defaults())", m.name, buffer, m.wire)
		return
	}
	fn := m.newFunction(m.Routines[0])
	fn.options = ""
	fn.failure = m.fallback(m.wire + ".Defaults()")
	m.Printf("return %s.Inline(func() (%s, error) {", m.wire, result)
	fn.print(func() { m.whole(fn) })
	m.Printf("})")
}

// fallback returns the statement that hands the message to reflection.
func (m *message) fallback(options string) string {
	log := "nil"
	if m.HasHooks {
		log = "log"
	}
	switch callsUser := m.root.CallsUser(); {
	case m.encodes && (callsUser || m.routines != nil): // a copy would be no part of a cycle
		return sprintf("return %s.Append(dst, v, %s, %s)", m.wire, options, log)
	case m.encodes:
		return sprintf("return %s.AppendCopy(dst, v, %s)", m.wire, options)
	case callsUser:
		return sprintf("return %s.Decode(src, v, %s, %s)", m.wire, options, log)
	case m.root.Bits != layout.Variable:
		return sprintf("return %s.DecodeFixed(src, v, %s, %d)", m.wire, options, (m.root.Bits+7)/8)
	}
	return sprintf("return %s.DecodeCopy(src, v, %s)", m.wire, options)
}

func (m *message) functions() {
	verb := "readBits"
	if m.encodes {
		verb = "writeBits"
	}
	for _, r := range m.Routines {
		if m.routines != nil {
			m.routines[r] = m.Name(verb, m.Word(r.Node.Type))
		}
	}

	buffer, result := m.buffer()
	fn := m.newFunction(m.Routines[0])
	m.Printf("\nfunc %s(%s []byte, v *%s, o *%s.Options) (%s, error) {", m.name, buffer, m.Type(m.root.Type), m.wire, result)
	if m.HasHooks {
		m.Printf("log := %s.NewLog()", m.wire)
	}
	fn.withFailure(m.fallback("o"), func() { m.whole(fn) })
	m.Printf("}")

	for _, r := range m.Routines {
		if m.routines != nil {
			m.routine(r)
		}
	}
}

// whole prints the statements that code the whole message.
func (m *message) whole(fn *function) {
	log, origin := "nil", "0"
	if m.HasHooks {
		log = "log"
	}
	switch {
	case !m.encodes:
		if size := (m.root.Bits + 7) / 8; size > 0 {
			fn.failIf(sprintf("len(src) < %d", size))
			fn.checked = true
		}
		fn.declare("pos", "int64")
	case m.bytewise:
		m.Printf("out := dst")
		if m.root.Bits == layout.Variable {
			m.Printf("if cap(out) == 0 {\nout = make([]byte, 0, %d)\n}", min(m.root.MinBits/8, 1<<16)+firstRoom)
		}
		origin = "int64(len(dst))"
	default:
		m.Printf("var cursor %s.Output\nw := &cursor\nw.Start(dst, %s, %s, %s)", m.wire, m.order(m.root.MSB), fn.optionsArg(), log)
		origin = "8 * int64(len(dst))"
	}

	body := m.Capture(func() { m.body(fn, origin) })
	if !m.encodes && limitWord.MatchString(body) {
		fn.declare("limit", "int64")
		m.Printf("limit = %s", fn.fromBytes("int64(len(src))"))
	}
	if body != "" {
		m.Printf("%s", strings.TrimSuffix(body, "\n"))
	}
	if m.HasHooks {
		m.Printf("log.Release()")
	}
	switch {
	case !m.encodes && m.root.Bits != layout.Variable:
		m.Printf("return %d, nil", (m.root.Bits+7)/8)
	case !m.encodes && m.bytewise:
		m.Printf("return int(%s), nil", fn.use("pos"))
	case !m.encodes:
		m.Printf("return int((%s + 7) >> 3), nil", fn.use("pos"))
	case m.bytewise:
		m.Printf("return out, nil")
	default:
		m.Printf("return w.Finish(), nil")
	}
}

var limitWord = regexp.MustCompile(`\blimit\b`)

func (m *message) body(fn *function, origin string) {
	root := m.Routines[0]
	if m.routines != nil {
		fn.call(root, "v", origin, "0", "false", nil)
	} else {
		if root.Origin != nil {
			m.Printf("%s = %s", fn.variable(root.Origin), origin)
		}
		fn.ops(0, len(root.Ops))
	}
	if !m.encodes && !m.bytewise && root.End != 0 {
		fn.requireZeros("pos", "-pos&7", m.root.MSB)
	}
}

// firstRoom spares a new buffer its first few steps of growth.
const firstRoom = 48

// maxEncodedDepth is where an encoder leaves a value to reflection, which notices a
// cycle long before MaxDepth.
const maxEncodedDepth = 256

// routine prints a Routine that is called. A decoder returns the new position or -1,
// and an encoder whether all is well.
func (m *message) routine(r *program.Routine) {
	fn := m.newFunction(r)
	fn.depth, fn.bounded = "depth", "bounded"
	params, result, failure, success := []string{"src []byte", "pos, limit int64"}, "int64", "return -1", "return pos"
	switch {
	case m.encodes && m.bytewise:
		params, result, failure, success = []string{"out []byte"}, "([]byte, bool)", "return nil, false", "return out, true"
	case m.encodes:
		params, result, failure, success = []string{sprintf("w *%s.Output", m.wire)}, "bool", "return false", "return true"
	}
	params = append(params, sprintf("v *%s, o *%s.Options, depth int", m.Type(r.Node.Type), m.wire))
	if m.HasHooks && !m.encodes {
		params = append(params, sprintf("log *%s.Log, bounded bool", m.wire))
	}
	for _, v := range append([]*program.Var{r.Origin}, r.Params...) {
		if v != nil {
			fn.names[v] = fn.local(v.Name)
			params = append(params, fn.names[v]+" "+fn.typeOf(v))
		}
	}

	m.Printf("\nfunc %s(%s) %s {", m.routines[r], strings.Join(params, ", "), result)
	fn.failure = failure
	fn.print(func() {
		most := "o.MaxDepth()"
		if m.encodes {
			most = sprintf("min(%s, %d)", most, maxEncodedDepth)
		}
		fn.failIf(sprintf("depth+%d > %s", r.Levels, most))
		fn.ops(0, len(r.Ops))
		m.Printf("%s", success)
	})
	m.Printf("}")
}

// call prints a call of the function for r.
func (fn *function) call(r *program.Routine, v, origin, depth, bounded string, params []string) {
	args := []string{v, "o", depth}
	if fn.HasHooks && !fn.encodes {
		args = append(args, "log", bounded)
	}
	if r.Origin != nil {
		args = append(args, origin)
	}
	name, list := fn.routines[r], strings.Join(append(args, params...), ", ")
	switch {
	case !fn.encodes:
		fn.failIf(sprintf("pos = %s(src, %s, %s, %s); pos < 0", name, fn.use("pos"), fn.use("limit"), list))
	case fn.bytewise:
		fn.declare("ok", "bool")
		fn.failIf(sprintf("out, %s = %s(out, %s); !ok", fn.use("ok"), name, list))
	default:
		fn.failIf(sprintf("!%s(w, %s)", name, list))
	}
}
