// Package apidiff finds the changes to a module that break its users' programs.
// It is a module of its own, to keep golang.org/x/exp out of taut's go.mod.
package apidiff

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
)

// Breaks lists the incompatible changes from one version's public packages to
// another's.
func Breaks(before, after *apidiff.Module) (breaks []string) {
	for _, change := range apidiff.ModuleChanges(before, after).Changes {
		// apidiff knows an internal type by its name alone. It reports one that moved,
		// which no user can see, and not one that changed. Both are left to promises.
		if !change.Compatible && !internalName.MatchString(change.Message) {
			breaks = append(breaks, change.Message)
		}
	}
	kept := promises(after)
	for _, promise := range promises(before) {
		if !slices.Contains(kept, promise) {
			breaks = append(breaks, "no longer true: "+promise)
		}
	}
	return breaks
}

var internalName = regexp.MustCompile(`[\w./-]+/internal/[\w/]+\.\w+`)

// promises lists what a program can rely on and apidiff does not check: all that
// involves an internal type, and which generic types are comparable.
func promises(m *apidiff.Module) (list []string) {
	var objects []types.Object
	aliases := map[string]string{} // the public names of internal types
	for _, pkg := range m.Packages {
		for _, name := range pkg.Scope().Names() {
			if obj := pkg.Scope().Lookup(name); obj.Exported() {
				objects = append(objects, obj)
				if alias, ok := obj.Type().(*types.Alias); ok && obj == alias.Obj() {
					target, _, _ := strings.Cut(types.Unalias(alias).String(), "[")
					aliases[target] = pkg.Path() + "." + name
				}
			}
		}
	}
	for _, obj := range objects {
		for _, promise := range promisesOf(obj) {
			list = append(list, obj.Pkg().Name()+"."+obj.Name()+" "+internalName.ReplaceAllStringFunc(promise, func(name string) string {
				if alias, ok := aliases[name]; ok {
					return alias
				}
				return name
			}))
		}
	}
	return list
}

func promisesOf(obj types.Object) (list []string) {
	if _, isType := obj.(*types.TypeName); !isType {
		return []string{"is a " + spell(obj.Type())}
	}
	t := instance(obj.Type())
	if types.Comparable(t) {
		list = append(list, "is comparable")
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Exported() {
				list = append(list, fmt.Sprintf("has the field %s %s", field.Name(), spell(field.Type())))
			}
		}
	} else {
		list = append(list, "is a "+spell(t.Underlying()))
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				list = append(list, fmt.Sprintf("has the method (%s).%s %s", receiver, method.Obj().Name(), spell(method.Type())))
			}
		}
	}
	return list
}

// instance returns t with int for each type parameter that it has.
func instance(t types.Type) types.Type {
	generic, ok := t.(interface{ TypeParams() *types.TypeParamList })
	if !ok || generic.TypeParams().Len() == 0 {
		return t
	}
	ints := slices.Repeat([]types.Type{types.Typ[types.Int]}, generic.TypeParams().Len())
	t, _ = types.Instantiate(nil, t, ints, false) // it fails only when it validates
	return t
}

// spell writes t without the names of parameters, which are free to change.
func spell(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return t.String()
	}
	list := func(tuple *types.Tuple) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, spell(v.Type()))
		}
		return strings.Join(parts, ", ")
	}
	params := list(signature.Params())
	if signature.Variadic() {
		params += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", params, list(signature.Results()))
}
