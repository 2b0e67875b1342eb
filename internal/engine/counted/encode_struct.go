package counted

import (
	"math/bits"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// structOf runs the program of the struct p.
func (e *encoder) structOf(b []byte, p *engine.Plan, base memory.Pointer) ([]byte, *fault.Fault) {
	s, code := e.syntax, p.Prepared.(*program)
	if e.deterministic {
		code = code.sorted
	}
	if !e.canRun(code) {
		return e.members(b, p, code.members, base)
	}
	var omitted uint64
	if code.optional != nil {
		for _, o := range code.optional {
			if o.member.Omitted(base) {
				omitted |= o.bit
			}
		}
		b = s.Maps.Append(b, uint64(len(code.members)-bits.OnesCount64(omitted)))
	}

	for st := &code.steps[0]; ; st = st.next() {
		stopped := false
		if cap(b)-len(b) >= stepRoom {
			first := memory.First(b)
			var out memory.Pointer
			out, st, stopped = putSteps(s, st, base, omitted, first.Add(len(b)), first.Add(cap(b)-stepRoom))
			b = b[:out.Address()-first.Address()]
		}
		if !stopped {
			b, st = appendSteps(s, st, base, omitted, b)
		}
		if st.last {
			return b, nil
		}

		ptr := base.Field(st.offset)
		switch {
		case st.element != model.Unsupported:
			if first, n := ptr.Elements(); !first.IsNil() {
				b = s.AppendScalars(b, scalars[st.element], first, n)
				continue
			}
		case st.form == model.String:
			b = s.AppendString(b, *ptr.Text())
			continue
		case st.form == model.Bytes:
			b = e.bytes(b, *ptr.Bytes())
			continue
		}
		var f *fault.Fault
		e.depth -= len(st.path)
		switch m := st.path[len(st.path)-1]; m.Encode {
		case model.Unsupported:
			b, f = e.member(b, m, ptr)
		case model.Map:
			b, f = e.mapOf(b, st.plan, ptr)
		case model.Struct:
			b, f = e.structOf(b, st.plan, ptr)
		case model.Slice:
			b, f = e.slice(b, st.plan, ptr)
		default:
			b, f = e.value(b, st.plan, ptr)
		}
		if f != nil {
			return b, st.locate(f)
		}
		e.depth += len(st.path)
	}
}

// canRun reports whether the steps of code need no check on their way.
func (e *encoder) canRun(code *program) bool {
	return code.steps != nil && !e.strict && (e.depth >= code.depth+e.cycleDepth || e.depth >= code.depth && e.depth < e.cycleDepth)
}

// flatStructs writes the structs from first onward for as long as one run of their program
// does each, and returns how many that was.
func (e *encoder) flatStructs(b []byte, p *engine.Plan, first memory.Pointer, n int) (_ []byte, done int) {
	code := p.Prepared.(*program)
	if e.deterministic {
		code = code.sorted
	}
	if !code.isFlat || !e.canRun(code) || cap(b)-len(b) < stepRoom {
		return b, 0
	}
	start := memory.First(b)
	out, limit := start.Add(len(b)), start.Add(cap(b)-stepRoom)
	for ; done < n; done++ {
		end, st, stopped := putSteps(e.syntax, &code.steps[0], p.Index(first, done), 0, out, limit)
		if !stopped || !st.last {
			break
		}
		out = end
	}
	return b[:out.Address()-start.Address()], done
}

// members is structOf without a program: under Strict, if it has no steps, or if
// they would pass MaxDepth or the search for a cycle.
func (e *encoder) members(b []byte, p *engine.Plan, members []engine.Member, base memory.Pointer) (_ []byte, f *fault.Fault) {
	if e.depth <= e.cycleDepth && e.refuses(p, base, 1) {
		return b, head.TooDeep(fault.NoOffset)
	}
	isOmitted := func(m *engine.Member) bool { return m.Optional && !p.Positional && m.Omitted(base) }
	count, omitted := len(members), uint64(0) // which spares the first 64 a second call of IsZero
	for i := range members {
		if isOmitted(&members[i]) {
			count, omitted = count-1, omitted|1<<i
		}
	}
	b = headsOf(e.syntax, p).Append(b, uint64(count))

	e.depth--
	for i := range members {
		m := &members[i]
		if omitted&(1<<i) != 0 || i >= 64 && isOmitted(m) {
			continue
		}
		if b, f = e.member(append(b, m.Key.Text...), m, base); f != nil {
			return b, f.Field(m.Field.Name)
		}
	}
	e.depth++
	return b, nil
}

// member appends the value of m in the struct at base.
func (e *encoder) member(b []byte, m *engine.Member, base memory.Pointer) ([]byte, *fault.Fault) {
	ptr := m.Find(base)
	if ptr.IsNil() {
		return append(b, e.syntax.Nil), nil // an array has no way to leave a member out
	}
	return e.value(b, m.Plan, ptr)
}
