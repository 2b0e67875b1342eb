package vmihailenco

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/like"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// A listing is a struct's fields as the library collects them: in declared order,
// with no regard for Go's rules of promotion.
type listing struct {
	written    []model.Member          // two may have the same key
	readers    map[string]model.Member // the last to claim each key, aliases included
	keys       []string                // of readers, in the order of their first claim
	positional bool
}

func (l *listing) claim(key string, m model.Member) {
	if !l.isTaken(key) {
		l.keys = append(l.keys, key)
	}
	m.Key = key
	l.readers[key] = m
}

func (l *listing) isTaken(key string) bool { return slices.Contains(l.keys, key) }

func (l *listing) add(m model.Member) {
	l.written = append(l.written, m)
	l.claim(m.Key, m)
}

// list collects the fields of t, which the structs in outer embed.
func list(d *model.Dialect, t schema.Type, outer []schema.Type) (*listing, *fault.Fault) {
	if slices.Contains(outer, t) {
		return nil, fault.Unsupported("%s embeds itself; give that field the option noinline", t)
	}
	l, omitsAll := &listing{readers: map[string]model.Member{}}, false
	for i, field := range t.Fields() {
		tag := parseTag(like.Tag(d, field))
		if field.Name == "_msgpack" && tag.name != "-" {
			l.positional, omitsAll = tag.has("as_array") || tag.has("asArray"), tag.has("omitempty")
		}
		if tag.name == "-" || !field.Exported && !field.Embedded {
			continue
		}
		m := model.Member{Field: field, Index: []int{i}, Key: cmp.Or(tag.name, field.Name), OmitEmpty: omitsAll || tag.has("omitempty")}
		if tag.has("intern") {
			if kind := field.Type.Kind(); kind != reflect.String && kind != reflect.Interface {
				return nil, fault.Unsupported("the option intern is for a string or an interface, not %s", field.Type).Field(field.Name)
			}
			m.Coder = &counted.Coder{Read: readInterned}
		}
		if inner := model.EmbeddedStruct(field); inner != nil && !tag.has("noinline") && (tag.has("inline") || hasNoHooks(inner)) {
			promoted, f := list(d, inner, append(outer, t))
			if f != nil {
				return nil, f.Field(field.Name)
			}
			if l.inline(m, promoted.written, tag.has("inline")) {
				continue
			}
		}
		l.add(m)
		if alias, ok := tag.options["alias"]; ok {
			l.claim(alias, m)
		}
	}
	return l, nil
}

func hasNoHooks(t schema.Type) bool {
	hooks := hookCoder(t)
	return hooks.Append == nil && hooks.Read == nil && foreignHook(t) == ""
}

// inline adds the members of an embedded struct. If one of their keys is taken, it
// adds none and reports false, unless it is forced to add the others.
func (l *listing) inline(embedded model.Member, promoted []model.Member, forced bool) bool {
	if !forced && slices.ContainsFunc(promoted, func(m model.Member) bool { return l.isTaken(m.Key) }) {
		return false
	}
	for _, m := range promoted {
		if !forced || !l.isTaken(m.Key) {
			m.Index = slices.Concat(embedded.Index, m.Index)
			m.BehindPointer = m.BehindPointer || embedded.Field.Type.Kind() == reflect.Pointer
			l.add(m)
		}
	}
	// The struct is also read as a member of its own. One such as sync.Mutex has
	// nothing to read, and only keeps later fields from being inlined.
	if len(promoted) == 0 {
		embedded.Index = nil
	}
	// The library would let it take the key of a field, which it then cannot read.
	if !l.isTaken(embedded.Key) {
		l.claim(embedded.Key, embedded)
	}
	return true
}

// omitsAny reports whether some member has omitempty. Only then does the library
// leave out those behind a nil embedded pointer, which it else writes as nil.
func omitsAny(members []model.Member) bool {
	return slices.ContainsFunc(members, func(m model.Member) bool { return m.OmitEmpty })
}

func fields(d *model.Dialect, t schema.Type) (model.Fields, *fault.Fault) {
	l, f := list(d, t, nil)
	if f != nil {
		return model.Fields{}, f
	}

	empty := newEmptiness(d)
	var members []model.Member
	for _, m := range l.written {
		switch {
		case l.positional:
			m.OmitEmpty = false
		case !slices.Equal(l.readers[m.Key].Index, m.Index):
			continue // the library writes the key twice, and never reads this one back
		case m.OmitEmpty && hasOwnEmptiness(m.Field.Type):
			m.OmitEmpty, m.Omit = false, func(v reflect.Value) bool { return empty.value(v, 0) }
		}
		m.NilIfAbsent = (l.positional || !omitsAny(l.written)) && like.CanAllocate(t, m)
		members = append(members, m)
	}
	for _, key := range l.keys {
		if m := l.readers[key]; m.Index != nil && !l.positional && !slices.ContainsFunc(members, func(m model.Member) bool { return m.Key == key }) {
			m.OmitEmpty, m.Omit = false, func(reflect.Value) bool { return true } // only read
			members = append(members, m)
		}
	}
	return model.Fields{Members: members, Positional: l.positional}, nil
}

// readInterned adds a string to the table to which later strings may refer.
func readInterned(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	if lead, _ := d.Peek(); lead.Kind == head.String || lead.Kind == head.Bytes && p.Type.Kind() == reflect.String {
		if f := d.Intern(); f != nil {
			return f
		}
	}
	return d.Value(p.Inner, ptr)
}

type zeroer interface{ IsZero() bool }

// hasOwnEmptiness reports whether omitempty means more for t than in encoding/json.
func hasOwnEmptiness(t schema.Type) bool {
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Interface || t.Receiver(reflect.TypeFor[zeroer]()) == schema.ValueReceiver
}

// An emptiness is the library's test for omitempty. It looks into interfaces, asks
// IsZero, and finds a struct empty if all its members would be left out.
type emptiness struct {
	like.Lister
	dialect *model.Dialect
}

func newEmptiness(d *model.Dialect) *emptiness {
	return &emptiness{dialect: d, Lister: like.Lister{List: func(t schema.Type) model.Fields {
		if l, f := list(d, t, nil); f == nil {
			return model.Fields{Members: l.written}
		}
		return model.Fields{}
	}}}
}

func (e *emptiness) value(v reflect.Value, depth int) bool {
	if v.Kind() == reflect.Interface {
		if v = v.Elem(); !v.IsValid() {
			return true
		}
	}
	if v.CanInterface() && v.Type().Implements(reflect.TypeFor[zeroer]()) {
		kind := v.Kind()
		isNil := (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && v.IsNil()
		return isNil || v.Interface().(zeroer).IsZero()
	}
	if v.Kind() != reflect.Struct {
		return like.IsEmpty(v)
	}
	members := e.Fields(v.Type()).Members
	if len(members) == 0 {
		// The library drops any such struct, even one that holds data for its hooks.
		t := schema.Of(v.Type())
		return v.IsZero() || hasNoHooks(t) && e.dialect.CheckHidden(t) == nil
	}
	return depth < like.MaxNesting && omitsAny(members) && !slices.ContainsFunc(members, func(m model.Member) bool {
		field, err := v.FieldByIndexErr(m.Index)
		return err == nil && (!m.OmitEmpty || !e.value(field, depth+1))
	})
}
