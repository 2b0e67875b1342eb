package options

import (
	"slices"
	"sync"
)

// A Rule is an option that changes how types are planned. It carries the code that
// applies it, so a program links only the rules that it uses.
type Rule struct {
	Spec   any // what package custom knows about this one
	Derive func(planner, walker any, rules []*Rule) any
}

// Option returns an option that adds r to the conversions and unions before it.
func (r *Rule) Option() Option { return Option{kind: rule, rule: r} }

// Exact returns the option that r carries out.
func Exact(r *Rule) Option { return Option{kind: exact, rule: r} }

// JSONHooks returns the option that r carries out.
func JSONHooks(r *Rule) Option { return Option{kind: jsonHooks, rule: r} }

type rules struct {
	exact, jsonHooks *Rule
	added            *addedRules // behind a pointer, so that a Set stays comparable
}

type addedRules struct {
	list     []*Rule
	planners sync.Map // which are thus freed with the Set
}

func (r *rules) add(rule *Rule) {
	if r.added == nil {
		r.added = new(addedRules)
	}
	r.added.list = append(r.added.list, rule)
}

// sharedPlanners is for the Sets with no added rules, of which there are only a few.
var sharedPlanners sync.Map

type plannerKey struct {
	base             any
	exact, jsonHooks *Rule
}

// HasRules reports whether s has a conversion, a union, Exact or JSONHooks.
func (s *Set) HasRules() bool { return s.rules != rules{} }

// Planner returns the *engine.Planner that adds the rules of s, which must have
// some, to base. Walker is the format's custom.Walker.
func (s *Set) Planner(base, walker any) any {
	r := &s.rules
	cache, list := &sharedPlanners, []*Rule{r.exact, r.jsonHooks}
	if r.added != nil {
		cache, list = &r.added.planners, append(list, r.added.list...)
	}
	key := plannerKey{base, r.exact, r.jsonHooks}
	planner, ok := cache.Load(key)
	if !ok {
		all := slices.DeleteFunc(slices.Clone(list), func(r *Rule) bool { return r == nil })
		planner, _ = cache.LoadOrStore(key, all[0].Derive(base, walker, all))
	}
	return planner
}
