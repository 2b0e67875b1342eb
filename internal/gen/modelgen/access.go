// Package modelgen is what the back ends of the self-describing formats share:
// the types that roots lead to, and Go expressions for a struct's members.
package modelgen

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// An Expr is an addressable Go expression. One that starts with * is shortened
// wherever Go allows it.
type Expr string

// Addr returns the address of x.
func (x Expr) Addr() string {
	if pointer, ok := strings.CutPrefix(string(x), "*"); ok {
		return pointer
	}
	return "&" + string(x)
}

// Operand returns x in a form that can take a selector or an index.
func (x Expr) Operand() string {
	if strings.HasPrefix(string(x), "*") {
		return "(" + string(x) + ")"
	}
	return string(x)
}

// Convert returns x, which has the type t, as the predeclared type to.
func (x Expr) Convert(t schema.Type, to string) string {
	if t.PkgPath() == "" && t.Name() == to {
		return string(x)
	}
	return to + "(" + string(x) + ")"
}

// An Access is the way to one member of the struct that v points at.
type Access struct {
	*model.Member
	Value    Expr
	Pointers []EmbeddedPointer // on the way, outermost first
}

// An EmbeddedPointer is a step to a promoted field that may be nil.
type EmbeddedPointer struct {
	Value    Expr
	Elem     schema.Type
	Exported bool
}

// Reach returns the way to m in the struct t, and guards the types on it.
func Reach(f *emit.File, t schema.Type, m *model.Member) Access {
	a := Access{Member: m, Value: "v"}
	from, route := t, []int(nil) // since the last name that was spelled out
	for depth, outer := 0, t; depth < len(m.Index); depth++ {
		f.Guard(outer)
		i := m.Index[depth]
		field, isLast := outer.Fields()[i], depth == len(m.Index)-1
		isPointer := field.Type.Kind() == reflect.Pointer && !isLast
		route, outer = append(route, i), field.Type

		_, found, _ := types.LookupFieldOrMethod(gotypes.Source(from), true, f.Package(), field.Name)
		if !slices.Equal(found, route) {
			if isLast || isPointer {
				f.Errorf(t, m.Field.Name, "generated code cannot reach this field through %s, which is private to another package", field.Name)
			}
			continue // Go promotes the next name
		}
		a.Value += Expr("." + field.Name)
		if isPointer {
			outer = field.Type.Elem()
			a.Pointers = append(a.Pointers, EmbeddedPointer{Value: a.Value, Elem: outer, Exported: field.Exported})
		}
		from, route = outer, nil
	}
	return a
}

// Reachable returns the condition that no embedded pointer is nil, or "".
func (a Access) Reachable() string {
	var conditions []string
	for _, p := range a.Pointers {
		conditions = append(conditions, string(p.Value)+" != nil")
	}
	return strings.Join(conditions, " && ")
}

// Present returns the condition under which a is written, or "" for always.
func (a Access) Present(f *emit.File) string {
	conditions := []string{a.Reachable()}
	if a.OmitEmpty {
		conditions = append(conditions, notEmpty(a.Value, a.Field.Type))
	}
	if a.OmitZero {
		conditions = append(conditions, a.notZero(f))
	}
	conditions = slices.DeleteFunc(conditions, func(c string) bool { return c == "" })
	return strings.Join(slices.Compact(conditions), " && ")
}

func notEmpty(x Expr, t schema.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return x.Convert(t, "bool")
	case reflect.String:
		return string(x) + ` != ""`
	case reflect.Array, reflect.Map, reflect.Slice:
		return fmt.Sprintf("len(%s) != 0", x)
	case reflect.Pointer, reflect.Interface:
		return string(x) + " != nil"
	case reflect.Struct, reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return ""
	}
	return string(x) + " != 0"
}

func (a Access) notZero(f *emit.File) string {
	x, t := a.Value, a.Field.Type
	switch kind := t.Kind(); {
	case a.ZeroHook && kind == reflect.Pointer:
		return fmt.Sprintf("%s != nil && !%[1]s.IsZero()", x)
	case a.ZeroHook && kind != reflect.Interface:
		return fmt.Sprintf("!%s.IsZero()", x)
	case a.ZeroHook:
	case kind == reflect.Map || kind == reflect.Slice || kind == reflect.Chan || kind == reflect.Func || kind == reflect.UnsafePointer:
		return string(x) + " != nil"
	case kind == reflect.Complex64 || kind == reflect.Complex128:
		return string(x) + " != 0"
	case kind != reflect.Struct && kind != reflect.Array:
		return notEmpty(x, t)
	case types.Comparable(gotypes.Source(t)) && f.CanName(t):
		return fmt.Sprintf("%s != (%s{})", x, f.Type(t))
	}
	return fmt.Sprintf("!%s.IsZero(%s)", f.Import(emit.Module+"/wire"), x.Addr())
}
