package emit

import (
	"fmt"
	"go/types"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
)

// Type returns an expression for t, importing what it needs. If the file's
// package has no way to name t, that is reported as an error.
func (f *File) Type(t schema.Type) string {
	s := speller{file: f}
	expr := s.spell(gotypes.Source(t))
	if s.hidden != nil {
		f.errs = append(f.errs, f.target.Package.Errorf(s.hidden.Pos(),
			"generated code needs the type %s, but package %s cannot refer to %s", t, f.target.Package.Types.Name(), s.hidden.Name()))
	}
	return expr
}

// CanName reports whether Type would succeed.
func (f *File) CanName(t schema.Type) bool {
	_, ok := f.trySpell(gotypes.Source(t))
	return ok
}

// CanSelect reports whether the file's package may name the field i of the struct t.
func (f *File) CanSelect(t schema.Type, i int) bool {
	field := gotypes.Source(t).Underlying().(*types.Struct).Field(i)
	return field.Exported() || field.Pkg() == f.target.Package.Types
}

func (f *File) trySpell(t types.Type) (expr string, ok bool) {
	s := speller{file: f, topLevel: true}
	expr = s.spell(t)
	return expr, s.hidden == nil
}

// Guard makes the file stop compiling if the definition of t changes. A back end
// calls it for each type whose structure its code depends on. Unnamed types are
// covered by the definitions that they appear in.
func (f *File) Guard(t schema.Type) {
	named, ok := gotypes.Source(t).(*types.Named)
	if !ok || f.guarded[t] || named.Obj().Pkg() == nil || f.isStandard(t.PkgPath()) {
		return
	}
	f.guarded[t] = true
	name, nameOK := f.trySpell(named)
	definition, definitionOK := f.trySpell(named.Underlying())
	if !nameOK || !definitionOK {
		return // the type is private to another package, so only --check and taut vet see a change
	}
	switch named.Underlying().(type) {
	case *types.Struct, *types.Array, *types.Slice, *types.Map:
		// A conversion ignores struct tags, and an assignment does not.
		f.guards = append(f.guards, fmt.Sprintf("_ %s = %s{}", definition, name))
	default:
		f.guards = append(f.guards, fmt.Sprintf("_ = (*%s)((*%s)(nil))", definition, name))
	}
}

// isStandard reports whether path looks like the standard library's.
func (f *File) isStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	own, _, _ := strings.Cut(f.target.Package.Types.Path(), "/")
	return !strings.Contains(first, ".") && first != own
}

// A speller writes one type expression.
type speller struct {
	file     *File
	topLevel bool         // the expression stands outside any function
	hidden   types.Object // a part that the file's package cannot refer to
}

func (s *speller) spell(t types.Type) string {
	expr, hidden := s.attempt(t)
	if hidden == nil {
		return expr
	}
	for _, alias := range gotypes.Aliases(s.file.target.Package.Of(t)) {
		if s.visible(alias.Obj()) && alias.TypeArgs().Len() == 0 {
			return s.name(alias.Obj(), nil)
		}
	}
	s.hidden = hidden
	return expr
}

func (s *speller) attempt(t types.Type) (expr string, hidden types.Object) {
	inner := speller{file: s.file, topLevel: s.topLevel}
	expr = inner.literally(t)
	return expr, inner.hidden
}

func (s *speller) literally(t types.Type) string {
	switch t := t.(type) {
	case *types.Alias:
		if !s.visible(t.Obj()) {
			return s.spell(t.Rhs())
		}
		return s.name(t.Obj(), t.TypeArgs())
	case *types.Named:
		return s.name(t.Obj(), t.TypeArgs())
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return s.file.Import("unsafe") + ".Pointer"
		}
		return t.Name()
	case *types.Pointer:
		return "*" + s.spell(t.Elem())
	case *types.Slice:
		return "[]" + s.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", s.spell(t.Key()), s.spell(t.Elem()))
	case *types.Chan:
		arrow := map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}
		if _, nested := t.Elem().(*types.Chan); nested {
			return arrow[t.Dir()] + "(" + s.spell(t.Elem()) + ")"
		}
		return arrow[t.Dir()] + s.spell(t.Elem())
	case *types.Signature:
		return "func" + s.signature(t)
	case *types.Struct:
		return s.structure(t)
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, s.member(method)+s.signature(method.Signature()))
		}
		if methods == nil {
			return "any"
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	}
	return t.String()
}

func (s *speller) structure(t *types.Struct) string {
	if t.NumFields() == 0 {
		return "struct{}"
	}
	var b strings.Builder
	b.WriteString("struct {\n")
	for i := range t.NumFields() {
		if field := t.Field(i); field.Embedded() {
			b.WriteString(s.embedded(field))
		} else {
			b.WriteString(s.member(field) + " " + s.spell(field.Type()))
		}
		if tag := t.Tag(i); tag != "" && strconv.CanBackquote(tag) {
			b.WriteString(" `" + tag + "`")
		} else if tag != "" {
			b.WriteString(" " + strconv.Quote(tag))
		}
		b.WriteByte('\n')
	}
	return b.String() + "}"
}

// embedded spells an embedded field. Its name is that of its type, so the type cannot be
// written through an alias.
func (s *speller) embedded(field *types.Var) string {
	name, expr := s.member(field), s.spell(field.Type())
	bare, _, _ := strings.Cut(expr, "[")
	if bare[strings.LastIndexAny(bare, "*.")+1:] != name {
		s.hidden = field
	}
	return expr
}

func (s *speller) signature(t *types.Signature) string {
	params, results := s.list(t.Params()), s.list(t.Results())
	if last := len(params) - 1; t.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	return "(" + strings.Join(params, ", ") + ") (" + strings.Join(results, ", ") + ")"
}

func (s *speller) list(vars *types.Tuple) []string {
	var exprs []string
	for v := range vars.Variables() {
		exprs = append(exprs, s.spell(v.Type()))
	}
	return exprs
}

// member returns the name of a field or method.
func (s *speller) member(obj types.Object) string {
	if !obj.Exported() && obj.Pkg() != s.file.target.Package.Types {
		s.hidden = obj
	}
	return obj.Name()
}

func (s *speller) name(obj *types.TypeName, args *types.TypeList) string {
	f, expr := s.file, obj.Name()
	switch {
	case !s.visible(obj):
		s.hidden = obj
	case obj.Pkg() == nil:
	case obj.Pkg() != f.target.Package.Types:
		expr = f.importAs(obj.Pkg().Path(), obj.Pkg().Name()) + "." + expr
	default:
		f.outer[expr] = true
	}
	if args.Len() > 0 {
		var exprs []string
		for arg := range args.Types() {
			exprs = append(exprs, s.spell(arg))
		}
		expr += "[" + strings.Join(exprs, ", ") + "]"
	}
	if obj.Pkg() != f.target.Package.Types || !f.locals[obj.Name()] || s.topLevel {
		return expr
	}
	if f.renamed[expr] == "" {
		f.renamed[expr] = f.Name(obj.Name(), "Type")
	}
	return f.renamed[expr]
}

// visible reports whether the file's package may refer to obj.
func (s *speller) visible(obj types.Object) bool {
	own := s.file.target.Package.Types
	if obj.Pkg() == nil || obj.Pkg() == own {
		return true
	}
	path := "/" + obj.Pkg().Path() + "/"
	if i := strings.LastIndex(path, "/internal/"); i == 0 || i > 0 && !strings.HasPrefix("/"+own.Path()+"/", path[:i+1]) {
		return false
	}
	return obj.Exported()
}
