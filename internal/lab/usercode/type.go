package usercode

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/taut/taut/internal/gen/gotypes"
)

// A Type is the user's type, as the copied module declares it.
type Type struct {
	Name    string // as the user wrote it, without the package
	Type    *types.Named
	Package string // its import path for a worker
	Expr    string // its exported name in there
}

// alias is added to the copy of the type's package, so that unexported types
// and instances of generic ones have a name outside it.
const alias = "TautLabSubject"

// AddType finds the type that spec names, such as ./shop.Order, from dir.
func (m *Module) AddType(ctx context.Context, dir, spec string) (Type, error) {
	pattern, name, err := splitSpec(spec)
	if err != nil {
		return Type{}, err
	}
	declared, err := gotypes.Load(ctx, dir, pattern)
	if err != nil {
		return Type{}, err
	}
	t, err := lookup(declared, name)
	if err != nil {
		return Type{}, err
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return Type{}, fmt.Errorf("%s is only another name for %s: name a defined type", name, types.Unalias(t))
	}
	pkg, err := m.load(ctx, dir, pattern)
	if err != nil {
		return Type{}, err
	}
	found := Type{Name: name, Type: named, Package: m.ImportPath(pkg.PkgPath), Expr: name}
	if copied := m.packages[pkg.PkgPath]; copied != nil {
		copied.extra = fmt.Sprintf("type %s = %s\n", alias, name)
		found.Expr = alias
	} else if !token.IsIdentifier(name) || !token.IsExported(name) {
		return Type{}, fmt.Errorf("%s cannot be named from outside %s: declare an alias for it in your module", name, pkg.PkgPath)
	}
	return found, nil
}

// splitSpec parts a package from a type. A bare type is in the current package.
func splitSpec(spec string) (pattern, name string, err error) {
	head, _, _ := strings.Cut(spec, "[")
	dot := strings.LastIndexByte(head, '.')
	if !token.IsIdentifier(head[dot+1:]) {
		return "", "", fmt.Errorf("%q names no type: write a package, a dot and a type, such as ./shop.Order", spec)
	}
	return cmp.Or(spec[:max(dot, 0)], "."), spec[dot+1:], nil
}

func lookup(pkg *gotypes.Package, expr string) (types.Type, error) {
	name, _, instance := strings.Cut(expr, "[")
	obj, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName)
	if !ok {
		return nil, fmt.Errorf("package %s has no type %s%s", pkg.Types.Path(), name, suggest(pkg.Types.Scope(), name))
	}
	if instance {
		found, err := types.Eval(pkg.Fset, pkg.Types, token.NoPos, expr)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", expr, err)
		}
		return found.Type, nil
	}
	if generic, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList }); ok && generic.TypeParams().Len() > 0 {
		return nil, fmt.Errorf("%s is generic: give its type arguments, as in '%[1]s[string]'", name)
	}
	t, err := pkg.Lookup(name)
	if err != nil {
		return nil, err
	}
	return gotypes.Source(t), nil
}

// suggest lists the types with names like the one that was not found, or else
// the nearest few of all.
func suggest(scope *types.Scope, name string) string {
	const most = 8
	name = strings.ToLower(name)
	gap := func(declared string) int { return editDistance(strings.ToLower(declared), name) }
	var near, all []string
	for _, declared := range scope.Names() {
		if _, ok := scope.Lookup(declared).(*types.TypeName); ok {
			all = append(all, declared)
		}
	}
	slices.SortStableFunc(all, func(a, b string) int { return gap(a) - gap(b) })
	for _, declared := range all {
		if gap(declared) <= 2 || strings.Contains(strings.ToLower(declared), name) {
			near = append(near, declared)
		}
	}
	switch {
	case len(near) > 0:
		return "; did you mean " + strings.Join(near[:min(len(near), most)], " or ") + "?"
	case len(all) > 0:
		return "; its types include " + strings.Join(all[:min(len(all), most)], ", ")
	}
	return ""
}

// editDistance counts the bytes to insert, delete or change to make a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
