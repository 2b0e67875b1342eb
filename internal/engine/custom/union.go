package custom

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/model"
)

// A Union codes an interface as one of its cases.
//
// Each case is planned as a struct that has the union's members too: the Key beside
// its own fields, the Key and a Content that is the whole value, or one member that
// its name is the key of. So a walker only has to choose the plan.
type Union struct {
	Key, Content engine.Name // of the Kind OtherName if there is none
	Default      *Case

	iface     reflect.Type
	cases     []*Case // in the order of Plan.Cases, with Default last
	byName    map[engine.Name]*Case
	byType    map[reflect.Type]*Case
	typeFault *fault.Fault

	// These know the interface type, which makes them quicker than reflect.
	load  func(memory.Pointer) any
	store func(memory.Pointer, any)
}

// A Case is one type of a Union.
type Case struct {
	Index int // in Plan.Cases
	name  engine.Name
	typ   reflect.Type
	union *Union

	// addKey is the function of that name. A program with no union does not link it.
	addKey func(*builder, *model.Node)
}

// Switch is taut.Switch.
func Switch[I any](key, content any, cases map[any]any, fallback any) options.Option {
	u := &Union{
		iface: reflect.TypeFor[I](),
		load:  func(ptr memory.Pointer) any { return *memory.As[I](ptr) },
		store: func(ptr memory.Pointer, v any) { *memory.As[I](ptr) = v.(I) },
	}
	u.typeFault = u.describe(key, content, cases, fallback)
	return newRule(unionRule{u}).Option()
}

// describe fills u, or says why it cannot work.
func (u *Union) describe(key, content any, cases map[any]any, fallback any) *fault.Fault {
	u.Key, u.Content = engine.NameOf(reflect.ValueOf(key)), engine.NameOf(reflect.ValueOf(content))
	switch {
	case u.iface.Kind() != reflect.Interface:
		return fault.Unsupported("Switch needs an interface type, and %s is none", u.iface)
	case key != nil && !isName(u.Key) || content != nil && !isName(u.Content):
		return u.unsupported("its Key and Content must be strings, or integers that fit an int64")
	case content != nil && (key == nil || u.Key.Spelling() == u.Content.Spelling()):
		return u.unsupported("its Content needs a Key that differs from it")
	}

	for name, v := range cases {
		c := &Case{name: engine.NameOf(reflect.ValueOf(name)), typ: reflect.TypeOf(v)}
		if !isName(c.name) {
			return u.unsupported("a name must be a string, or an integer that fits an int64, and one is a %T", name)
		}
		u.cases = append(u.cases, c)
	}
	slices.SortFunc(u.cases, func(a, b *Case) int { return cmp.Compare(a.name.String(), b.name.String()) })
	if fallback != nil {
		u.Default = &Case{typ: reflect.TypeOf(fallback)}
		u.cases = append(u.cases, u.Default)
	}

	u.byName, u.byType = map[engine.Name]*Case{}, map[reflect.Type]*Case{}
	for i, c := range u.cases {
		switch other := u.byType[c.typ]; {
		case c.typ == nil:
			return u.unsupported("the case %s is nil; give a value of its type, such as Circle{} or (*Circle)(nil)", c.name)
		case !c.typ.Implements(u.iface):
			return u.unsupported("%s does not implement it%s", c.typ, pointerHint(reflect.PointerTo(c.typ).Implements(u.iface), c.typ))
		case other != nil:
			return u.unsupported("%s is listed twice, so encoding could not choose its name", c.typ)
		case u.byName[c.name] != nil:
			return u.unsupported("the name %s is listed twice", c.name)
		}
		c.Index, c.union = i, u
		c.addKey = func(b *builder, n *model.Node) { addKey(b, n, c) }
		if u.byType[c.typ] = c; c != u.Default {
			u.byName[c.name] = c
		}
	}
	return nil
}

func isName(n engine.Name) bool { return n.Kind == engine.TextName || n.Kind == engine.IntName }

func pointerHint(applies bool, t reflect.Type) string {
	if !applies {
		return ""
	}
	return ", but *" + t.String() + " does"
}

func (u *Union) unsupported(format string, args ...any) *fault.Fault {
	return fault.Unsupported("in the union for %s: "+format, append([]any{u.iface}, args...)...)
}

// HasKey reports whether a member names the case. If not, the only key does.
func (u *Union) HasKey() bool { return u.Key.Kind != engine.OtherName }

// Held copies the value of the interface at ptr, whose plan is p, and returns the plan
// that writes it. For nil and for a nil pointer, the Box is nil.
func (u *Union) Held(p *engine.Plan, ptr memory.Pointer) (*engine.Plan, *engine.Box, *fault.Fault) {
	v := reflect.ValueOf(u.load(ptr))
	if !v.IsValid() {
		return nil, nil, nil
	}
	switch c := u.byType[v.Type()]; {
	case c == nil:
		return nil, nil, u.unlistedType(v.Type())
	case v.Kind() == reflect.Pointer && v.IsNil():
		return nil, nil, nil
	default:
		return p.Cases[c.Index], p.Cases[c.Index].Box(v), nil
	}
}

func (u *Union) unlistedType(t reflect.Type) *fault.Fault {
	hint := ""
	if u.byType[reflect.PointerTo(t)] != nil {
		hint = "; it lists *" + t.String()
	} else if t.Kind() == reflect.Pointer && u.byType[t.Elem()] != nil {
		hint = "; it lists " + t.Elem().String()
	}
	return fault.New(fault.ErrMismatch, fault.NoOffset, "the union for %s has no case of the type %s%s", u.iface, t, hint)
}

// Listed returns the case with this name, or nil.
func (u *Union) Listed(name engine.Name) *Case { return u.byName[name.AsText()] }

// Choose returns the case for what a search has found in the object at start.
func (u *Union) Choose(s Sighting, start int) (*Case, *fault.Fault) {
	c := cmp.Or(u.Listed(s.Name), u.Default)
	switch {
	case s.Times == 0 && !u.HasKey():
		return nil, u.NotOneMember(start)
	case s.Times == 0:
		return nil, fault.New(fault.ErrMismatch, start, "the key %s is missing, which names the type of a %s", u.Key, u.iface)
	case s.Times > 1:
		return nil, RepeatedKey(start)
	case c == nil || s.Name.Kind == engine.OtherName:
		return nil, fault.New(fault.ErrMismatch, start, "the union for %s has no case with the name %s", u.iface, s.Name)
	}
	return c, nil
}

// NotOneMember returns the Fault for an object that is not {name: value}.
func (u *Union) NotOneMember(start int) *fault.Fault {
	return fault.New(fault.ErrMismatch, start, "a %s must have one member, whose key names its type", u.iface)
}

// RepeatedKey returns the Fault for a union's Key that has come before.
func RepeatedKey(offset int) *fault.Fault {
	return fault.New(fault.ErrMismatch, offset, "the key that names the type is repeated")
}

// Store moves the value in box, which p has decoded, into the interface at ptr.
func (u *Union) Store(ptr memory.Pointer, p *engine.Plan, box *engine.Box) {
	if v := box.Value(); v.Kind() == reflect.Pointer && v.IsNil() { // its content was nil, or absent
		v.Set(reflect.New(v.Type().Elem()))
	}
	u.store(ptr, box.Value().Interface())
	p.UnboxDecoded(box)
}
