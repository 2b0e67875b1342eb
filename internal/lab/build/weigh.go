package build

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"os"
	"path/filepath"
)

// weigh returns the lines that a generator wrote into a package, and how much a
// stripped program grows when it uses every exported method among them.
func (j *job) weigh(ctx context.Context, name string) (lines int, added int64, err error) {
	files, err := parseDir(filepath.Join(j.dir, name))
	if err != nil {
		return 0, 0, err
	}
	var methods []byte
	for _, file := range files {
		if file.name == typesFile {
			continue
		}
		source, err := os.ReadFile(filepath.Join(j.dir, name, file.name))
		if err != nil {
			return 0, 0, err
		}
		lines += bytes.Count(source, []byte("\n"))
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Name.IsExported() && ast.IsExported(receiverName(fn)) {
				methods = fmt.Appendf(methods, "(*generated.%s).%s, ", receiverName(fn), fn.Name)
			}
		}
	}
	if methods == nil {
		return lines, 0, nil
	}
	without, err := j.programSize(ctx, "", nil)
	if err != nil {
		return 0, 0, err
	}
	with, err := j.programSize(ctx, fmt.Sprintf("import generated %q", workerModule+"/"+name), methods)
	return lines, with - without, err
}

func receiverName(fn *ast.FuncDecl) string {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return ""
	}
	receiver := fn.Recv.List[0].Type
	if pointer, ok := receiver.(*ast.StarExpr); ok {
		receiver = pointer.X
	}
	if name, ok := receiver.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}

// programSize builds a program that prints the values. Nearly every real
// program has fmt, so no library is charged for it.
func (j *job) programSize(ctx context.Context, imports string, values []byte) (int64, error) {
	dir := filepath.Join(j.dir, "scale")
	defer os.RemoveAll(dir)
	source := fmt.Appendf(nil, "package main\n\nimport \"fmt\"\n%s\n\nfunc main() { fmt.Println(%s) }\n", imports, values)
	if err := writeFile(filepath.Join(dir, "main.go"), source); err != nil {
		return 0, err
	}
	program := filepath.Join(dir, "program")
	if err := j.tool.link(ctx, dir, ".", program); err != nil {
		return 0, err
	}
	info, err := os.Stat(program)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
