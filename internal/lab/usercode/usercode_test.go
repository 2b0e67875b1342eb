package usercode

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/taut/taut/internal/testenv"
)

const shop = `
-- app/go.mod --
module example.com/app
go 1.22
require example.com/money v1.0.0
-- app/main.go --
package main

import "example.com/app/internal/shop"

type cart struct{ Orders shop.Page[shop.Order] }

func main() {}
-- app/internal/shop/shop.go --
package shop // import "example.com/app/internal/shop"

import (
	_ "embed"

	"example.com/app/internal/shop/internal/id"
	cash "example.com/money"
)

//go:embed data/terms.txt
var terms string

type Order struct {
	ID    id.ID
	Price cash.Amount
}

type OrderLine struct{}

type Page[T any] struct{ Rows []T }

type Orders = []Order
-- app/internal/shop/data/terms.txt --
-- app/internal/shop/internal/id/id.go --
package id

type ID [2]byte
-- app/codec/codec.go --
package codec

import "example.com/app/internal/shop"

const Format = "mine"

func Append(dst []byte, o *shop.Order) ([]byte, error) { return append(dst, o.ID[:]...), nil }
func Unmarshal(src []byte, o *shop.Order) error { copy(o.ID[:], src); return nil }
-- loose/loose.go --
package loose

import "example.com/money"

var Marshal = func(a *money.Amount) ([]byte, error) { return []byte{byte(a.Cents)}, nil }

func Unmarshal([]byte, any) error { return nil }
-- money/go.mod --
module example.com/money
go 1.22
-- money/money.go --
package money

type Amount struct{ Cents int }
`

// Each layout tells the app in its own way where module money is.
var layouts = map[string]func(t *testing.T, root string){
	"replace": func(t *testing.T, root string) {
		goCommand(t, filepath.Join(root, "app"), "mod", "edit", "-replace=example.com/money=../money")
	},
	"workspace": func(t *testing.T, root string) {
		goCommand(t, filepath.Join(root, "app"), "mod", "edit", "-droprequire=example.com/money")
		goCommand(t, root, "work", "init", "app", "money")
	},
	"vendor": func(t *testing.T, root string) {
		goCommand(t, filepath.Join(root, "app"), "mod", "edit", "-replace=example.com/money=../money")
		goCommand(t, filepath.Join(root, "app"), "mod", "vendor")
		must(t, os.RemoveAll(filepath.Join(root, "money")))
	},
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(testenv.Tool(t, "go"), args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func newShop(t *testing.T, layout string) (app string) {
	root := filepath.Join(t.TempDir(), "my code")
	files, err := txtar.FS(txtar.Parse([]byte(shop)))
	must(t, err)
	must(t, os.CopyFS(root, files))
	layouts[layout](t, root)
	return filepath.Join(root, "app")
}

func newModule() *Module { return NewModule("copied", func(string) bool { return false }) }

func snapshot(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // a directory counts by its name
		files[path] = string(data)
		return err
	}))
	return files
}

// runBeside writes the module and runs a program from elsewhere in it.
func runBeside(t *testing.T, m *Module, program string) string {
	dir := t.TempDir()
	must(t, m.Write(dir))
	must(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module copied\ngo 1.26\n"), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\n"+program), 0o600))
	return goCommand(t, dir, "run", ".")
}

func TestUnexportedTypeOfMainIsUsableElsewhere(t *testing.T) {
	for layout := range layouts {
		t.Run(layout, func(t *testing.T) {
			t.Parallel()
			app := newShop(t, layout)
			before := snapshot(t, filepath.Dir(app))
			m := newModule()
			found, err := m.AddType(t.Context(), app, "cart")
			must(t, err)
			got := runBeside(t, m, `import p "`+found.Package+`"
				func main() { var c p.`+found.Expr+`; print(len(c.Orders.Rows), len(c.Orders.Rows[0].ID)) }`)
			if got != "02" {
				t.Errorf("the program printed %q", got)
			}
			if !reflect.DeepEqual(before, snapshot(t, filepath.Dir(app))) {
				t.Error("the user's tree has changed")
			}
		})
	}
}

func TestPeerAndTypeMeanTheSameType(t *testing.T) {
	t.Parallel()
	app, m := newShop(t, "replace"), newModule()
	page, err := m.AddType(t.Context(), app, "./internal/shop.Page[Order]")
	must(t, err)
	peer, err := m.AddPeer(t.Context(), app, "codec")
	must(t, err)
	if peer.Name != "codec" || peer.HasMarshal || !peer.HasAppend || !peer.HasFormat {
		t.Errorf("peer: %+v", peer)
	}
	got := runBeside(t, m, `import (p "`+page.Package+`"; peer "`+peer.Package+`")
		func main() {
			var page p.`+page.Expr+`
			page.Rows = append(page.Rows, p.Order{ID: [2]byte{'o', 'k'}})
			out, _ := peer.Append(nil, &page.Rows[0])
			print(string(out))
		}`)
	if got != "ok" {
		t.Errorf("the program printed %q", got)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	t.Parallel()
	app := newShop(t, "replace")
	for spec, want := range map[string]string{
		"./internal/shop.Ordre":      "did you mean Order or Orders?",
		"./internal/shop.line":       "did you mean OrderLine?",
		"./internal/shop.Customer":   "its types include ",
		"./internal/shop.Page":       "'Page[string]'",
		"./internal/shop.Page[Nope]": "undefined: Nope",
		"./internal/shop.Orders":     "name a defined type",
		"./internal/shop":            "such as ./shop.Order",
		"./absent.Order":             "absent",
	} {
		if _, err := newModule().AddType(t.Context(), app, spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("--type %s: %v; want %q", spec, err, want)
		}
	}
	for dir, want := range map[string]string{
		"internal/shop":      "must declare Unmarshal",
		"internal/shop/data": "has no Go files",
		"codec/codec.go":     "want the directory",
	} {
		if _, err := newModule().AddPeer(t.Context(), app, dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("--peer %s: %v; want %q", dir, err, want)
		}
	}
}

func TestPeerOutsideAnyModuleImportsFromTheUsers(t *testing.T) {
	t.Parallel()
	m := newModule()
	peer, err := m.AddPeer(t.Context(), newShop(t, "replace"), "../loose")
	must(t, err)
	if got := runBeside(t, m, `import peer "`+peer.Package+`"; func main() { print(peer.Marshal != nil) }`); got != "true" || !peer.HasMarshal {
		t.Errorf("%+v printed %q", peer, got)
	}
}
