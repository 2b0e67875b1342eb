package model

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// Fields is a struct as the wire sees it.
type Fields struct {
	Members    []Member // in declared order, with embedded structs flattened
	Positional bool     // an array of values in place of a map
}

// A Member is a field that is on the wire.
type Member struct {
	Field schema.Field
	Index []int // leads to the field, through embedded structs

	BehindPointer bool // one of those structs is embedded as a pointer

	Key    string // decimal if IntKey
	IntKey bool

	OmitEmpty bool
	OmitZero  bool
	ZeroHook  bool // OmitZero asks the type's IsZero method
	Required  bool
	Quoted    bool // JSON's ",string", on a type that takes it

	named  bool // by a tag, which wins a tie
	ownTag bool // one of the format's own
}

// An embedding is a struct whose fields are promoted.
type embedding struct {
	typ   schema.Type
	index []int
	twice bool // reached by two routes at one depth, so its fields are ambiguous

	behindPointer bool
}

// fields walks t level by level, as Go resolves a selector.
func (d *Dialect) fields(t schema.Type) (Fields, *fault.Fault) {
	whole, f := d.structOptions(t)
	if f != nil {
		return Fields{}, f
	}
	var found []Member
	visited := map[schema.Type]bool{}
	for level := []embedding{{typ: t}}; len(level) > 0; {
		var next []embedding
		for _, outer := range level {
			if visited[outer.typ] {
				continue
			}
			visited[outer.typ] = true
			for i, field := range outer.typ.Fields() {
				inner := embeddedStruct(field)
				tag := d.tagOf(field)
				if !field.Exported && inner == nil || tag.skip {
					continue
				}
				m, f := d.member(field, tag, whole)
				if f != nil {
					return Fields{}, f.Field(field.Name)
				}
				m.Index, m.BehindPointer = append(slices.Clone(outer.index), i), outer.behindPointer
				switch {
				case inner != nil && !m.named:
					next = embed(next, embedding{typ: inner, index: m.Index, behindPointer: m.BehindPointer || inner != field.Type})
				case outer.twice:
					found = append(found, m, m)
				default:
					found = append(found, m)
				}
			}
		}
		level = next
	}

	if len(found) == 0 && !d.JSON && hidesAllData(visited) {
		return Fields{}, fault.Unsupported("%s has no exported field, so its data would be lost; export one, or give it MarshalBinary and UnmarshalBinary", t)
	}
	if f := repeatedKey(found); f != nil {
		return Fields{}, f
	}
	members := dominant(found)
	slices.SortFunc(members, func(a, b Member) int { return slices.Compare(a.Index, b.Index) })
	return Fields{Members: members, Positional: whole.positional}, nil
}

func embeddedStruct(field schema.Field) schema.Type {
	t := field.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !field.Embedded || t.Kind() != reflect.Struct {
		return nil
	}
	return t
}

func embed(level []embedding, inner embedding) []embedding {
	for i := range level {
		if level[i].typ == inner.typ {
			level[i].twice = true
			return level
		}
	}
	return append(level, inner)
}

// hidesAllData reports whether a struct and those that it embeds have fields, but
// none that is exported.
func hidesAllData(structs map[schema.Type]bool) bool {
	hidden := false
	for t := range structs {
		for _, field := range t.Fields() {
			switch {
			case structs[embeddedStruct(field)] || isMarker(field):
			case field.Exported:
				return false
			default:
				hidden = true
			}
		}
	}
	return hidden
}

// repeatedKey refuses two fields of one struct that the format's own tag gives
// the same key, where encoding/json would drop both in silence.
func repeatedKey(found []Member) *fault.Fault {
	for i, a := range found {
		for _, b := range found[:i] {
			sameStruct := slices.Equal(a.Index[:len(a.Index)-1], b.Index[:len(b.Index)-1])
			if a.ownTag && b.ownTag && a.Key == b.Key && a.IntKey == b.IntKey && sameStruct && a.Field.Name != b.Field.Name {
				return fault.Unsupported("the key %q is that of %s too", a.Key, b.Field.Name).Field(a.Field.Name)
			}
		}
	}
	return nil
}

// dominant keeps one member for each key: the shallowest, and among those the
// one that a tag names. Where that leaves two, it keeps neither.
func dominant(found []Member) []Member {
	type key struct {
		text  string
		isInt bool
	}
	type contest struct{ winner, rank, rivals int }
	contests := map[key]contest{}
	for i, m := range found {
		rank := 2 * len(m.Index)
		if m.named {
			rank--
		}
		k := key{m.Key, m.IntKey}
		switch c, ok := contests[k]; {
		case !ok || rank < c.rank:
			contests[k] = contest{winner: i, rank: rank}
		case rank == c.rank:
			c.rivals++
			contests[k] = c
		}
	}
	var members []Member
	for _, c := range contests {
		if c.rivals == 0 {
			members = append(members, found[c.winner])
		}
	}
	return members
}
