package mirror

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/internal/lab/harness"
)

type packages map[string]*types.Package

func (p packages) Import(path string) (*types.Package, error) { return p[path], nil }

func (p packages) check(t *testing.T, path, source string) *types.Package {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path+".go", source, 0)
	if err == nil {
		p[path], err = (&types.Config{Importer: p}).Check(path, fset, []*ast.File{file}, nil)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return p[path]
}

func TestCopyStandsAlone(t *testing.T) {
	p := packages{}
	p.check(t, "money", `package money
		type Amount struct{ cents int }
		type Item struct{ Price Amount }
		type Unit int
		func (Unit) MarshalText() ([]byte, error) { return nil, nil }
		func (*Unit) UnmarshalText([]byte) error { return nil }`)
	shop := p.check(t, "shop", `package shop
		import "money"
		type Page[T any] struct{ Rows []T; Next *Page[T] }
		type Item struct{ Unit money.Unit }
		type base struct{ ID [2]int }
		type Alias = map[string]any
		type Order struct {
			_ struct{} "bits:\"msb\""
			base
			Ours   Page[Item] "json:\"ours\""
			Theirs money.Item
			Extra  Alias
			Err    error
			lock   chan int
		}`)
	file, err := Source("copied", "", path.Clean, shop.Scope().Lookup("Order").Type().(*types.Named))
	if err != nil {
		t.Fatal(err)
	}
	p.check(t, "copied", string(file.Text))

	if want := []string{"Order", "Base", "PageItem", "Item", "Item2"}; !slices.Equal(file.Structs, want) || file.Roots[0] != "Order" {
		t.Errorf("roots %v, structs %v; want structs %v", file.Roots, file.Structs, want)
	}
	text := strings.Join(strings.Fields(string(file.Text)), " ")
	for _, want := range []string{
		"_ struct { } `bits:\"msb\"` Base Ours PageItem `json:\"ours\"` Theirs Item Extra map[string]interface{} Err interface{} }",
		"Rows []Item2 Next *PageItem", "Price money.Amount", "type Unit int", "(*money.Unit)(v).UnmarshalText(b)",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, file.Text)
		}
	}
	if _, err := Source("copied", "", path.Clean, shop.Scope().Lookup("Page").Type().(*types.Named)); err == nil {
		t.Error("a generic type was copied without its arguments")
	}
}

func TestCompactFormsReplaceTheKeys(t *testing.T) {
	shop := packages{}.check(t, "shop", `package shop
		type Item struct{ Count int }
		type Order struct {
			ID    int    "json:\"id\""
			Items []Item "json:\"items,omitempty\""
		}`)
	for form, wants := range map[string][]string{
		harness.ToArray:  {"//msgp:tuple Order Item", `as_array"` + "` ID int Items []Item }", `as_array"` + "` Count int }"},
		harness.KeyAsInt: {"ID int `cbor:\"1,keyasint\"` Items []Item `cbor:\"2,keyasint,omitempty\"`", "Count int `cbor:\"1,keyasint\"`"},
	} {
		file, err := Source("copied", form, path.Clean, shop.Scope().Lookup("Order").Type().(*types.Named))
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(strings.Join(strings.Fields(string(file.Text)), " "), want) {
				t.Errorf("no %q in\n%s", want, file.Text)
			}
		}
	}
}
