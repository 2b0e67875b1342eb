package model

import (
	"reflect"
	"slices"
	"sort"
	"strconv"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// Fields is a struct as the wire sees it.
type Fields struct {
	Members    []Member // in declared order, with embedded structs flattened
	Positional bool     // an array of values in place of a map

	FoldsCase    bool // a key that matches no member exactly may differ in letter case
	FirstKeyWins bool // and not the last, where a key is repeated

	FoldOrder []int // for JSONv2: see foldOrder
}

// IntegerKey returns the integer that selects the member i, if one does. Besides a
// key that is an integer, that goes for a name such as "404" which no such key
// takes, since PHP makes an integer of every key that looks like one.
func (f *Fields) IntegerKey(i int) (int64, bool) {
	m := &f.Members[i]
	n, err := strconv.ParseInt(m.Key, 10, 64)
	if err != nil || m.IntKey {
		return n, m.IntKey
	}
	isTaken := slices.ContainsFunc(f.Members, func(other Member) bool { return other.IntKey && other.Key == m.Key })
	return n, !isTaken && strconv.FormatInt(n, 10) == m.Key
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
	ZeroHook  bool // OmitZero calls the type's IsZero method
	Required  bool
	Quoted    bool // JSON's ",string", on a type that takes it

	// These two are for JSONv2.
	ExactCase   bool // "case:strict"
	Stringifies bool // ",string", on any type

	// Omit, if set, decides in place of OmitEmpty and OmitZero.
	Omit func(field reflect.Value) bool

	// NilIfAbsent says that the member is written as nil where an embedded pointer
	// on the way is nil, and that reading it always allocates that pointer.
	NilIfAbsent bool

	// Coder, if set, codes this member: see Coding. Its Inner is the field's type.
	Coder any

	Named      bool // a tag gives the Key, so the member wins over an untagged one with that key
	ownTag     bool // that tag is one of the Dialect's OwnTags
	AsksQuotes bool // it has JSON's ",string", whether or not that applies to its type

	embeds bool // JSON's ",embed"
}

// An embedding is a struct whose fields are promoted.
type embedding struct {
	typ   schema.Type
	index []int
	twice bool // reached by two routes at one depth, so its fields are ambiguous

	behindPointer bool
}

// Fields returns the members of the struct t.
func (d *Dialect) Fields(t schema.Type) (Fields, *fault.Fault) {
	if d.FieldRules != nil {
		return d.FieldRules(d, t)
	}
	return d.fields(t)
}

// fields lists the members of t by encoding/json's rules. It goes through the embedded
// structs level by level, as Go does to resolve a selector.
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
				inner := EmbeddedStruct(field)
				tag := d.tagOf(field)
				if !field.Exported && inner == nil || tag.skip {
					continue
				}
				m, f := d.member(field, tag, whole)
				if f != nil {
					return Fields{}, f.Field(field.Name)
				}
				m.Index, m.BehindPointer = append(slices.Clone(outer.index), i), outer.behindPointer
				if m.embeds && structBehind(field.Type) != nil {
					inner = structBehind(field.Type)
				}
				switch {
				case inner != nil && !m.Named:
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

	if len(found) == 0 && !d.JSON {
		if f := d.CheckHidden(t); f != nil {
			return Fields{}, f
		}
	}
	if f := repeatedKey(found); f != nil {
		return Fields{}, f
	}
	fields := Fields{Members: Dominant(found), Positional: whole.positional}
	if d.JSONv2 {
		fields.FoldOrder = foldOrder(fields.Members)
	}
	return fields, nil
}

// EmbeddedStruct returns the struct that field embeds, as it is or by a pointer,
// or nil.
func EmbeddedStruct(field schema.Field) schema.Type {
	if !field.Embedded {
		return nil
	}
	return structBehind(field.Type)
}

func structBehind(t schema.Type) schema.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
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

// CheckHidden is given a struct that has no members. It refuses the struct if its
// fields, with those of the structs that it embeds, are all unexported, since their data
// would be lost.
func (d *Dialect) CheckHidden(t schema.Type) *fault.Fault {
	hidden := false
	for i, structs := 0, []schema.Type{t}; i < len(structs); i++ {
		for _, field := range structs[i].Fields() {
			switch inner := EmbeddedStruct(field); {
			case isMarker(field) || slices.Contains(structs, inner):
			case inner != nil && !d.tagOf(field).skip:
				structs = append(structs, inner)
			case field.Exported:
				return nil
			default:
				hidden = true
			}
		}
	}
	if !hidden {
		return nil
	}
	return fault.Unsupported("%s has no exported field, so its data would be lost; export one, or give it MarshalBinary and UnmarshalBinary", t)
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

// Dominant keeps one member for each key: the shallowest, and among those the
// one that a tag names. Where that leaves two, it keeps neither. The result is
// in declared order.
func Dominant(found []Member) []Member {
	type key struct {
		text  string
		isInt bool
	}
	type contest struct{ winner, rank, rivals int }
	contests := map[key]contest{}
	for i, m := range found {
		rank := 2 * len(m.Index)
		if m.Named {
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
	// slices.SortFunc would add 20 KB of code for this type to every program.
	sort.SliceStable(members, func(i, j int) bool { return slices.Compare(members[i].Index, members[j].Index) < 0 })
	return members
}
