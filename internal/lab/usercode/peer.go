package usercode

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/taut/taut/internal/gen/gotypes"
)

// A Peer is a package of the user's that codes values.
type Peer struct {
	Name    string
	Package string // its import path for a worker

	HasMarshal, HasAppend, HasFormat bool
}

// AddPeer reads the adapter in peerDir. One that belongs to no module takes its
// imports from the module of dir.
func (m *Module) AddPeer(ctx context.Context, dir, peerDir string) (Peer, error) {
	if !filepath.IsAbs(peerDir) {
		peerDir = filepath.Join(dir, peerDir)
	}
	files, err := goFiles(peerDir)
	if err != nil {
		return Peer{}, err
	}
	patterns := files
	if inModule(peerDir) {
		dir, patterns = peerDir, []string{"."}
	}
	pkg, err := m.load(ctx, dir, patterns...)
	if err != nil {
		return Peer{}, err
	}
	declared, err := topLevelNames(pkg.GoFiles)
	if err != nil {
		return Peer{}, err
	}
	peer := Peer{
		Name:       filepath.Base(peerDir),
		Package:    m.ImportPath(pkg.PkgPath),
		HasMarshal: declared["Marshal"],
		HasAppend:  declared["Append"],
		HasFormat:  declared["Format"],
	}
	if !declared["Unmarshal"] || !peer.HasMarshal && !peer.HasAppend {
		return Peer{}, fmt.Errorf("%s must declare Unmarshal(src []byte, v any) error, and "+
			"Marshal(v any) ([]byte, error) or Append(dst []byte, v any) ([]byte, error)", peerDir)
	}
	return peer, nil
}

func goFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("want the directory of an adapter: %w", err)
	}
	var files []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			files = append(files, filepath.Join(dir, name))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s has no Go files", dir)
	}
	return files, nil
}

func inModule(dir string) bool {
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
		return true
	}
	parent := filepath.Dir(dir)
	return parent != dir && inModule(parent)
}

func topLevelNames(files []string) (map[string]bool, error) {
	names := map[string]bool{}
	for _, name := range files {
		file, err := gotypes.ParseFile(token.NewFileSet(), name)
		if err != nil {
			return nil, err
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				names[node.Name.Name] = names[node.Name.Name] || node.Recv == nil
				return false
			case *ast.ValueSpec:
				for _, name := range node.Names {
					names[name.Name] = true
				}
				return false
			}
			return true
		})
	}
	return names, nil
}
