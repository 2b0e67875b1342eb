// Package mirror copies Go types into one source file, for a peer's generator
// to add methods to. Most generators read a single file, know no generics and
// write beside their input, which must not be the user's tree.
package mirror

import (
	"bytes"
	"fmt"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/taut/taut/internal/lab/harness"
)

// A File is the source of a package that holds copies of some types.
type File struct {
	Text    []byte
	Roots   []string // the name of each root's copy
	Structs []string // the names of all its struct types
}

// Source copies the roots and every type that they reach.
//
// A copy is exported and not generic. It keeps the tags and order of its
// fields, and leaves out those that no library sees. A type that has its own
// idea of how it is encoded, such as time.Time, is imported instead, from
// where importPath says that its package can be found.
//
// With a form, which is one of those of package harness, the copies get the tags
// that ask for it.
func Source(pkgName, form string, importPath func(string) string, roots ...*types.Named) (*File, error) {
	m := &mirror{form: form, taken: map[string]bool{}, imports: map[string]string{}}
	file := new(File)
	for _, root := range roots {
		if root.TypeParams().Len() > root.TypeArgs().Len() {
			return nil, fmt.Errorf("%s needs type arguments", root.Obj().Name())
		}
		file.Roots = append(file.Roots, m.copyOf(root))
	}
	var decls bytes.Buffer
	for i := 0; i < len(m.copied); i++ { // declaring one type may add others
		t := m.copied[i]
		fmt.Fprintf(&decls, "\ntype %s %s\n", m.copyOf(t), m.spell(t.Underlying()))
		switch t.Underlying().(type) {
		case *types.Struct:
			file.Structs = append(file.Structs, m.copyOf(t))
		case *types.Basic:
			m.forwardHooks(&decls, t)
		}
	}
	text := fmt.Appendf(nil, "package %s\n\n", pkgName)
	for _, path := range slices.Sorted(maps.Keys(m.imports)) {
		text = fmt.Appendf(text, "import %s %q\n", m.imports[path], importPath(path))
	}
	if form == harness.ToArray {
		// msgp takes this from a comment, and not from a tag.
		text = fmt.Appendf(text, "\n//msgp:tuple %s\n", strings.Join(file.Structs, " "))
	}
	var err error
	file.Text, err = format.Source(append(text, decls.Bytes()...))
	return file, err
}

type mirror struct {
	form    string
	names   typeutil.Map // of copied types
	copied  []*types.Named
	imports map[string]string // path to name
	taken   map[string]bool
}

func (m *mirror) unique(name string) string {
	free := name
	for n := 2; m.taken[free]; n++ {
		free = name + strconv.Itoa(n)
	}
	m.taken[free] = true
	return free
}

func (m *mirror) copyOf(t *types.Named) string {
	if name, ok := m.names.At(t).(string); ok {
		return name
	}
	var name string
	plain := types.TypeString(t, func(*types.Package) string { return "" })
	for _, word := range strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes := []rune(word)
		name += string(unicode.ToUpper(runes[0])) + string(runes[1:])
	}
	if !token.IsExported(name) {
		name = "T" + name
	}
	name = m.unique(name)
	m.names.Set(t, name)
	m.copied = append(m.copied, t)
	return name
}

func (m *mirror) qualify(pkg *types.Package) string {
	if m.imports[pkg.Path()] == "" {
		name := pkg.Name()
		if name == "main" {
			name = "program"
		}
		m.imports[pkg.Path()] = m.unique(name)
	}
	return m.imports[pkg.Path()]
}

func (m *mirror) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if staysImported(t) {
			return types.TypeString(t, m.qualify)
		}
		if types.IsInterface(t) {
			return m.spell(t.Underlying())
		}
		return m.copyOf(t)
	case *types.Pointer:
		return "*" + m.spell(t.Elem())
	case *types.Slice:
		return "[]" + m.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), m.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", m.spell(t.Key()), m.spell(t.Elem()))
	case *types.Interface:
		return "interface{}" // the older generators do not know "any"
	case *types.Struct:
		return m.spellStruct(t)
	default:
		return types.TypeString(t, m.qualify)
	}
}

func (m *mirror) spellStruct(t *types.Struct) string {
	text := "struct {\n"
	if m.form == harness.ToArray {
		text += "_ struct{} `cbor:\",toarray\" msgpack:\",as_array\"`\n"
	}
	for i := range t.NumFields() {
		field := t.Field(i)
		switch {
		case field.Embedded() && isStruct(field.Type()):
		case field.Exported() || field.Name() == "_":
			text += field.Name() + " "
		default:
			continue
		}
		text += m.spell(field.Type())
		if tag := m.retag(t.Tag(i), i); tag != "" && strconv.CanBackquote(tag) {
			text += " `" + tag + "`"
		} else if tag != "" {
			text += " " + strconv.Quote(tag)
		}
		text += "\n"
	}
	return text + "}"
}

// retag returns the tag of a struct's field number i, in the mirror's form.
func (m *mirror) retag(tag string, i int) string {
	switch m.form {
	case harness.ToArray:
		return "" // an array has no keys, and can leave nothing out
	case harness.KeyAsInt:
		if strings.Contains(tag, ",omitempty") {
			return fmt.Sprintf(`cbor:"%d,keyasint,omitempty"`, i+1)
		}
		return fmt.Sprintf(`cbor:"%d,keyasint"`, i+1)
	}
	return tag
}

func isStruct(t types.Type) bool {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	_, ok := t.Underlying().(*types.Struct)
	return ok
}
