package apidiff

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

const (
	release = "e107323"
	root    = "../../.."
)

func load(t *testing.T, dir string) *apidiff.Module {
	patterns := strings.Fields(". ./binc ./bitpack ./bulk ./cbor ./json ./msgpack ./packet ./simple ./wire/...")
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes, BuildFlags: []string{"-trimpath"}}, patterns...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("cannot load the library in %s: %v", dir, err)
	}
	m := &apidiff.Module{Path: "github.com/taut/taut"}
	for _, pkg := range pkgs {
		m.Packages = append(m.Packages, pkg.Types)
	}
	return m
}

// The go command's cache does not see the library change: run this with -count=1.
func TestNothingOfTheReleaseIsBroken(t *testing.T) {
	dir := t.TempDir()
	archive := filepath.Join(dir, "release.tar")
	for _, cmd := range []*exec.Cmd{
		exec.Command("git", "-C", root, "archive", "--output", archive, release),
		exec.Command("tar", "-C", dir, "-xf", archive),
	} {
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%sThis test needs a clone with its history.", cmd, err, out)
		}
	}
	for _, message := range Breaks(load(t, dir), load(t, root)) {
		t.Error(message)
	}
}

// model is a module of one internal package and one public one, parted by "---".
const model = `package inner
type Reader struct{ Size int }
func (r *Reader) Read(n int) uint64 { return 0 }
---
package public
import "m/internal/inner"
type Reader = inner.Reader
func NewReader(src []byte) *inner.Reader { panic(0) }
type Config struct{ depth int }
func (Config) Valid() bool { return true }
type Codec[T any] struct{ plan *T }
func (*Codec[T]) Decode(v *T) {}
type Hook interface{ Code() }
const Version = 1
`

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) { return i[path], nil }

func compile(t *testing.T, source string) *apidiff.Module {
	fset, checked := token.NewFileSet(), importer{}
	for text := range strings.SplitSeq(source, "---") {
		file, err := parser.ParseFile(fset, "", text, 0)
		if err != nil {
			t.Fatal(err)
		}
		path := "m/internal/" + file.Name.Name
		if file.Name.Name == "public" {
			path = "m/public"
		}
		if checked[path], err = (&types.Config{Importer: checked}).Check(path, fset, []*ast.File{file}, nil); err != nil {
			t.Fatal(err)
		}
	}
	return &apidiff.Module{Path: "m", Packages: []*types.Package{checked["m/public"]}}
}

func TestPlantedChanges(t *testing.T) {
	for _, c := range []struct {
		from, to string
		breaks   bool
	}{
		{"(Config) Valid", "(*Config) Valid", true},
		{"depth int", "depth []int", true},
		{"plan *T", "plan func(T)", true},
		{"Decode(v *T)", "Decode(v T)", true},
		{"Code()", "Code(); Size()", true},
		{"Version = 1", "Version = 2", true},
		{"Read(n int)", "Read(n uint)", true},
		{"Read(n int)", "read(n int)", true},
		{"Size int", "Size int; buf []byte", true},
		{"Size int", "Size int64", true},
		{"src []byte", "src ...byte", true},
		{"*inner.Reader", "inner.Reader", true},
		{"depth int", "depth *[]int", false},
		{"Read(n int)", "Read(bits int)", false},
		{"inner", "moved", false},
		{"const Version", "func New() {}; const Version", false},
	} {
		breaks := Breaks(compile(t, model), compile(t, strings.ReplaceAll(model, c.from, c.to)))
		if len(breaks) > 0 != c.breaks {
			t.Errorf("from %q to %q: %q", c.from, c.to, breaks)
		}
	}
}
