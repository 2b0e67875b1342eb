package program

import (
	"slices"

	"github.com/taut/taut/internal/schema/layout"
)

// An encoder works out lengths and selectors, and keeps each in a variable that
// stands in for the field. There are two ways to get a length. The quick one
// leaves zeros, writes the content and patches the length in. The other solves
// every length before the struct is written, with a trial for content of varying
// width. It is needed if anything reads a length before its content is written.

// A standIn is the variable for a field that the encoder works out.
type standIn struct {
	*Var
	place Place
	owner *layout.Node // the struct whose tag derives it
	state standInState

	solver *layout.Field // the field of owner that solves it, while it is pending
	expr   *layout.Expr
	hole   *Op // the Patch, once room has been left
}

type standInState uint8

const (
	known   standInState = iota
	pending              // its content has not been written yet
	leftOut              // it and its content are absent, so the field itself counts
	expired              // the condition that it was declared under has ended
)

func setState(copies []*standIn, state standInState) {
	for _, c := range copies {
		c.state = state
	}
}

func (l *lowering) standInFor(p Place) *standIn {
	i := slices.IndexFunc(l.copies, func(c *standIn) bool { return c.place.within(p) && p.within(c.place) })
	if i < 0 {
		return nil
	}
	return l.copies[i]
}

func (l *lowering) standsInWithin(p Place) bool {
	return slices.ContainsFunc(l.copies, func(c *standIn) bool { return c.state != leftOut && c.place.within(p) })
}

func (l *lowering) anyEarly() bool {
	for n := range l.notes {
		if n.what == lengthsEarly {
			return true
		}
	}
	return false
}

// declare returns the stand-in for a field of the struct s. A new one starts as
// what the field holds, if that can matter.
func (l *lowering) declare(s *scope, ref layout.Ref, asHeld bool) *standIn {
	p := s.placeOf(ref)
	if c := l.standInFor(p); c != nil {
		return c
	}
	c := &standIn{Var: l.newVar(ref.String(), Copy, ref.Node()), place: p, owner: s.node}
	if asHeld {
		l.emit(Op{Code: Set, Var: c.Var, Value: l.held(c.Node, p)})
	}
	l.copies = append(l.copies, c)
	return c
}

// declareAll declares what the struct n at p works out, so that tags outside it
// can read that.
func (l *lowering) declareAll(n *layout.Node, p Place) {
	for _, f := range n.Fields {
		for _, e := range slices.Concat(f.Selectors(), f.Derivations()) {
			l.declare(&scope{node: n, place: p}, e.Target, true)
		}
		if f.DerivesEarly {
			l.declareAll(f.Node.Content(), p.Member(f))
		}
	}
}

// prepare does what must come before the first field of the struct n at p.
func (l *lowering) prepare(n *layout.Node, p Place) {
	if l.MeasureFirst || l.notes[note{lengthsEarly, n}] {
		l.declareAll(n, p)
		l.firstPass(n, p, l.state.trials)
		return
	}
	for _, f := range n.Fields {
		if f.DerivesEarly {
			l.declareAll(f.Node.Content(), p.Member(f))
		}
	}
	l.selectArms(n.Fields, p)
	for _, f := range n.Fields {
		for _, e := range f.Derivations() {
			switch c := l.declare(l.scope, e.Target, !isAlwaysSolved(f, e) && !l.sharesCondition(f, e)); {
			case c.state != pending:
				c.state, c.owner, c.solver, c.expr = pending, n, f, e
			case c.owner != n, c.solver != f && !c.alwaysSolved(), c.solver == f && f.Arms() != nil && f.Node.Size.Names(e.Target):
				l.notes[note{lengthsEarly, c.owner}] = true // which of them solves it depends on the value
			}
		}
	}
}

// alwaysSolved reports whether c is solved at one place, which is always reached.
func (c *standIn) alwaysSolved() bool { return isAlwaysSolved(c.solver, c.expr) }

func isAlwaysSolved(f *layout.Field, e *layout.Expr) bool {
	return !f.IsConditional() && f.Order == nil && (e == f.Node.Size || e == f.Node.Count)
}

// patchLengths patches in the lengths that fields may have solved. The others
// keep what their fields hold.
func (l *lowering) patchLengths(fields []*layout.Field) {
	for _, c := range l.copies {
		if c.state == pending && c.owner == l.scope.node && c.place.within(l.scope.place) && slices.Contains(fields, c.solver) {
			l.patchLength(c)
		}
	}
}

func (l *lowering) patchLength(c *standIn) {
	if c.hole != nil { // or else it was read, and the next attempt solves it first
		c.hole.Value = read(c.Var)
		l.patch(*c.hole)
	}
	c.state, c.hole = known, nil
}

// sharesCondition reports whether f comes right after the field that e derives,
// under the same condition. Its stand-in then need only last as long as that.
func (l *lowering) sharesCondition(f *layout.Field, e *layout.Expr) bool {
	n := l.scope.node
	i := slices.Index(n.Fields, e.Target[0])
	return i >= 0 && !f.Optional && f.Arms() == nil && f.Order == nil && !l.notes[note{lengthsKept, n}] &&
		f.If != nil && slices.Contains(l.neighbours(n.Fields[i:], false)[1:], f)
}

// declareLocal returns the stand-ins that are defined only while fields are present.
func (l *lowering) declareLocal(fields []*layout.Field) (local []*standIn) {
	for _, c := range l.copies[l.state.copies:] {
		if c.state == pending && c.owner == l.scope.node && slices.Contains(fields, c.solver) && l.sharesCondition(c.solver, c.expr) {
			local = append(local, c)
		}
	}
	return local
}

// selectArms lets the set arms among fields, of the value at p, write their selectors.
func (l *lowering) selectArms(fields []*layout.Field, p Place) {
	for _, f := range fields {
		for _, e := range f.Selectors() {
			l.declare(l.scope, e.Target, true)
		}
	}
	l.each(fields, p, func(f *layout.Field, p Place) {
		if f.Selectors() == nil {
			return
		}
		body := func() {
			l.pointee(f, p, "", func(p Place) {
				if n := f.Node.Content(); n.Selector.Derives() {
					l.emit(Op{Code: Select, Node: n, Place: p, Var: l.standInFor(l.scope.placeOf(n.Selector.Target)).Var})
				}
				l.selectArms(f.Arms(), p)
			})
		}
		if f.Pointer {
			l.branch(l.isSet(f.Node, p), "", body, nil)
		} else {
			body()
		}
	})
}

// leaveRoom writes zeros for the number at p, if it is a length that is not known yet.
func (l *lowering) leaveRoom(n *layout.Node, p Place) bool {
	c := l.standInFor(p)
	if c == nil || c.state != pending || c.hole != nil || n.Bits == layout.Variable {
		return false
	}
	c.hole = new(l.hole(n))
	return true
}

// matchLength makes the count or size e, which may be nil, agree with length. It
// solves e if that is still to do, and otherwise checks it if told to.
func (l *lowering) matchLength(e *layout.Expr, length *Value, check bool) {
	if e == nil {
		return
	}
	if e.Derives() {
		c := l.standInFor(l.scope.placeOf(e.Target))
		if c.state == pending && c.owner == l.scope.node && c.solver.Index == l.scope.current {
			l.solve(e, length)
			if c.alwaysSolved() || l.sharesCondition(c.solver, e) {
				l.patchLength(c)
			}
			return
		}
	}
	if check {
		l.emit(Op{Code: Check, Value: l.expr(e), Size: length, Why: e.Text, Provisional: e.LooksOutside()})
	}
}

func (l *lowering) solve(e *layout.Expr, length *Value) {
	c := l.standInFor(l.scope.placeOf(e.Target))
	l.emit(Op{Code: Solve, Var: c.Var, Node: c.Node, Size: length, Factor: e.Factor, Rest: l.exprIn(l.scope, e, e.Target), Why: e.Text})
}

// firstPass solves the lengths of the struct n at p, as [layout.Field] says. It
// adds to trials, unless that is nil, the handle of each size that stays valid.
func (l *lowering) firstPass(n *layout.Node, p Place, trials map[*layout.Field]*Var) {
	l.selectArms(n.Fields, p)
	pass := &firstPass{trials, map[*standIn]*Var{}, map[*standIn]bool{}, map[*standIn]*layout.Field{}}
	for _, f := range n.FirstPass() {
		l.declareForPass(pass, n, f, f)
	}
	l.each(n.FirstPass(), p, func(f *layout.Field, p Place) { l.derive(pass, f, p, true) })
}

type firstPass struct {
	trials map[*layout.Field]*Var
	stored map[*standIn]*Var          // says whether a field that may be absent has solved it
	done   map[*standIn]bool          // a field that is always present has
	seen   map[*standIn]*layout.Field // the first field that derives it
}

// declareForPass makes the variables for f, which is top or an arm within it.
func (l *lowering) declareForPass(pass *firstPass, n *layout.Node, top, f *layout.Field) {
	if pass.trials != nil && f.Node.NeedsMeasuring() && n.KeepsSize(top) {
		pass.trials[f] = l.set("size", noHandle)
	}
	for _, arm := range f.Arms() {
		l.declareForPass(pass, n, top, arm)
	}
	if f != top {
		return
	}
	for _, e := range f.Derivations() {
		c := l.standInFor(l.scope.placeOf(e.Target))
		if first := pass.seen[c]; first != nil && pass.stored[c] == nil && (first.IsConditional() || first.Arms() != nil) {
			pass.stored[c] = l.set("solved", number(0))
		} else if first == nil {
			pass.seen[c] = f
		}
	}
}

// derive solves the lengths of one field or arm, if it is present.
func (l *lowering) derive(pass *firstPass, f *layout.Field, p Place, always bool) {
	always = always && !f.IsConditional()
	body := func() {
		l.pointee(f, p, whyPresent(f), func(p Place) { l.deriveValue(pass, f, p, always) })
	}
	var cond *Value
	if f.If != nil {
		if cond = l.condition(f, p); f.SelfIf {
			cond = apply("||", cond, l.isSet(f.Node, p))
		}
	}
	if f.Optional { // if it is set and its If is false, writing it fails
		cond = l.isSet(f.Node, p)
	}
	if cond == nil {
		body()
	} else {
		l.branch(cond, "", body, nil)
	}
}

func (l *lowering) deriveValue(pass *firstPass, f *layout.Field, p Place, always bool) {
	n, content := f.Node, f.Node.Content()
	if f.DerivesEarly {
		outer := l.scope
		l.scope = &scope{node: content, place: p, parent: outer}
		l.firstPass(content, p, nil)
		l.scope = outer
	}
	if slices.ContainsFunc(f.Arms(), func(arm *layout.Field) bool { return arm.Derivations() != nil }) {
		l.choose(content, func(arm *layout.Field) {
			if arm.Derivations() != nil {
				l.each([]*layout.Field{arm}, p, func(arm *layout.Field, p Place) { l.derive(pass, arm, p, false) })
			}
		})
	}
	if n.Count.Derives() {
		l.solveOnce(pass, n.Count, l.length(n, p), always)
	}
	switch {
	case n.NeedsMeasuring():
		handle := pass.trials[f]
		if handle == nil {
			handle = l.newVar("size", Integer, nil)
		}
		l.trial(n, p, handle, f.Lead)
		l.solveOnce(pass, n.Size, counted(Value{Kind: SizeOf, Var: handle}), always)
	case n.Size.Derives():
		l.solveOnce(pass, n.Size, l.plainSize(n, p), always)
	}
}

// solveOnce solves e, unless an earlier field has solved its Target.
func (l *lowering) solveOnce(pass *firstPass, e *layout.Expr, length *Value, always bool) {
	c := l.standInFor(l.scope.placeOf(e.Target))
	switch stored := pass.stored[c]; {
	case pass.done[c]:
	case stored == nil:
		l.solve(e, length)
	default:
		l.branch(not(read(stored)), "", func() {
			l.solve(e, length)
			l.emit(Op{Code: Set, Var: stored, Value: number(1)})
		}, nil)
	}
	pass.done[c] = pass.done[c] || always
}
