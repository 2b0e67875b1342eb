package release

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/internal/testenv"
)

const module = "github.com/taut/taut"

var update = flag.Bool("update", false, "add new names to testdata/api.txt")

func library(t *testing.T, mode packages.LoadMode) []*packages.Package {
	testenv.Tool(t, "go")
	patterns := strings.Fields(". ./binc ./bitpack ./bulk ./cbor ./json ./msgpack ./packet ./simple ./wire/...")
	pkgs, err := packages.Load(&packages.Config{Dir: testenv.Root(), Mode: packages.NeedName | mode}, patterns...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("cannot load the library: %v", err)
	}
	return pkgs
}

// exported returns one line for each name that a program can depend on.
func exported(pkg *types.Package) (lines []string) {
	short := func(p *types.Package) string {
		if p == pkg {
			return ""
		}
		return strings.TrimPrefix(p.Path(), module+"/")
	}
	add := func(format string, args ...any) { lines = append(lines, pkg.Name()+": "+fmt.Sprintf(format, args...)) }
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		named, isType := obj.Type().(*types.Named)
		if _, isName := obj.(*types.TypeName); !obj.Exported() {
			continue
		} else if c, ok := obj.(*types.Const); ok {
			add("%s = %s", types.ObjectString(c, short), c.Val())
			continue
		} else if !isName || !isType {
			add("%s", types.ObjectString(obj, short))
			continue
		}

		if fields, ok := named.Underlying().(*types.Struct); ok {
			add("type %s struct", types.TypeString(named, short))
			for field := range fields.Fields() {
				if field.Exported() {
					add("field %s.%s %s", name, field.Name(), types.TypeString(field.Type(), short))
				}
			}
		} else {
			add("%s", types.ObjectString(obj, short))
		}
		for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
			if method.Obj().Exported() {
				add("%s", types.ObjectString(method.Obj(), short))
			}
		}
	}
	return lines
}

func TestExportedAPIIsAsListed(t *testing.T) {
	const path = "testdata/api.txt"
	var now []string
	for _, pkg := range library(t, packages.NeedTypes) {
		now = append(now, exported(pkg.Types)...)
	}
	slices.Sort(now)
	text, _ := os.ReadFile(path)
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range listed {
		if !slices.Contains(now, line) {
			t.Errorf("gone or changed, which breaks programs: %s", line)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(path, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range now {
		if !slices.Contains(listed, line) {
			t.Errorf("new, and a promise for good once -update lists it: %s", line)
		}
	}
}

func TestLibraryImportsLittle(t *testing.T) {
	packages.Visit(library(t, packages.NeedImports|packages.NeedDeps), nil, func(pkg *packages.Package) {
		path := pkg.PkgPath
		first, _, _ := strings.Cut(path, "/")
		if first == "go" || strings.Contains(first, ".") && !strings.HasPrefix(path, module) && path != "golang.org/x/sys/cpu" {
			t.Errorf("the library imports %s", path)
		}
	})
}
