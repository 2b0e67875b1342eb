package vet

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"github.com/taut/taut/internal/gen"
	"github.com/taut/taut/internal/gen/gotypes"
)

// checkGenerated finds out whether a file that taut gen wrote is stale. A change to
// a field stops such a file from compiling. Any other, such as a new hook, shows in
// the fingerprint with which the file registers each type.
func (c *checker) checkGenerated(file *ast.File) {
	for _, err := range c.TypeErrors {
		if file.FileStart <= err.Pos && err.Pos < file.FileEnd {
			c.findf(err.Pos, "the generated code is stale, and no longer compiles: run taut gen again")
			return
		}
	}
	for call := range nodesOf[*ast.CallExpr](file) {
		registered, recorded := c.registration(call)
		if registered == nil || !gotypes.IsConcrete(registered) {
			continue
		}
		t := c.universe.Of(registered)
		format, _, _ := strings.Cut(recorded, ":")
		if now, ok := gen.Fingerprint(format, t); ok && now != recorded {
			c.findf(call.Pos(), "the generated %s code for %s is stale, since a type or hook has changed: run taut gen again", format, t.Name())
		}
	}
}

// registration returns the type and the fingerprint that call registers, or nil.
func (c *checker) registration(call *ast.CallExpr) (types.Type, string) {
	function := c.callee(call)
	if function == nil || !strings.HasPrefix(function.Name(), "Register") {
		return nil, ""
	}
	var registered types.Type
	for node := range ast.Preorder(call.Fun) {
		if name, ok := node.(*ast.Ident); ok && c.TypesInfo.Uses[name] == function && c.TypesInfo.Instances[name].TypeArgs.Len() > 0 {
			registered = c.TypesInfo.Instances[name].TypeArgs.At(0)
		}
	}
	for _, argument := range call.Args {
		if value := c.TypesInfo.Types[argument].Value; value != nil && value.Kind() == constant.String {
			return registered, constant.StringVal(value)
		}
	}
	return nil, ""
}
