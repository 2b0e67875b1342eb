package release

import (
	"flag"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/taut/taut/internal/testenv"
)

const module = "github.com/taut/taut"

var update = flag.Bool("update", false, "rewrite testdata/api.txt")

func library(t *testing.T, mode packages.LoadMode) []*packages.Package {
	testenv.Tool(t, "go")
	patterns := strings.Fields(". ./binc ./bitpack ./bulk ./cbor ./json ./msgpack ./packet ./simple ./wire/...")
	pkgs, err := packages.Load(&packages.Config{Dir: testenv.Root(), Mode: packages.NeedName | mode}, patterns...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("cannot load the library: %v", err)
	}
	return pkgs
}

// exported returns each name that a program can depend on.
func exported(pkg *types.Package) (names []string) {
	add := func(prefix string, obj types.Object) {
		if obj.Exported() {
			names = append(names, prefix+"."+obj.Name())
		}
	}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		add(pkg.Name(), obj)
		named, isNamed := types.Unalias(obj.Type()).(*types.Named)
		if _, isType := obj.(*types.TypeName); !isType || !obj.Exported() || !isNamed || !strings.HasPrefix(named.String(), module) {
			continue
		}
		if fields, ok := named.Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				add(pkg.Name()+"."+name, field)
			}
		}
		for _, method := range typeutil.IntuitiveMethodSet(named, nil) {
			add(pkg.Name()+"."+name, method.Obj())
		}
	}
	return names
}

// The list makes each new name a deliberate act. It is the module apidiff that
// holds the names of a release to their meaning.
func TestExportedNamesAreAsListed(t *testing.T) {
	const path = "testdata/api.txt"
	var now []string
	for _, pkg := range library(t, packages.NeedTypes) {
		now = append(now, exported(pkg.Types)...)
	}
	slices.Sort(now)
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.Fields(string(text))
	for _, name := range listed {
		if !slices.Contains(now, name) {
			t.Errorf("listed, but gone: %s", name)
		}
	}
	for _, name := range now {
		if !slices.Contains(listed, name) {
			t.Errorf("new, and a promise for good once -update lists it: %s", name)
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
