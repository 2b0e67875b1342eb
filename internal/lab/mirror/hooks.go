package mirror

import (
	"fmt"
	"go/types"
	"io"
	"slices"
)

// The standard hooks are Marshal and Unmarshal followed by one of these.
var hookForms = []string{"Text", "JSON", "Binary"}

// staysImported reports whether a copy of t would be encoded differently from t.
func staysImported(t *types.Named) bool {
	if !importable(t) {
		return false
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		// Generators know these two by name. Other hooks are forwarded.
		return slices.Contains([]string{"time.Duration", "encoding/json.Number"}, t.String())
	case *types.Struct:
		fields := slices.Collect(under.Fields())
		if len(fields) > 0 && !slices.ContainsFunc(fields, func(f *types.Var) bool { return f.Exported() || f.Embedded() }) {
			return true
		}
	case *types.Interface:
		return false
	}
	return slices.ContainsFunc(hookForms, func(form string) bool { return hasHooks(t, form) })
}

// importable reports whether another package can spell t.
func importable(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			if !importable(arg) {
				return false
			}
		}
		return t.Obj().Exported()
	case interface{ Elem() types.Type }:
		return importable(t.Elem())
	}
	return true
}

func hasHooks(t *types.Named, form string) bool {
	methods := types.NewMethodSet(types.NewPointer(t))
	return methods.Lookup(nil, "Marshal"+form) != nil && methods.Lookup(nil, "Unmarshal"+form) != nil
}

// forwardHooks gives the copy of a number or string, such as an enumeration,
// the hooks of the original. Importing it would do for generators that call
// hooks, but not for those that need to see its declaration.
func (m *mirror) forwardHooks(w io.Writer, t *types.Named) {
	for _, form := range hookForms {
		if importable(t) && hasHooks(t, form) {
			fmt.Fprintf(w, `
func (v %[1]s) Marshal%[3]s() ([]byte, error) { return (*%[2]s)(&v).Marshal%[3]s() }
func (v *%[1]s) Unmarshal%[3]s(b []byte) error { return (*%[2]s)(v).Unmarshal%[3]s(b) }
`, m.copyOf(t), types.TypeString(t, m.qualify), form)
		}
	}
}
