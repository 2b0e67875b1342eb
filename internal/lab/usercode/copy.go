package usercode

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

func (m *Module) writePackage(root string, pkg *copied) error {
	name := pkg.Name
	if name == "main" {
		name = "program"
	}
	files := map[string][]byte{}
	for _, file := range slices.Concat(pkg.OtherFiles, pkg.EmbedFiles, pkg.GoFiles) {
		data, err := os.ReadFile(cmp.Or(m.Overlay[file], file))
		if err == nil && slices.Contains(pkg.GoFiles, file) {
			data, err = m.rewrite(file, data, name)
		}
		if err != nil {
			return err
		}
		relative, err := filepath.Rel(pkg.Dir, file)
		if err != nil {
			return err
		}
		files[relative] = data
	}
	if pkg.extra != "" {
		files["taut_lab_subject.go"] = fmt.Appendf(nil, "package %s\n\n%s", name, pkg.extra)
	}

	for relative, data := range files {
		target := filepath.Join(root, filepath.FromSlash(openPath(pkg.PkgPath)), relative)
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// rewrite changes a file's package name and import paths, and nothing else.
func (m *Module) rewrite(filename string, source []byte, pkgName string) ([]byte, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, filename, source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	replace := func(node ast.Node, text string) {
		lines := fset.File(node.Pos())
		source = slices.Replace(source, lines.Offset(node.Pos()), lines.Offset(node.End()), []byte(text)...)
	}
	for _, spec := range slices.Backward(file.Imports) {
		path, err := strconv.Unquote(spec.Path.Value)
		if err != nil {
			return nil, err
		}
		replace(spec.Path, strconv.Quote(m.ImportPath(path)))
	}
	// The directive makes the compiler's complaints name the user's own file.
	replace(file.Name, fmt.Sprintf("/*line %s:%d:1*/%s", filename, fset.Position(file.Name.Pos()).Line, pkgName))
	return source, nil
}
