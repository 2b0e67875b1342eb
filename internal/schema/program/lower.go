package program

import (
	"slices"

	"github.com/taut/taut/internal/schema/layout"
)

// Options say which Program to make.
type Options struct {
	Encode bool

	// Anywhere is for a value that may start inside a byte, or within a size that
	// does.
	Anywhere bool

	// MeasureFirst works out every derived length before its struct is written.
	// That is slower, and finds the faults of a value in the order of
	// [layout.Field].
	MeasureFirst bool
}

// Lower returns the Program for root.
//
// It starts from the best case: that every length can be patched in, that
// elements start at the same bit of a byte, and so on. Where that turns out to be
// wrong it takes a note, and starts again.
func Lower(root *layout.Node, o Options) *Program {
	notes := map[note]bool{}
	for {
		c := &compiler{Options: o, Program: &Program{}, notes: notes, routines: map[routineKey]*Routine{}, facts: map[*layout.Node]*facts{}}
		c.HasHooks = c.factsOf(root).hooks
		c.MeasureFirst = c.MeasureFirst || c.HasHooks // a hook may look at the lengths before it
		c.TracksRest = notes[note{what: tracksRest}]
		key, known := routineKey{node: root}, len(notes)
		if o.Anywhere {
			key.start, key.origin = Unknown, Unknown
		}
		if c.routine(key); len(notes) == known {
			return c.Program
		}
	}
}

// A note is something that an earlier attempt at lowering found out.
type note struct {
	what finding
	node *layout.Node
}

type finding uint8

const (
	needsOrigin  finding = iota // something counts from the start of its size
	tracksRest                  // something asks whether a rest was taken
	shiftsPhase                 // the node may end at another Phase than it starts at
	lengthsEarly                // the struct needs a length before its content is written
	lengthsKept                 // the struct's lengths are read outside the condition that they stand under
)

// A compiler makes one attempt at a Program.
type compiler struct {
	Options
	*Program
	notes    map[note]bool
	routines map[routineKey]*Routine
	facts    map[*layout.Node]*facts
}

type routineKey struct {
	node          *layout.Node
	start, origin Phase
	short         bool
	elementsOnly  bool // of a slice, without its size
}

// A lowering is the making of one Routine.
type lowering struct {
	*compiler
	*Routine
	Context
	originPhase Phase

	scope   *scope
	state   *structure    // of the struct that scope is
	field   *layout.Field // whose value is being lowered
	slots   int
	copies  []*standIn
	anchor  Position              // the current position, if it is a fixed way past a Mark
	looping map[*layout.Node]bool // the slices with Until that are being lowered
}

func (c *compiler) routine(key routineKey) *Routine {
	if r := c.routines[key]; r != nil {
		return r
	}
	n := key.node
	r := &Routine{Node: n, Start: key.start, End: key.start}
	if c.notes[note{shiftsPhase, n}] {
		r.End = Unknown
	}
	c.routines[key], c.Routines = r, append(c.Routines, r)

	l := &lowering{compiler: c, Routine: r, originPhase: key.origin, looping: map[*layout.Node]bool{}}
	l.Phase, l.MSB = key.start, n.MSB
	r.Self = l.newVar("v", Address, n)
	if c.notes[note{what: needsOrigin}] || c.HasHooks {
		r.Origin = l.newVar("origin", Bit, nil)
		l.Context.Origin.Mark = r.Origin
	}
	l.scope = &scope{params: map[string]*Var{}}
	for _, outer := range n.Outer {
		v := l.newVar(outer.Name, Copy, outer.Node)
		l.scope.params[outer.Name], r.Params = v, append(r.Params, v)
	}

	l.state = &structure{}
	assumed, self := r.End, Place{Base: r.Self}
	switch {
	case key.elementsOnly:
		l.elements(n, self, nil)
	case n.Kind == layout.Struct:
		l.structure(n, self, key.short)
	default:
		l.value(n, self)
	}
	if r.End = l.Phase; r.End != assumed && assumed != Unknown && c.factsOf(n).recursive {
		c.notes[note{shiftsPhase, n}] = true
	}
	return r
}

// call codes the value at p in a Routine of its own.
func (l *lowering) call(key routineKey, p Place) {
	key.start, key.origin = l.Phase, l.originPhase
	op := Op{Code: Call, Node: key.node, Place: p, Routine: l.routine(key)}
	for _, outer := range key.node.Outer {
		op.Args = append(op.Args, l.outerField(l.scope, outer.Name))
	}
	l.emit(op)
	l.Phase = op.Routine.End
}

// emit adds op, and returns its index.
func (l *lowering) emit(op Op) int {
	op.Context = l.Context
	l.Ops, l.Levels = append(l.Ops, op), max(l.Levels, l.Depth)
	switch bits, fixed := op.Width(); {
	case fixed:
		l.Phase, l.anchor.Bits = l.Phase.Plus(bits), l.anchor.Bits+bits
	case !op.Code.keepsPosition():
		l.anchor = Position{}
	}
	return len(l.Ops) - 1
}

// keepsPosition reports whether the next Op starts where this one does, however
// it is reached.
func (c Code) keepsPosition() bool {
	switch c {
	case Boundary, Set, Require, If, Deref, Arms, Sum, Clear, Select, Solve, Check, Patch, SetRest:
		return true
	}
	return false
}

// here returns the current position, after a Mark if it takes one. The Mark goes back
// to the start of the byte where it can, so that generated code can count in bytes.
func (l *lowering) here() Position {
	if l.anchor.Mark != nil {
		return l.anchor
	}
	mark := Op{Code: Mark, Var: l.newVar("at", Bit, nil), Context: l.Context}
	at, back := len(l.Ops), int64(0)
	for ; at > 0 && mark.Phase > 0; at-- {
		width, fixed := l.Ops[at-1].Width()
		if !fixed {
			break
		}
		mark.Context, back = l.Ops[at-1].Context, back+width
	}
	l.Ops, l.anchor = slices.Insert(l.Ops, at, mark), Position{mark.Var, back}
	return l.anchor
}

func (l *lowering) newVar(name string, role Role, n *layout.Node) *Var {
	l.slots++
	l.Slots = max(l.Slots, l.slots)
	return &Var{Name: name, Slot: l.slots - 1, Role: role, Node: n}
}

// set returns a new Var that holds value.
func (l *lowering) set(name string, value *Value) *Var {
	v := l.newVar(name, Integer, nil)
	l.emit(Op{Code: Set, Var: v, Value: value})
	return v
}

// block runs body, and then frees the variables that it made. They stay if they
// say where a length has yet to be patched in.
func (l *lowering) block(body func()) {
	slots, copies := l.slots, len(l.copies)
	body()
	l.copies = l.copies[:copies]
	for _, c := range l.copies {
		if c.hole != nil && c.hole.At.Mark.Slot >= slots {
			return
		}
	}
	if l.slots = slots; l.anchor.Mark != nil && l.anchor.Mark.Slot >= slots {
		l.anchor = Position{}
	}
}

// branch emits an If. Its otherwise may be nil, and why is for messages.
func (l *lowering) branch(cond *Value, why string, then, otherwise func()) {
	from, start := l.emit(Op{Code: If, Value: cond, Why: why}), l.Phase
	l.block(then)
	end := l.Phase
	if l.Phase = start; otherwise != nil {
		l.jump(from, l.emit(Op{Code: Else}))
		from = len(l.Ops) - 1
		l.block(otherwise)
	}
	l.Phase = l.Phase.or(end)
	l.jump(from, l.emit(Op{Code: End}))
}

func (l *lowering) jump(from, to int) { l.Ops[from].Jump = to }

func (l *lowering) require(cond *Value, why string) {
	l.emit(Op{Code: Require, Value: cond, Why: why})
}

// within runs body with one more step on the path.
func (l *lowering) within(step Path, body func()) {
	step.Parent, l.Path = l.Path, &step
	body()
	l.Path = step.Parent
}

// switchTo changes the bit order, which needs the start of a byte.
func (l *lowering) switchTo(msb bool) {
	if msb != l.MSB && l.Phase != 0 {
		l.emit(Op{Code: Boundary})
		l.Phase = 0
	}
	l.MSB = msb
}

// facts are what it takes a walk over a node to learn.
type facts struct {
	weight    int // about how many Ops it takes if nothing is called
	hooks     bool
	recursive bool
}

// A struct gets a Routine if it weighs more than this. A fixed one may weigh
// more, since a kernel may then take it whole.
const (
	maxInlined      = 120
	maxInlinedFixed = 1024
)

func (c *compiler) factsOf(n *layout.Node) *facts {
	if f := c.facts[n]; f != nil {
		return f
	}
	f := &facts{weight: maxInlinedFixed + 1, recursive: true} // what a part that holds n sees
	c.facts[n] = f
	found := facts{weight: 1, hooks: n.Kind == layout.Hook}
	add := func(part *layout.Node, times int) {
		if part != nil {
			g := c.factsOf(part)
			found.weight = min(found.weight+times*g.weight, maxInlinedFixed+1)
			found.hooks, found.recursive = found.hooks || g.hooks, found.recursive || g.recursive
		}
	}
	switch {
	case n.Size != nil || n.Kind == layout.Region: // it may be measured, and then written
		add(n.Elem, 2)
	case unrolls(n):
		add(n.Elem, n.Len)
	default:
		add(n.Elem, 1)
	}
	for _, field := range n.Fields {
		add(field.Node, 1)
		add(field.LSB, 1)
	}
	*f = found
	return f
}

// hasHooks reports whether a hook may run within n.
func (c *compiler) hasHooks(n *layout.Node) bool {
	f := c.factsOf(n)
	return f.hooks || f.recursive && c.HasHooks // a cycle hides what lies beyond it
}

func (c *compiler) isHeavy(n *layout.Node) bool {
	weight := c.factsOf(n).weight
	return weight > maxInlinedFixed || weight > maxInlined && n.Bits == layout.Variable
}
