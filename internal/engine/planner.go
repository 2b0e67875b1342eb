package engine

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/typecache"
)

// A Planner compiles and caches the plans of one format under one list of tags.
type Planner struct {
	Dialect   *model.Dialect
	EncodeKey func(*model.Member) []byte
	Prepare   func(*Plan) any // gives the walker its own form of a struct, once every plan is whole

	roots typecache.Cache[Plan]

	mu         sync.Mutex
	plans      map[planKey]*Plan
	unprepared []*Plan
	variants   map[options.TagList]*Planner
}

type planKey struct {
	typ         reflect.Type
	addressable bool
	root        bool // a root has its own copy, to hold its Flaw
}

// WithTags returns the planner that reads the given tags.
func (pl *Planner) WithTags(tags options.TagList) *Planner {
	if tags == "" {
		return pl
	}
	pl.mu.Lock()
	defer pl.mu.Unlock()
	if pl.variants[tags] == nil {
		dialect := *pl.Dialect
		dialect.Tags = tags.Keys(nil)
		if pl.variants == nil {
			pl.variants = map[options.TagList]*Planner{}
		}
		pl.variants[tags] = &Planner{Dialect: &dialect, EncodeKey: pl.EncodeKey, Prepare: pl.Prepare}
	}
	return pl.variants[tags]
}

// Plan returns the plan for a value of the type t that an interface holds. Such
// a value is not addressable; for one that is, take the Elem of *t.
func (pl *Planner) Plan(t reflect.Type) *Plan {
	if p := pl.roots.Load(t); p != nil {
		return p
	}
	pl.mu.Lock()
	defer pl.mu.Unlock()
	if p := pl.roots.Load(t); p != nil {
		return p
	}
	if pl.plans == nil {
		pl.plans = map[planKey]*Plan{}
	}
	p := pl.compile(planKey{typ: t, root: true})
	for _, added := range pl.unprepared {
		added.Prepared = pl.Prepare(added)
	}
	pl.unprepared = nil
	p.Flaw = firstRefusal(p, map[*Plan]bool{})
	return pl.roots.Store(t, p)
}

// PlanFor is Plan for the type of v, which must not be nil.
func (pl *Planner) PlanFor(v any) *Plan {
	if p := pl.roots.LoadFor(v); p != nil {
		return p
	}
	return pl.Plan(reflect.TypeOf(v))
}

func (pl *Planner) inner(t reflect.Type, addressable bool) *Plan {
	return pl.compile(planKey{typ: t, addressable: addressable || !pl.Dialect.JSON})
}

func (pl *Planner) compile(key planKey) *Plan {
	if p := pl.plans[key]; p != nil {
		return p
	}
	t := key.typ
	c := pl.Dialect.Coding(schema.Of(t), key.addressable)
	p := &Plan{
		Encode: sized(c.Encode, t), Decode: sized(c.Decode, t),
		Tagged: c.Tagged, Positional: c.Positional, Refusal: c.Refusal,
		HasPointers: hasPointers(t),
		IsAny:       t.Kind() == reflect.Interface && reflect.TypeFor[any]().AssignableTo(t),
		Size:        t.Size(), Type: t, id: len(pl.plans), kind: t.Kind(),
	}
	pl.plans[key] = p // before its parts, which may lead back to it
	if c.Encode > model.Interface && c.Decode > model.Interface || c.Refusal != nil {
		return p
	}

	switch t.Kind() {
	case reflect.Array:
		p.Len, p.Elem = t.Len(), pl.inner(t.Elem(), key.addressable)
	case reflect.Pointer:
		p.Elem = pl.inner(t.Elem(), true)
	case reflect.Slice:
		p.Elem = pl.inner(t.Elem(), true)
	case reflect.Map:
		p.Key, p.Elem, p.mapAccess = pl.inner(t.Key(), false), pl.inner(t.Elem(), false), accessFor(t)
		p.KeyEncode, p.KeyDecode = sized(c.KeyEncode, t.Key()), sized(c.KeyDecode, t.Key())
	case reflect.Struct:
		pl.compileMembers(p, c.Members, key.addressable)
	}
	return p
}

func (pl *Planner) compileMembers(p *Plan, members []model.Member, addressable bool) {
	withEnd := make([]Member, len(members)+1)
	withEnd[len(members)] = Member{Ordinal: len(members), Key: Literal{Needs: math.MaxInt}}
	p.Members = withEnd[:len(members)]
	p.byKey, p.byIntKey = map[string]int{}, map[int64]int{}
	for i := range members {
		m := &p.Members[i]
		m.Member, m.Ordinal = &members[i], i
		m.locate(p.Type)
		if m.Key = NewLiteral(nil); !p.Positional {
			m.Key = NewLiteral(pl.EncodeKey(m.Member))
		}
		m.Plan = pl.inner(schema.Reflect(m.Field.Type), addressable || len(m.via) > 0)
		m.kind = m.Plan.Type.Kind()
		m.telltale = m.findTelltale()
		m.Optional = m.OmitEmpty || m.OmitZero || len(m.via) > 0
		if len(m.via) == 0 && !m.Plan.Tagged && !m.Quoted {
			m.Encode, m.Decode = m.Plan.Encode, m.Plan.Decode
		}

		p.Optional = p.Optional || m.Optional
		p.Required = p.Required || m.Required
		if m.IntKey {
			n, _ := strconv.ParseInt(m.Member.Key, 10, 64)
			p.byIntKey[n] = i + 1
		} else {
			p.byKey[m.Member.Key] = i + 1
		}
	}
	pl.unprepared = append(pl.unprepared, p)
	p.Sorted = slices.Clone(p.Members)
	slices.SortFunc(p.Sorted, func(a, b Member) int { return strings.Compare(a.Key.Text, b.Key.Text) })
}

// locate turns the index of m in the struct t into offsets.
func (m *Member) locate(t reflect.Type) {
	for depth, i := range m.Index {
		field := t.Field(i)
		m.Offset += field.Offset
		if t = field.Type; t.Kind() == reflect.Pointer && depth < len(m.Index)-1 {
			t = t.Elem()
			m.via = append(m.via, embeddedPointer{offset: m.Offset, elem: t, exported: field.IsExported()})
			m.Offset = 0
		}
	}
	if m.last = m.Offset; m.via != nil {
		m.Offset = 0
	}
}

func sized(form model.Form, t reflect.Type) model.Form {
	switch {
	case form == model.Int && t.Size() == 4:
		return model.Int32
	case form == model.Int:
		return model.Int64
	case form == model.Uint && t.Size() == 4:
		return model.Uint32
	case form == model.Uint:
		return model.Uint64
	}
	return form
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}

// firstRefusal passes over a type with a hook for one direction only: the other
// direction fails if it is ever used.
func firstRefusal(p *Plan, seen map[*Plan]bool) *fault.Fault {
	if p == nil || seen[p] || p.Encode.IsHook() || p.Decode.IsHook() {
		return nil
	}
	seen[p] = true
	if p.Refusal != nil {
		return p.Refusal.Clone()
	}
	for i := range p.Members {
		if f := firstRefusal(p.Members[i].Plan, seen); f != nil {
			return f.Field(p.Members[i].Field.Name)
		}
	}
	if f := firstRefusal(p.Key, seen); f != nil {
		return f
	}
	return firstRefusal(p.Elem, seen)
}
