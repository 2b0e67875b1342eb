package emit

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
)

// A Target describes the package that a generated file goes into.
type Target struct {
	Package    *gotypes.Package
	Header     string          // the comments above the package clause
	Declared   map[string]bool // the top-level names of the package's other files
	NameSuffix string          // sets this file's names apart from other generated files'
}

// Render returns the formatted file whose declarations write prints.
func Render(target Target, write func(*File)) ([]byte, error) {
	locals := map[string]bool{}
	for {
		f := &File{
			target: target, body: new(bytes.Buffer), locals: locals,
			taken: map[string]bool{}, outer: map[string]bool{},
			imports: map[string]string{}, renamed: map[string]string{}, guarded: map[schema.Type]bool{},
		}
		write(f)
		if len(f.errs) > 0 {
			return nil, joinDistinct(f.errs)
		}
		f.printAssertions()
		names, err := scan(f.body.String())
		if err != nil {
			return nil, err
		}

		again := false
		for name := range names.local {
			if f.outer[name] && !locals[name] {
				locals[name], again = true, true
			}
		}
		if again {
			continue
		}
		if err := f.checkPredeclared(names); err != nil {
			return nil, err
		}
		return format.Source(f.assemble(names))
	}
}

func joinDistinct(errs []error) error {
	seen := map[string]bool{}
	return errors.Join(slices.DeleteFunc(errs, func(err error) bool {
		repeated := seen[err.Error()]
		seen[err.Error()] = true
		return repeated
	})...)
}

func (f *File) printAssertions() {
	for _, expr := range slices.Sorted(maps.Keys(f.renamed)) {
		f.Printf("\ntype %s = %s", f.renamed[expr], expr)
	}
	f.Printf("\n// A compile error below means that a type or taut's version has changed since")
	f.Printf("// this file was generated. Run taut gen again.")
	slices.Sort(f.versions)
	for _, version := range slices.Compact(f.versions) {
		f.Printf("const _ = %s", version)
	}
	for _, guard := range f.guards {
		f.Printf("\nvar %s", guard)
	}
}

// checkPredeclared refuses a package that gives a name such as len or byte a
// meaning of its own, if the generated code needs the usual one.
func (f *File) checkPredeclared(names identifiers) error {
	pkg := f.target.Package
	for _, name := range types.Universe.Names() {
		if obj := pkg.Types.Scope().Lookup(name); obj != nil && names.used[name] && !names.local[name] {
			return pkg.Errorf(obj.Pos(), "this declaration hides Go's own %s, which generated code needs: rename it", name)
		}
	}
	return nil
}

func (f *File) assemble(names identifiers) []byte {
	var standard, others strings.Builder
	for _, importPath := range slices.Sorted(maps.Keys(f.imports)) {
		name, group := f.imports[importPath], &others
		if !names.used[name] {
			continue
		}
		if f.isStandard(importPath) {
			group = &standard
		}
		if name == path.Base(importPath) {
			name = ""
		}
		fmt.Fprintf(group, "%s %q\n", name, importPath)
	}
	return fmt.Appendf(nil, "%s\n\npackage %s\n\nimport (\n%s\n%s)\n\n%s",
		f.target.Header, f.target.Package.Types.Name(), &standard, &others, f.body)
}

// identifiers are the names in a piece of code, other than fields and methods.
type identifiers struct{ used, local map[string]bool }

func scan(body string) (identifiers, error) {
	names := identifiers{used: map[string]bool{}, local: map[string]bool{}}
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+body, parser.SkipObjectResolution)
	if err != nil {
		return names, fmt.Errorf("the generated code does not parse, which is a bug in taut: %w", err)
	}
	ast.Walk(names, file)
	return names, nil
}

func (ids identifiers) Visit(node ast.Node) ast.Visitor {
	switch n := node.(type) {
	case *ast.Ident:
		ids.used[n.Name] = true
	case *ast.SelectorExpr:
		ast.Walk(ids, n.X)
		return nil
	case *ast.StructType:
		for _, field := range n.Fields.List {
			ast.Walk(ids, field.Type)
		}
		return nil
	case *ast.Field:
		ids.declare(n.Names...)
	case *ast.DeclStmt:
		for _, spec := range n.Decl.(*ast.GenDecl).Specs {
			if values, ok := spec.(*ast.ValueSpec); ok {
				ids.declare(values.Names...)
			}
		}
	case *ast.AssignStmt:
		ids.define(n.Tok, n.Lhs...)
	case *ast.RangeStmt:
		ids.define(n.Tok, n.Key, n.Value)
	}
	return ids
}

func (ids identifiers) declare(names ...*ast.Ident) {
	for _, name := range names {
		ids.local[name.Name] = true
	}
}

func (ids identifiers) define(operator token.Token, targets ...ast.Expr) {
	for _, target := range targets {
		if name, ok := target.(*ast.Ident); ok && operator == token.DEFINE {
			ids.declare(name)
		}
	}
}
