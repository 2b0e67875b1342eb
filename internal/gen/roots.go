package gen

import (
	"errors"
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
)

// findRoots returns the types that are to get methods, each once.
func findRoots(pkg *gotypes.Package, names []string, chosen []emit.Backend) ([]schema.Type, error) {
	var roots []schema.Type
	var errs []error
	for _, name := range names {
		t, err := pkg.Lookup(name)
		if err == nil && !slices.Contains(roots, t) {
			roots = append(roots, t)
			err = checkRoot(pkg, name, t, chosen)
		}
		errs = append(errs, err)
	}
	return roots, errors.Join(errs...)
}

func checkRoot(pkg *gotypes.Package, name string, t schema.Type, chosen []emit.Backend) error {
	pos := pkg.Types.Scope().Lookup(name).Pos()
	named, ok := gotypes.Source(t).(*types.Named)
	if !ok || named.Obj().Pkg() != pkg.Types || named.TypeArgs().Len() > 0 {
		return pkg.Errorf(pos, "%s is an alias of %s, which cannot be given methods here: drop the = to define a type", name, t)
	}
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return pkg.Errorf(pos, "%s cannot be given methods, as no pointer or interface type can", name)
	}
	var errs []error
	for _, backend := range chosen {
		for _, method := range methodNames(backend) {
			if member := ownMember(named, method); member != nil {
				errs = append(errs, pkg.Errorf(member.Pos(), "%s already has %s, which --format %s would add", name, method, backend.Format))
			}
		}
	}
	return errors.Join(errs...)
}

func methodNames(b emit.Backend) [2]string {
	return [2]string{"Append" + b.Suffix, "Decode" + b.Suffix}
}

// ownMember returns the field or method name of t, unless it is promoted.
func ownMember(t types.Type, name string) types.Object {
	member, index, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if len(index) != 1 {
		return nil
	}
	return member
}

// embeddingWarnings names the structs that would inherit generated methods and
// have none of their own to hide them.
func embeddingWarnings(pkg *gotypes.Package, roots []schema.Type, chosen []emit.Backend) []string {
	var warnings []string
	scope := pkg.Types.Scope()
	for _, name := range scope.Names() {
		obj, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || obj.IsAlias() || slices.Contains(roots, pkg.Of(obj.Type())) {
			continue
		}
		base := embeddedRoot(pkg.Of(obj.Type()), roots, map[schema.Type]bool{})
		inherits := slices.IndexFunc(chosen, func(b emit.Backend) bool {
			methods := methodNames(b)
			return ownMember(obj.Type(), methods[0]) == nil || ownMember(obj.Type(), methods[1]) == nil
		})
		if base != nil && inherits >= 0 {
			methods := methodNames(chosen[inherits])
			warnings = append(warnings, fmt.Sprintf("%s: %s embeds %s and inherits its %s and %s, which would drop the other fields: add %[2]s to --type",
				pkg.Position(obj.Pos()), name, base.Name(), methods[0], methods[1]))
		}
	}
	return warnings
}

// embeddedRoot returns one of the roots that t embeds at any depth, or nil.
func embeddedRoot(t schema.Type, roots []schema.Type, seen map[schema.Type]bool) schema.Type {
	if t.Kind() != reflect.Struct || seen[t] {
		return nil
	}
	seen[t] = true
	for _, field := range t.Fields() {
		if !field.Embedded {
			continue
		}
		inner := field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if slices.Contains(roots, inner) {
			return inner
		}
		if base := embeddedRoot(inner, roots, seen); base != nil {
			return base
		}
	}
	return nil
}
