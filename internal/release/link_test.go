package release

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
)

const program = `package main

import (
	"os"

	format "github.com/taut/taut/FORMAT"
)

func main() {
	var v struct{ N uint32 }
	b, _ := format.Marshal(&v)
	if format.Unmarshal(b, &v) != nil {
		os.Exit(1)
	}
}
`

func TestOneFormatLinksNoOtherAndAddsLittle(t *testing.T) {
	formats := []string{"binc", "bitpack", "cbor", "json", "msgpack", "simple"}
	files := map[string]string{"empty/main.go": "package main\n\nimport \"os\"\n\nfunc main() { os.Exit(0) }\n"}
	for _, format := range formats {
		files[format+"/main.go"] = strings.Replace(program, "FORMAT", format, 1)
	}
	m := gentest.NewModule(t, files)
	m.MustGo("build", "-ldflags=-s -w", "-o", "bin/", "./...")
	size := func(name string) int64 {
		paths, _ := filepath.Glob(filepath.Join(m.Dir, "bin", name+"*"))
		info, err := os.Stat(strings.Join(paths, ""))
		if err != nil {
			t.Fatal(err)
		}
		return info.Size()
	}

	for _, format := range formats {
		deps := m.MustGo("list", "-deps", "./"+format)
		for _, other := range formats {
			if linked := strings.Contains(deps, module+"/"+other+"\n") || strings.Contains(deps, "/"+other+"token\n"); linked != (other == format) {
				t.Errorf("a program with %s links %s: %t", format, other, linked)
			}
		}
		// Any tag may turn up at run time, so bitpack links all of its compiler, and CBOR the
		// arithmetic of bignums and fractions.
		added, limit := float64(size(format)-size("empty"))/(1<<20), cmp.Or(map[string]float64{"bitpack": 1.3, "cbor": 1.2}[format], 1.1)
		if t.Logf("%s adds %.2f MiB", format, added); added > limit {
			t.Errorf("%s adds more than %v MiB", format, limit)
		}
	}
}

func TestAnOptionIsLinkedOnlyIfItIsCalled(t *testing.T) {
	// Each option, and a symbol that only it needs.
	options := map[string]string{
		"taut.Convert[int, bool](nil, nil)": ".ConversionCoder",
		"taut.Switch[error](taut.Union{})":  ".UnionCoder",
		"taut.JSONHooks()":                  ".JSONHookCoder",
		"taut.Exact()":                      ".ExactCoder",
		"format.LikeVmihailenco()":          "/like/vmihailenco.(",
	}
	m := gentest.NewModule(t, nil)
	for _, called := range append(slices.Collect(maps.Keys(options)), "taut.Strict()") {
		m.Write("main.go", strings.NewReplacer(
			"FORMAT", "msgpack", `"os"`, `"os"; "`+module+`"`, "format.", "format.With(taut.Borrow(), "+called+").").Replace(program))
		m.MustGo("build", "-o", "program")
		symbols := m.MustGo("tool", "nm", "program")
		for option, symbol := range options {
			if linked := strings.Contains(symbols, symbol); linked != (option == called) {
				t.Errorf("a program with %s links %s: %t", called, symbol, linked)
			}
		}
	}
}
