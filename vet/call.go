package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/taut/taut/internal/gen"
	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/gen/gotypes"
)

// A direction says what a function does with a value.
type direction uint8

const (
	encodes direction = 1 << iota
	decodes
)

// pick returns the one of two things that belongs to the direction d.
func pick[T any](d direction, encoding, decoding T) T {
	if d == encodes {
		return encoding
	}
	return decoding
}

// directions has the functions and methods that take a value of any type. They
// have the same names in every format's package.
var directions = map[string]direction{
	"Append": encodes, "Encode": encodes, "Marshal": encodes, "MarshalIndent": encodes,
	"Decode": decodes, "Explain": decodes, "Unmarshal": decodes,
	"For": encodes | decodes,
}

// A use is a call that hands a type to one of taut's packages.
type use struct {
	call      *ast.CallExpr
	function  *types.Func
	direction direction

	argument ast.Expr   // the value, or For[T]
	typ      types.Type // of the value; for For[T] it is *T
}

func (u *use) format() string { return u.function.Pkg().Name() }

func isTaut(p *types.Package) bool {
	return p != nil && strings.HasPrefix(p.Path()+"/", emit.Module+"/")
}

// callee returns the function of taut's that call calls, or nil.
func (c *checker) callee(call *ast.CallExpr) *types.Func {
	function, ok := typeutil.Callee(c.TypesInfo, call).(*types.Func)
	if !ok || !isTaut(function.Pkg()) {
		return nil
	}
	return function
}

// useOf returns nil unless call codes a value.
func (c *checker) useOf(call *ast.CallExpr) *use {
	function := c.callee(call)
	if function == nil || directions[function.Name()] == 0 {
		return nil
	}
	name := strings.TrimPrefix(function.Pkg().Path(), emit.Module+"/")
	signature, ok := c.TypesInfo.TypeOf(call.Fun).(*types.Signature)
	if !ok || name != "packet" && !slices.Contains(gen.Formats(), name) {
		return nil
	}

	u := &use{call: call, function: function, direction: directions[function.Name()]}
	if instance, ok := ast.Unparen(call.Fun).(*ast.IndexExpr); ok && function.Name() == "For" {
		if t := c.TypesInfo.TypeOf(instance.Index); t != nil {
			u.argument, u.typ = instance.Index, types.NewPointer(t)
			return u
		}
	}
	if signature.Params().Len() != len(call.Args) {
		return nil // the arguments are the results of another call
	}
	for i, argument := range call.Args {
		if t := c.TypesInfo.TypeOf(argument); t != nil && types.IsInterface(signature.Params().At(i).Type()) {
			u.argument, u.typ = argument, t
			return u
		}
	}
	return nil
}

func (c *checker) checkCall(call *ast.CallExpr) {
	u := c.useOf(call)
	if u == nil || types.IsInterface(u.typ) || !gotypes.IsConcrete(u.typ) {
		return
	}
	isBits := u.format() == "bitpack" || u.format() == "packet"
	if c.TypesInfo.Types[u.argument].IsNil() {
		if isBits || u.direction == decodes {
			c.findf(u.argument.Pos(), "%s: the value is nil: pass a pointer to a variable", u.format())
		}
		return
	}
	if _, isPointer := u.typ.Underlying().(*types.Pointer); !isPointer && u.direction == decodes {
		c.findf(u.argument.Pos(), "%s: cannot decode into a %s, which is not a pointer: pass its address", u.format(), c.universe.Of(u.typ))
	}
	if isBits {
		c.checkLayoutOf(u)
	} else {
		c.checkCoding(u)
	}
}
