package gotypes

import (
	"fmt"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"github.com/taut/taut/internal/schema"
)

// Of returns the Type for t, which p declares or refers to.
func (p *Package) Of(t types.Type) schema.Type { return p.universe.of(t) }

// Lookup returns the type that p declares under name. It refuses a generic type
// and one whose definition does not compile.
func (p *Package) Lookup(name string) (schema.Type, error) {
	obj := p.Types.Scope().Lookup(name)
	if obj == nil {
		return nil, fmt.Errorf("package %s has no type %s%s", p.Types.Path(), name, p.suggest(name))
	}
	if _, ok := obj.(*types.TypeName); !ok {
		return nil, p.Errorf(obj.Pos(), "%s is not a type", name)
	}
	if t, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList }); ok && t.TypeParams().Len() > 0 {
		return nil, p.Errorf(obj.Pos(), "%s is generic: define a type on one instance, such as `type My%[1]s %[1]s[...]`", name)
	}
	if pos, found := findInvalid(obj.Type(), obj.Pos(), map[types.Type]bool{}); found {
		return nil, p.explainInvalid(name, pos)
	}
	return p.Of(obj.Type()), nil
}

func (p *Package) suggest(name string) string {
	for _, declared := range p.Types.Scope().Names() {
		if strings.EqualFold(declared, name) {
			return "; did you mean " + declared + "?"
		}
	}
	return ""
}

// IsConcrete reports whether t is known in full: it holds no type parameter, and
// no type that failed to compile.
func IsConcrete(t types.Type) bool {
	_, found := findInvalid(t, token.NoPos, map[types.Type]bool{})
	return !found
}

// findInvalid looks inside t, which is written at pos, for a type parameter or a
// type that did not compile.
func findInvalid(t types.Type, pos token.Pos, seen map[types.Type]bool) (token.Pos, bool) {
	if seen[t] {
		return pos, false
	}
	seen[t] = true
	switch t := t.(type) {
	case *types.Basic:
		return pos, t.Kind() == types.Invalid
	case *types.TypeParam:
		return pos, true
	case *types.Alias:
		return findInvalid(t.Rhs(), t.Obj().Pos(), seen)
	case *types.Named:
		if len(seen) > maxTypes {
			return pos, true
		}
		return findInvalid(t.Underlying(), t.Obj().Pos(), seen)
	case *types.Struct:
		for field := range t.Fields() {
			if pos, found := findInvalid(field.Type(), field.Pos(), seen); found {
				return pos, true
			}
		}
	case *types.Map:
		if pos, found := findInvalid(t.Key(), pos, seen); found {
			return pos, true
		}
		return findInvalid(t.Elem(), pos, seen)
	case interface{ Elem() types.Type }:
		return findInvalid(t.Elem(), pos, seen)
	}
	return pos, false
}

// maxTypes ends the walk of a generic type that instantiates itself without end.
const maxTypes = 50_000

// explainInvalid quotes the compiler's complaint about the line of pos, or else
// its first: a failed import is reported only where it is written.
func (p *Package) explainInvalid(name string, pos token.Pos) error {
	if len(p.problems) == 0 {
		return p.Errorf(pos, "%s depends on a type that does not compile or comes from cgo", name)
	}
	cause, at := p.problems[0], p.Fset.Position(pos)
	for _, problem := range p.problems {
		if where := p.Fset.Position(problem.Pos); where.Filename == at.Filename && where.Line == at.Line {
			cause = problem
			break
		}
	}
	return p.Errorf(cause.Pos, "%s does not compile: %s", name, cause.Msg)
}

// Errorf returns an error that starts with the file and line of pos.
func (p *Package) Errorf(pos token.Pos, format string, args ...any) error {
	return fmt.Errorf("%s: %w", p.Position(pos), fmt.Errorf(format, args...))
}

// Position returns pos as file:line, relative to the working directory if it is
// in there.
func (p *Package) Position(pos token.Pos) string {
	at := p.Fset.Position(pos)
	if wd, err := os.Getwd(); err == nil {
		if rel, err := filepath.Rel(wd, at.Filename); err == nil && filepath.IsLocal(rel) {
			at.Filename = rel
		}
	}
	return fmt.Sprintf("%s:%d", at.Filename, at.Line)
}

// Locate returns where the field that path leads to from t is declared. The path
// is that of a taut.Error; if it goes astray, the last field found stands for it.
func Locate(t schema.Type, path string) token.Pos {
	at, pos := Source(t), token.NoPos
	if named, ok := at.(*types.Named); ok {
		pos = named.Obj().Pos()
	}
	for step := range strings.SplitSeq(path, ".") {
		name, _, _ := strings.Cut(step, "[")
		if name == "" {
			continue
		}
		field := findField(at, name)
		if field == nil {
			break
		}
		at, pos = field.Type(), field.Pos()
	}
	return pos
}

// findField looks in the struct that t is or contains.
func findField(t types.Type, name string) *types.Var {
	for seen := map[types.Type]bool{}; !seen[t]; {
		seen[t] = true
		if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			t = container.Elem()
		}
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	for field := range fields.Fields() {
		if field.Name() == name {
			return field
		}
	}
	promoted, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	field, _ := promoted.(*types.Var)
	return field
}
