package usercode

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A Module is a set of the user's packages under new import paths.
type Module struct {
	// Overlay names the files that stand in for others, as the go command's flag does.
	Overlay map[string]string

	path     string
	pinned   func(module string) bool
	packages map[string]*copied // by original import path
}

type copied struct {
	*packages.Package
	extra string // declarations to add
}

// NewModule returns an empty module. Packages of the standard library and of
// pinned modules are never copied into it: the user's code and the adapters must
// mean the same types by them.
func NewModule(path string, pinned func(module string) bool) *Module {
	return &Module{path: path, pinned: pinned, packages: map[string]*copied{}}
}

// Path returns the path of the module itself.
func (m *Module) Path() string { return m.path }

// ImportPath returns the path by which a worker imports a package.
func (m *Module) ImportPath(original string) string {
	if m.packages[original] == nil {
		return original
	}
	return m.path + "/" + openPath(original)
}

// openPath renames the elements to which the go command gives a meaning.
func openPath(path string) string {
	elements := strings.Split(path, "/")
	for i, element := range elements {
		if element == "internal" || element == "vendor" {
			elements[i] += "_"
		}
	}
	return strings.Join(elements, "/")
}

// load adds the one package that the patterns name, and all that it imports.
func (m *Module) load(ctx context.Context, dir string, patterns ...string) (*packages.Package, error) {
	loaded, err := packages.Load(&packages.Config{
		Context: ctx,
		Dir:     dir,
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedEmbedFiles |
			packages.NeedImports | packages.NeedDeps | packages.NeedModule,
	}, patterns...)
	if err != nil {
		return nil, err
	}
	if len(loaded) != 1 {
		return nil, fmt.Errorf("%s matches %d packages: name one", patterns[0], len(loaded))
	}
	root := loaded[0]
	loose := root.PkgPath == "command-line-arguments"
	if loose {
		root.PkgPath = fmt.Sprint("loose", len(m.packages))
	}
	for pkg := range packages.Postorder(loaded) {
		if len(pkg.Errors) > 0 {
			return nil, pkg.Errors[0]
		}
		foreign := pkg.Module != nil && !m.pinned(pkg.Module.Path)
		own := pkg == root && (loose || pkg.Module != nil && pkg.Module.Main)
		if (foreign || own) && m.packages[pkg.PkgPath] == nil {
			m.packages[pkg.PkgPath] = &copied{Package: pkg}
		}
	}
	return root, nil
}

// Write replaces the directory dir with the module's packages.
func (m *Module) Write(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(m.packages)) {
		if err := m.writePackage(dir, m.packages[path]); err != nil {
			return err
		}
	}
	return nil
}
