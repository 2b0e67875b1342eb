package counted

import (
	"reflect"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// A Config is options, resolved for one Format. The zero Config holds the
// defaults of any.
type Config struct {
	options.Set
	planner *engine.Planner // if an option changes how types are planned
}

// Configure resolves set.
func (f *Format) Configure(set options.Set) Config {
	c := Config{Set: set}
	if like := set.Like(f.Dialect.Name); like != nil {
		c.planner, c.NilAsEmpty = like.Planner.(*engine.Planner), set.NilAsEmpty || like.NilAsEmpty
	}
	if set.Tags != "" {
		c.planner = f.plannerFor(&c).WithTags(set.Tags)
	}
	if set.HasRules() {
		c.planner = f.plannerFor(&c).WithRules(&set, f)
	}
	if c.planner == nil && !set.SuitsGenerated(f.Dialect.Name) {
		c.planner = f.reflecting
	}
	return c
}

// Like returns what an option needs to code f by the rules of another library.
func (f *Format) Like(d *model.Dialect) *options.Like {
	return &options.Like{Format: d.Name, Planner: f.planner.Derive(d)}
}

func (f *Format) plannerFor(c *Config) *engine.Planner {
	if c.planner != nil {
		return c.planner
	}
	return &f.planner
}

// Start readies a zero encoder in place, which is cheaper than returning one.
func (e *encoder) Start(f *Format, c *Config) {
	inline.Do(func() {
		e.syntax, e.format, e.planner, e.depth = f.Syntax, f, f.plannerFor(c), c.MaxDepth()
		e.cycleDepth = engine.CycleDepth(e.depth)
		e.strict, e.deterministic, e.nilAsEmpty = c.Strict, c.Deterministic, c.NilAsEmpty
		e.plansAll = c.planner != nil && (c.planner.PlansAll || c.planner.Dialect.Rules != nil)
	})
}

// End returns dst with its message, when the buffer from Begin has grown into out. The
// Fault is f, or one for the size of the message.
func (e *encoder) End(dst, out []byte, f *fault.Fault) ([]byte, *fault.Fault) {
	return inline.Two(func() ([]byte, *fault.Fault) {
		if f == nil {
			f = e.syntax.CheckSize(len(out) - len(dst))
		}
		if f != nil {
			e.Drop()
			return dst, f
		}
		return e.Keep(out), nil
	})
}

// Start readies a zero Decoder for src.
func (d *Decoder) Start(f *Format, c *Config, src []byte) {
	inline.Do(func() {
		d.format, d.planner, d.Borrow, d.Strict = f, f.plannerFor(c), c.Borrow, c.Strict
		d.exact, d.unique = c.Exact, c.Exact || c.Strict
		d.Reset(f.Syntax, src, c.MaxDepth())
		d.Blocks.SetLimit(c.MaxMemory)
	})
}

// public returns fail as an error about a value of the type t, which may be nil.
func (f *Format) public(fail *fault.Fault, t reflect.Type) error {
	if t == nil {
		return fail.Public(f.Dialect.Name, "")
	}
	return fail.Public(f.Dialect.Name, schema.RootName(t))
}

// Append appends the encoding of v to dst.
func (f *Format) Append(c *Config, dst []byte, v any) (out []byte, _ error) {
	var e encoder
	var fail *fault.Fault
	e.Start(f, c)
	if p := e.planner.Known(v); p != nil && p.IsPlainPointer && !memory.In(v).IsNil() {
		out, fail = e.element(e.Begin(dst), p.Elem, memory.In(v))
	} else {
		out, fail = e.dynamic(e.Begin(dst), v)
	}
	if out, fail = e.End(dst, out, fail); fail != nil {
		return dst, f.public(fail, reflect.TypeOf(v))
	}
	return out, nil
}

// Encode returns the encoding of v.
func (f *Format) Encode(c *Config, v any) ([]byte, error) { return f.Append(c, nil, v) }

// Decode reads the one value that src holds into what v points at.
func (f *Format) Decode(c *Config, src []byte, v any) error {
	p, fail := f.target(c, v)
	if fail == nil {
		var d Decoder
		d.Start(f, c, src)
		if fail = d.outermost(p, memory.In(v)); fail == nil {
			fail = d.End()
		}
	}
	if fail != nil {
		return f.public(fail, reflect.TypeOf(v))
	}
	return nil
}

// target returns the plan of what v points at.
func (f *Format) target(c *Config, v any) (*engine.Plan, *fault.Fault) {
	if p := f.plannerFor(c).Known(v); p != nil && p.IsPlainPointer && !memory.In(v).IsNil() {
		return p.Elem, nil
	}
	if value := reflect.ValueOf(v); value.Kind() != reflect.Pointer || value.IsNil() {
		return nil, fault.New(fault.ErrUnsupportedType, 0, "the target must be a pointer that is not nil, and this is a %T", v)
	}
	p := f.plannerFor(c).PlanFor(v)
	if p.FirstTypeFault != nil {
		return nil, at(0, p.FirstTypeFault.Clone())
	}
	return p.Elem, nil
}

// Valid reports whether src is exactly one well-formed value.
func (f *Format) Valid(c *Config, src []byte) bool {
	return f.Syntax.Check(src, c.MaxDepth(), c.Strict) == nil
}
