package layout

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// A scope resolves the names in the tags of one struct.
type scope struct {
	node       *Node
	declared   []schema.Field
	current    int           // the index in declared of the field whose tag is being read
	inElement  bool          // that tag is now about each element, so it derives nothing
	unions     []schema.Type // that the tag is within
	unfinished map[*Node]bool
	parent     *scope
	survey     *survey // or nil
}

// Find returns the way to a field of the struct n that is declared before the
// index before, or to a param, or nil. A name with dots leads into nested structs.
func (n *Node) Find(name string, before int) (ref Ref) {
	for part := range strings.SplitSeq(name, ".") {
		steps := n.findField(part, before)
		if steps == nil {
			return nil
		}
		ref = append(ref, steps...)
		n, before = ref.Node(), maxFactor
	}
	return ref
}

// findField finds a field of n, or one that an embedded struct promotes: as in
// Go, the least deep.
func (n *Node) findField(name string, before int) (found Ref) {
	if n.Kind != Struct || name == "_" {
		return nil
	}
	fields := slices.DeleteFunc(slices.Clone(n.Fields), func(f *Field) bool { return f.Index >= before })
	fields = append(fields, n.Params...)
	for _, f := range fields {
		if f.Name == name {
			return Ref{f}
		}
	}
	declared := n.Type.Fields()
	for _, f := range fields {
		if declared[f.Index].Embedded && !f.Pointer {
			if steps := f.Node.Content().findField(name, maxFactor); steps != nil && (found == nil || len(steps)+1 < len(found)) {
				found = append(Ref{f}, steps...)
			}
		}
	}
	return found
}

// Has reports whether the struct n is the one that ^name means, for a tag within
// its field at the index before.
func (n *Node) Has(name string, before int) bool {
	first, _, _ := strings.Cut(name, ".")
	return n.findField(first, before) != nil
}

// nearest returns s or the nearest scope around it that has name, or nil.
func (s *scope) nearest(name string) *scope {
	for s != nil && !s.node.Has(name, s.current) {
		s = s.parent
	}
	return s
}

func (s *scope) outerRef(item, name string) (Ref, *fault.Fault) {
	if holder := s.parent.nearest(name); holder != nil {
		return holder.ref(item, name)
	}
	return nil, fault.Unsupported("%s names ^%s, and no enclosing struct has an earlier field of that name: add one, which may be a param, or code this struct within one that has it", item, name)
}

// ref resolves a name that the tag item uses.
func (s *scope) ref(item, name string) (Ref, *fault.Fault) {
	ref := s.node.Find(name, s.current)
	if ref == nil {
		return nil, s.unknown(item, name)
	}
	n := ref.Node()
	switch {
	case !n.IsInteger() && !n.IsText() && n.Type.Kind() != reflect.Bool || n.Kind == Hook && !n.IsInteger():
		return nil, fault.Unsupported("%s names %s, which is not an integer, a bool, a string or bytes: name one that is", item, name)
	case n.Clamp:
		return nil, fault.Unsupported("%s names %s, which clamp may change: remove clamp from it", item, name)
	case ref[len(ref)-1].Sum != nil:
		return nil, fault.Unsupported("%s names the checksum %s, which is worked out last: name another field", item, name)
	}
	for _, step := range ref {
		switch {
		case step.Pointer:
			return nil, fault.Unsupported("%s reads through the pointer %s: make that a plain field, which is zero when absent", item, step.Name)
		case step.If != nil && (n.HasConst || n.Equals != nil || n.Magic != ""):
			return nil, fault.Unsupported("%s names a constant that may be absent: test the condition of %s", item, step.Name)
		}
	}

	early := false
	for _, step := range slices.Backward(ref) {
		nested := step.Node.Content()
		if nested.recursive && (nested.Derives || s.unfinished[nested]) {
			return nil, fault.Unsupported("%s reads into %s, which is recursive: move %s out of it", item, step.Name, name)
		}
		early = early || nested.Derives
		step.DerivesEarly = step.DerivesEarly || early
	}
	s.node.Derives = s.node.Derives || early
	return ref, nil
}

func (s *scope) unknown(item, name string) *fault.Fault {
	first, _, nested := strings.Cut(name, ".")
	switch i := slices.IndexFunc(s.declared, func(f schema.Field) bool { return f.Name == first }); {
	case i >= s.current:
		return fault.Unsupported("%s names %s, which is not decoded yet: move it before this field", item, name)
	case i >= 0 && !nested:
		return fault.Unsupported("%s names %s, which is not on the wire: export it and give it a width, or make it a param", item, name)
	case i < 0 && s.parent.nearest(name) != nil:
		return fault.Unsupported("%s names %s, which is in an enclosing struct: write ^%[2]s", item, name)
	}
	return fault.Unsupported("%s names the unknown field %s: name an earlier field of this struct or of one nested in it", item, name)
}

// bind finds what each ^name means within the current field. Structs for which
// the text is equal can share a Node.
func (b *builder) bind(names []string) (outer []Outer, meaning string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		holder := b.scope.nearest(name)
		if holder == nil {
			continue
		}
		ref, f := holder.ref("", name)
		if f != nil {
			continue // the tag that has the name reports it
		}
		t := holder.node.Type
		if _, ok := b.typeIDs[t]; !ok {
			b.typeIDs[t] = len(b.typeIDs)
		}
		outer = append(outer, Outer{name, ref.Node()})
		meaning += fmt.Sprint(name, "=", b.typeIDs[t], ":", ref, " ")
	}
	return outer, meaning
}

// outerNamesIn returns each Name that text has as ^Name.
func outerNamesIn(text string) (names []string) {
	for _, after := range split(text, '^')[1:] {
		names = append(names, wordAt(after))
	}
	return names
}

// outerNamesOf returns the ^Names within the struct t that may lead out of it.
// It has to go by the text of the tags, since a Node depends on the answer.
func (b *builder) outerNamesOf(t schema.Type) []string {
	names, known := b.outerNames[t]
	if !known {
		b.walkTags(t, map[schema.Type]bool{}, func(tag string) { names = append(names, outerNamesIn(tag)...) })
		slices.Sort(names)
		names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !b.leadsOut(t, name, map[schema.Type]bool{}) })
		b.outerNames[t] = names
	}
	return names
}

// fieldsWithin returns the fields of the struct that t is, or holds or points to.
func (b *builder) fieldsWithin(t schema.Type, seen map[schema.Type]bool) []schema.Field {
	for ; !seen[t] && !b.hasHook(t); t = t.Elem() {
		switch seen[t] = true; t.Kind() {
		case reflect.Struct:
			return slices.DeleteFunc(slices.Clone(t.Fields()), func(d schema.Field) bool {
				return d.Name != "_" && !visible(d) || d.Tag.Get("bits") == "-" || isParam(d)
			})
		case reflect.Pointer, reflect.Array, reflect.Slice:
		default:
			return nil
		}
	}
	return nil
}

func (b *builder) walkTags(t schema.Type, seen map[schema.Type]bool, visit func(tag string)) {
	for _, d := range b.fieldsWithin(t, seen) {
		visit(d.Tag.Get("bits"))
		b.walkTags(d.Type, seen, visit)
	}
}

func (b *builder) leadsOut(t schema.Type, name string, seen map[schema.Type]bool) bool {
	first, _, _ := strings.Cut(name, ".")
	answered := false // by an earlier field, for the structs within this one
	return slices.ContainsFunc(b.fieldsWithin(t, seen), func(d schema.Field) bool {
		tg, _ := parseTag(d.Tag.Get("bits"))
		if slices.Contains(outerNamesIn(d.Tag.Get("bits")), name) || (!answered || tg.has("switch")) && b.leadsOut(d.Type, name, seen) {
			return true
		}
		answered = answered || d.Name == first && !tg.hasAny("case", "default")
		return false
	})
}
