// Package gotypes reads Go types from source and presents them as
// [schema.Type], so that tags mean the same to a tool as to a running program.
package gotypes

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/taut/taut/internal/schema"
)

// A Universe gives identical Go types one [schema.Type], so that they compare
// equal. The zero Universe is ready for use.
type Universe struct{ known typeutil.Map }

// Of returns the Type for t.
func (u *Universe) Of(t types.Type) schema.Type { return u.of(t) }

func (u *Universe) of(t types.Type) *sourceType {
	st, ok := u.known.At(t).(*sourceType)
	if !ok {
		st = &sourceType{universe: u, t: types.Unalias(t)}
		u.known.Set(t, st)
	}
	for alias, ok := t.(*types.Alias); ok; alias, ok = alias.Rhs().(*types.Alias) {
		if !slices.Contains(st.aliases, alias) {
			st.aliases = append(st.aliases, alias)
		}
	}
	return st
}

type sourceType struct {
	universe *Universe
	t        types.Type // never an alias
	aliases  []*types.Alias
}

// Source returns the type behind a Type that came from this package.
func Source(t schema.Type) types.Type { return t.(*sourceType).t }

// Aliases returns the other names under which t has been met so far.
func Aliases(t schema.Type) []*types.Alias { return t.(*sourceType).aliases }

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String, types.UnsafePointer: reflect.UnsafePointer,
	types.Int: reflect.Int, types.Uint: reflect.Uint, types.Uintptr: reflect.Uintptr,
	types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16, types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64,
	types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.Complex64: reflect.Complex64, types.Complex128: reflect.Complex128,
}

func (s *sourceType) Kind() reflect.Kind {
	switch t := s.t.Underlying().(type) {
	case *types.Basic:
		return basicKinds[t.Kind()]
	case *types.Array:
		return reflect.Array
	case *types.Chan:
		return reflect.Chan
	case *types.Signature:
		return reflect.Func
	case *types.Interface:
		return reflect.Interface
	case *types.Map:
		return reflect.Map
	case *types.Pointer:
		return reflect.Pointer
	case *types.Slice:
		return reflect.Slice
	case *types.Struct:
		return reflect.Struct
	}
	return reflect.Invalid
}

func (s *sourceType) String() string {
	switch t := s.t.(type) {
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil {
			return pkg.Name() + "." + s.Name()
		}
	case *types.Basic:
		return types.Typ[t.Kind()].String()
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.Elem())
	case *types.Slice:
		return "[]" + s.Elem().String()
	case *types.Pointer:
		return "*" + s.Elem().String()
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", s.Key(), s.Elem())
	case *types.Interface:
		if t.Empty() {
			return "interface {}"
		}
	}
	return types.TypeString(s.t, (*types.Package).Name)
}

func (s *sourceType) Name() string {
	switch t := s.t.(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // uint8 for byte
	case *types.Named:
		var args []string
		for arg := range t.TypeArgs().Types() {
			args = append(args, s.universe.of(arg).String())
		}
		if args == nil {
			return t.Obj().Name()
		}
		return t.Obj().Name() + "[" + strings.Join(args, ",") + "]"
	}
	return ""
}

func (s *sourceType) PkgPath() string {
	if t, ok := s.t.(*types.Named); ok && t.Obj().Pkg() != nil {
		return t.Obj().Pkg().Path()
	}
	return ""
}

func (s *sourceType) Elem() schema.Type {
	return s.universe.of(s.t.Underlying().(interface{ Elem() types.Type }).Elem())
}

func (s *sourceType) Key() schema.Type { return s.universe.of(s.t.Underlying().(*types.Map).Key()) }
func (s *sourceType) Len() int         { return int(s.t.Underlying().(*types.Array).Len()) }

func (s *sourceType) Fields() []schema.Field {
	t := s.t.Underlying().(*types.Struct)
	fields := make([]schema.Field, t.NumFields())
	for i := range fields {
		f := t.Field(i)
		fields[i] = schema.Field{
			Name:     f.Name(),
			Type:     s.universe.of(f.Type()),
			Tag:      reflect.StructTag(t.Tag(i)),
			Exported: f.Exported(),
			Embedded: f.Embedded(),
		}
	}
	return fields
}

func (s *sourceType) Receiver(iface reflect.Type) schema.Receiver {
	switch {
	case s.universe.implements(s.t, iface):
		return schema.ValueReceiver
	case s.universe.implements(types.NewPointer(s.t), iface):
		return schema.PointerReceiver
	}
	return schema.NoReceiver
}

func (u *Universe) implements(t types.Type, iface reflect.Type) bool {
	for i := range iface.NumMethod() {
		want := iface.Method(i)
		if !token.IsExported(want.Name) {
			return false
		}
		method, ok := types.LookupSelection(t, false, nil, want.Name)
		if !ok || method.Kind() != types.MethodVal {
			return false
		}
		sig := method.Type().(*types.Signature)
		if sig.Variadic() != want.Type.IsVariadic() ||
			!u.sameList(sig.Params(), want.Type.NumIn(), want.Type.In) ||
			!u.sameList(sig.Results(), want.Type.NumOut(), want.Type.Out) {
			return false
		}
	}
	return true
}

func (u *Universe) sameList(got *types.Tuple, n int, want func(int) reflect.Type) bool {
	if got.Len() != n {
		return false
	}
	for i := range n {
		if !same(u.of(got.At(i).Type()), schema.Of(want(i))) {
			return false
		}
	}
	return true
}

// same reports whether a type from source and one from reflect are equal. It handles
// only the types that occur in a hook's signature.
func same(a, b schema.Type) bool {
	if a.Kind() != b.Kind() || a.Name() != b.Name() || a.PkgPath() != b.PkgPath() {
		return false
	}
	if a.Name() == "" && (a.Kind() == reflect.Pointer || a.Kind() == reflect.Slice) {
		return same(a.Elem(), b.Elem())
	}
	return a.Name() != "" || a.String() == b.String()
}
