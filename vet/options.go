package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/taut/taut/internal/options"
)

// neutralOptions do not change how a type is coded. Any other option may, so it
// silences the checks of a call.
var neutralOptions = []string{"Borrow", "Deterministic", "Exact", "MaxBytes", "MaxDepth", "MaxMemory", "NilAsEmpty", "Strict"}

// tagsOf returns the option Tags under which u is coded, which is empty by default.
// It reports false if u may have another option that changes how types are coded.
func (c *checker) tagsOf(u *use) (options.TagList, bool) {
	// Follow a chain such as With(...).NewEncoder(w).Encode(v) back to its start.
	for call, function := u.call, u.function; function != nil; function = c.callee(call) {
		if function.Signature().Recv() == nil {
			if function.Name() == "With" || function.Name() == "For" {
				return c.tagsAmong(call.Args)
			}
			return "", true
		}
		method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
		if !ok {
			break
		}
		receiver := c.valueOf(method.X)
		if zero, ok := receiver.(*ast.CompositeLit); ok && len(zero.Elts) == 0 {
			return "", true
		}
		if call, ok = receiver.(*ast.CallExpr); !ok {
			break
		}
	}
	return "", false
}

func (c *checker) tagsAmong(list []ast.Expr) (tags options.TagList, known bool) {
	for _, option := range list {
		call, ok := c.valueOf(option).(*ast.CallExpr)
		if !ok {
			return "", false
		}
		switch function := c.callee(call); {
		case function != nil && function.Name() == "Tags":
			var keys []string
			for _, argument := range call.Args {
				key := c.TypesInfo.Types[argument].Value
				if key == nil || key.Kind() != constant.String {
					return "", false
				}
				keys = append(keys, constant.StringVal(key))
			}
			tags = options.Resolve([]options.Option{options.Tags(keys)}).Tags
		case function == nil || !slices.Contains(neutralOptions, function.Name()):
			return "", false
		}
	}
	return tags, true
}

// initialValues has the variables of a package that keep the value with which they
// were declared.
type initialValues map[types.Object]ast.Expr

// valueOf returns the expression that gave e its value, or else e.
func (c *checker) valueOf(e ast.Expr) ast.Expr {
	if c.values == nil {
		c.values = findInitialValues(c.TypesInfo, c.files)
	}
	for range len(c.values) { // which ends a cycle, in code that does not compile
		name, ok := ast.Unparen(e).(*ast.Ident)
		if !ok || c.values[c.TypesInfo.Uses[name]] == nil {
			break
		}
		e = c.values[c.TypesInfo.Uses[name]]
	}
	return ast.Unparen(e)
}

func findInitialValues(info *types.Info, files []*ast.File) initialValues {
	values := initialValues{}
	var changed []ast.Expr
	declare := func(name *ast.Ident, value ast.Expr) {
		if variable := info.Defs[name]; variable != nil {
			values[variable] = value
		}
	}
	for node := range nodesOf[ast.Node](files...) {
		switch n := node.(type) {
		case *ast.ValueSpec:
			for i, name := range n.Names {
				if len(n.Values) == len(n.Names) {
					declare(name, n.Values[i])
				}
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				if name, ok := target.(*ast.Ident); ok && len(n.Rhs) == len(n.Lhs) {
					declare(name, n.Rhs[i])
				}
			}
			changed = append(changed, n.Lhs...)
		case *ast.RangeStmt:
			changed = append(changed, n.Key, n.Value)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				changed = append(changed, n.X)
			}
		}
	}
	for _, e := range changed {
		if name, ok := ast.Unparen(e).(*ast.Ident); ok {
			delete(values, info.Uses[name]) // a declaration is in Defs, not in Uses
		}
	}
	return values
}
