package gotypes

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A Package is the declarations of one Go package.
type Package struct {
	Dir   string // absolute
	Types *types.Package
	Fset  *token.FileSet
	Files []*ast.File

	// Editable is false for the standard library and the module cache.
	Editable bool

	universe Universe
	problems []types.Error
}

// Load reads the one package that pattern names, as the go command would in the
// directory dir. It leaves out the files whose base names are in omit.
//
// The package need not compile: only declarations are read, and a mistake in one
// matters only to a type that depends on it.
func Load(ctx context.Context, dir, pattern string, omit ...string) (*Package, error) {
	// Asking go/packages for the types would compile the package first, which
	// takes far longer than all the rest.
	config := &packages.Config{Context: ctx, Dir: dir, Mode: packages.NeedName | packages.NeedFiles | packages.NeedModule}
	listed, err := listOne(config, pattern)
	if err != nil {
		return nil, err
	}

	p := &Package{Dir: filepath.Dir(listed.GoFiles[0]), Fset: token.NewFileSet()}
	if m := listed.Module; m != nil {
		p.Editable = m.Main || m.Replace != nil && m.Replace.Version == ""
	}
	for _, name := range listed.GoFiles {
		if slices.Contains(omit, filepath.Base(name)) {
			continue
		}
		file, err := ParseFile(p.Fset, name)
		if err != nil {
			return nil, err
		}
		p.Files = append(p.Files, file)
	}

	config.Mode, config.Fset = packages.NeedName|packages.NeedTypes, p.Fset
	imports, err := loadImports(config, p.Files)
	if err != nil {
		return nil, err
	}
	checker := types.Config{
		Importer:         imports,
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Error:            func(err error) { p.problems = append(p.problems, err.(types.Error)) },
	}
	p.Types, _ = checker.Check(listed.PkgPath, p.Fset, p.Files, nil) // the errors are in p.problems
	return p, nil
}

func listOne(config *packages.Config, pattern string) (*packages.Package, error) {
	if strings.HasSuffix(pattern, ".go") {
		if _, err := os.Stat(filepath.Join(config.Dir, pattern)); err == nil {
			return nil, fmt.Errorf("%s is a file: name its package's directory", pattern)
		}
	}
	listed, err := packages.Load(config, pattern)
	switch {
	case err != nil:
		return nil, fmt.Errorf("loading %s: %w", pattern, GoCommandError(err))
	case len(listed) == 0:
		return nil, fmt.Errorf("%s matches no package of a Go module", pattern)
	case len(listed) > 1:
		return nil, fmt.Errorf("%s matches %d packages: name one", pattern, len(listed))
	case len(listed[0].GoFiles) > 0:
		return listed[0], nil
	case len(listed[0].Errors) > 0:
		return nil, fmt.Errorf("loading %s: %s", pattern, listed[0].Errors[0].Msg)
	}
	return nil, fmt.Errorf("%s has no Go files", pattern)
}

// GoCommandError cuts an error of go/packages down to what the go command printed.
func GoCommandError(err error) error {
	if _, complaint, ok := strings.Cut(err.Error(), "stderr: "); ok {
		return errors.New(strings.TrimSpace(complaint))
	}
	return err
}

// An importer holds loaded packages by import path.
type importer map[string]*packages.Package

func loadImports(config *packages.Config, files []*ast.File) (importer, error) {
	imports := importer{}
	for _, file := range files {
		for _, spec := range file.Imports {
			if path, _ := strconv.Unquote(spec.Path.Value); path != "C" && path != "unsafe" {
				imports[path] = nil
			}
		}
	}
	if len(imports) == 0 {
		return imports, nil
	}
	loaded, err := packages.Load(config, slices.Sorted(maps.Keys(imports))...)
	if err != nil {
		return nil, fmt.Errorf("loading imports: %w", err)
	}
	for _, pkg := range loaded {
		imports[pkg.ID] = pkg
	}
	return imports, nil
}

func (im importer) Import(path string) (*types.Package, error) {
	switch pkg := im[path]; {
	case path == "unsafe":
		return types.Unsafe, nil
	case pkg == nil:
		return nil, errors.New("no such package")
	case pkg.Name == "" && len(pkg.Errors) > 0:
		return nil, errors.New(pkg.Errors[0].Msg)
	default:
		return pkg.Types, nil
	}
}
