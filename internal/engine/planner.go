package engine

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"sort"
	"sync"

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

	// Build is set if an option changes how types are coded. PlansAll then says that it
	// reaches a type such as string, which walkers otherwise write with no plan.
	Build    model.Builder
	PlansAll bool

	roots typecache.Cache[Plan]

	mu         sync.Mutex
	graph      model.Graph
	plans      map[*model.Node]*Plan
	compiled   int // how many plans there are, roots included
	unprepared []*Plan
	variants   map[options.TagList]*Planner
	generated  map[reflect.Type]generatedCode
	handles    map[reflect.Type]*Handle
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
		pl.variants[tags] = pl.Derive(&dialect)
	}
	return pl.variants[tags]
}

// Derive returns a new planner for the same walker, with no plans yet.
func (pl *Planner) Derive(d *model.Dialect) *Planner {
	return &Planner{Dialect: d, EncodeKey: pl.EncodeKey, Prepare: pl.Prepare}
}

// WithRules returns the planner that applies the conversions and other rules of set.
// Walker is the format's custom.Walker.
func (pl *Planner) WithRules(set *options.Set, walker any) *Planner {
	if !set.HasRules() {
		return pl
	}
	return set.Planner(pl, walker).(*Planner)
}

// Plan returns the plan for a value of the type t that an interface holds. Such
// a value is not addressable; for one that is, take the Elem of *t.
func (pl *Planner) Plan(t reflect.Type) *Plan {
	if p := pl.roots.Load(t); p != nil {
		return p
	}
	pl.mu.Lock()
	defer pl.mu.Unlock()
	return pl.root(t)
}

// root is Plan with the lock held.
// Known is PlanFor if that has been called for the type of v, and else nil.
func (pl *Planner) Known(v any) *Plan { return pl.roots.LoadFor(v) }

func (pl *Planner) root(t reflect.Type) *Plan {
	if p := pl.roots.Load(t); p != nil {
		return p
	}
	if pl.plans == nil {
		pl.graph, pl.plans = model.Graph{Dialect: pl.Dialect, Build: pl.Build}, map[*model.Node]*Plan{}
	}
	// A root is a plan apart from those that other types share, to hold its FirstTypeFault.
	node := pl.graph.Node(schema.Of(t), false)
	node = cmp.Or(node.Outermost, node)
	p := &Plan{FirstTypeFault: node.FirstTypeFault()}
	pl.compile(p, node)
	p.IsPlainPointer = p.FirstTypeFault == nil && p.kind == reflect.Pointer && p.Encode == model.Pointer && !p.EndsInInterface()
	for _, added := range pl.unprepared {
		added.Prepared = pl.Prepare(added)
	}
	pl.unprepared = nil
	return pl.roots.Store(t, p)
}

// PlanFor is Plan for the type of v, which must not be nil.
func (pl *Planner) PlanFor(v any) *Plan {
	if p := pl.roots.LoadFor(v); p != nil {
		return p
	}
	return pl.Plan(reflect.TypeOf(v))
}

// inner returns the plan for n, which may be nil, as a part of another type.
func (pl *Planner) inner(n *model.Node) *Plan {
	p := pl.plans[n]
	if p == nil && n != nil {
		p = new(Plan)
		pl.plans[n] = p // before its parts, which may lead back to it
		pl.compile(p, n)
	}
	return p
}

// compile fills p with n's coding, and adds what reflect knows about memory.
func (pl *Planner) compile(p *Plan, n *model.Node) {
	t := schema.Reflect(n.Type)
	p.Encode, p.Decode = sized(n.Encode, t), sized(n.Decode, t)
	p.Tagged, p.Positional, p.TypeFault = n.Tagged, n.Positional, n.TypeFault
	p.NilZeroes, p.FoldsCase, p.FirstKeyWins, p.Coder = n.NilZeroes, n.FoldsCase, n.FirstKeyWins, n.Coder
	p.Type, p.Size, p.kind, p.HasPointers = t, t.Size(), t.Kind(), hasPointers(t)
	p.IsAny = t.Kind() == reflect.Interface && reflect.TypeFor[any]().AssignableTo(t)
	p.exposed = exposureOf(pl.Dialect, n)
	p.sharesBlocks = p.kind == reflect.Slice && n.ElemNode != nil && hasPointers(t.Elem()) && !decodesByHook(n.ElemNode)
	p.id = pl.compiled
	pl.compiled++

	if coder := pl.generatedCoder(n); coder != nil && !p.reflects {
		p.Encode, p.Decode, p.Tagged, p.Coder = model.Custom, model.Custom, false, coder
		p.Inner = &Plan{reflects: true}
		pl.compile(p.Inner, n)
		return
	}
	if n.Tagged {
		content := *n
		content.Tagged = false
		p.Content = pl.inner(&content)
	}
	p.Key, p.Elem, p.Inner = pl.inner(n.KeyNode), pl.inner(n.ElemNode), pl.inner(n.InnerNode)
	for _, c := range n.CaseNodes {
		p.Cases = append(p.Cases, pl.inner(c))
	}
	if n.Unknown != nil {
		p.Unknown = &Member{Member: n.Unknown, Plan: pl.inner(n.UnknownNode)}
		p.Unknown.locate(t)
	}
	switch {
	case p.Key != nil:
		p.KeyEncode, p.KeyDecode = sized(n.KeyEncode, t.Key()), sized(n.KeyDecode, t.Key())
		p.mapAccess = accessFor(t)
	case p.Elem != nil && p.kind == reflect.Array:
		p.Len = t.Len()
	case n.Encode.IsStruct() || n.Decode.IsStruct():
		pl.compileMembers(p, n)
	}
}

func (pl *Planner) compileMembers(p *Plan, n *model.Node) {
	members := n.Members
	withEnd := make([]Member, len(members)+1)
	withEnd[len(members)] = Member{Ordinal: len(members), Key: Literal{Needs: math.MaxInt}}
	p.Members, p.FoldOrder = withEnd[:len(members)], n.FoldOrder
	p.byIntKey = map[int64]int{}
	for i := range members {
		m := &p.Members[i]
		m.Member, m.Ordinal, m.Bit = &members[i], i, 1<<i
		m.locate(p.Type)
		if m.Key = NewLiteral(nil); !p.Positional {
			m.Key = NewLiteral(pl.EncodeKey(m.Member))
		}
		m.Plan = pl.inner(n.MemberNodes[i])
		m.kind = m.Plan.Type.Kind()
		m.telltale = m.findTelltale()
		m.Optional = m.OmitEmpty || m.OmitZero || m.Omit != nil || len(m.via) > 0 && !m.NilIfAbsent
		if len(m.via) == 0 && !m.Plan.Tagged && !m.Quoted {
			m.Encode, m.Decode = m.Plan.Encode, m.Plan.Decode
		}

		p.Optional = p.Optional || m.Optional
		p.Required = p.Required || m.Required
		if key, ok := n.IntegerKey(i); ok {
			p.byIntKey[key] = i + 1
		}
	}
	p.byKey.fill(p.Members)
	pl.unprepared = append(pl.unprepared, p)
	p.Sorted = slices.Clone(p.Members)
	// slices.SortFunc would add 20 KB of code for this type to every program.
	sort.SliceStable(p.Sorted, func(i, j int) bool { return p.Sorted[i].Key.Text < p.Sorted[j].Key.Text })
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
		return t.Len() > 0 && hasPointers(t.Elem())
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
