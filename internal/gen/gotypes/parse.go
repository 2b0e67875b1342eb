package gotypes

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
)

// ParseFile parses one of the user's files, which may be in a newer Go than the one
// that built taut. Go 1.26 complains of a generic method, but parses it well.
func ParseFile(fset *token.FileSet, name string) (*ast.File, error) {
	file, err := parser.ParseFile(fset, name, nil, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		err = slices.DeleteFunc(list, func(e *scanner.Error) bool { return e.Msg == "method must have no type parameters" }).Err()
	}
	return file, err
}
