package gentest

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// Differential generates code for types made with reflect, compiles it once and
// runs one subtest for each type T. The subtest is check[T], which the test file
// checkSource, of package scratch, declares:
//
//	func check[T any](t *testing.T, i int) // T is types[i]
func Differential(t *testing.T, types []reflect.Type, checkSource string, formats ...string) {
	t.Helper()
	p := printer{imports: map[string]string{}, named: map[reflect.Type]string{}}
	var names []string
	var subtests strings.Builder
	for i, typ := range types {
		names = append(names, fmt.Sprint("T", i))
		p.declare(names[i], typ)
		fmt.Fprintf(&subtests, "t.Run(%q, func(t *testing.T) { check[%[1]s](t, %d) })\n", names[i], i)
	}
	m := NewModule(t, map[string]string{
		"types.go":      fmt.Sprintf("package scratch\n\n%s\n%s", &p.importDecls, &p.typeDecls),
		"check_test.go": checkSource,
		"all_test.go":   fmt.Sprintf("package scratch\n\nimport \"testing\"\n\nfunc TestAll(t *testing.T) {\n%s}\n", &subtests),
	})
	m.Generate(names, formats...)
	// Without optimization the compiler takes a fraction of the time.
	if passed := strings.Count(m.MustGo("test", "-v", "-failfast", "-vet=off", "-gcflags=-N -l", "."), "--- PASS: TestAll/"); passed < len(types) {
		t.Fatalf("only %d of %d types were checked", passed, len(types))
	}
}

// A printer writes types as source. Of the nested structs, every other one gets
// a name and the rest stay literals. A type that has a name already is imported.
type printer struct {
	imports     map[string]string
	named       map[reflect.Type]string
	nested      int
	importDecls strings.Builder
	typeDecls   strings.Builder
}

func (p *printer) declare(name string, t reflect.Type) {
	definition := p.literal(t)
	fmt.Fprintf(&p.typeDecls, "type %s %s\n\n", name, definition)
}

func (p *printer) expr(t reflect.Type) string {
	switch {
	case t.PkgPath() != "":
		if p.imports[t.PkgPath()] == "" {
			p.imports[t.PkgPath()] = fmt.Sprint("pkg", len(p.imports))
			fmt.Fprintf(&p.importDecls, "import %s %q\n", p.imports[t.PkgPath()], t.PkgPath())
		}
		return p.imports[t.PkgPath()] + "." + t.Name()
	case t.Kind() != reflect.Struct || t.NumField() == 0:
		return p.literal(t)
	case p.named[t] != "":
		return p.named[t]
	}
	if p.nested++; p.nested%2 == 0 {
		return p.literal(t)
	}
	p.named[t] = fmt.Sprint("N", p.nested)
	p.declare(p.named[t], t)
	return p.named[t]
}

func (p *printer) literal(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), p.expr(t.Elem()))
	case reflect.Slice:
		return "[]" + p.expr(t.Elem())
	case reflect.Pointer:
		return "*" + p.expr(t.Elem())
	case reflect.Map:
		return fmt.Sprintf("map[%s]%s", p.expr(t.Key()), p.expr(t.Elem()))
	case reflect.Struct:
		return p.structure(t)
	case reflect.Interface:
		return t.String()
	}
	return t.Kind().String()
}

func (p *printer) structure(t reflect.Type) string {
	text := "struct {\n"
	for field := range t.Fields() {
		if field.Anonymous {
			text += p.embedded(field)
		} else {
			text += field.Name + " " + p.expr(field.Type)
		}
		if field.Tag != "" {
			text += fmt.Sprintf(" %q", field.Tag)
		}
		text += "\n"
	}
	return text + "}"
}

// embedded gives the type of field a name if it has none, as source needs one.
func (p *printer) embedded(field reflect.StructField) string {
	t, star := field.Type, ""
	if t.Kind() == reflect.Pointer {
		t, star = t.Elem(), "*"
	}
	if t.Name() != "" {
		return star + p.expr(t)
	}
	p.nested++
	name := fmt.Sprint("Embedded", p.nested)
	p.declare(name, t)
	return star + name
}
