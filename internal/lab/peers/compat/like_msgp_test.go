package compat

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

// msgp works from source, so this test writes random types as source, twice. One
// copy gets msgp's generated file, and taut codes the fields of the other.
// testdata/msgp has the hand-written hooks, and the program that compares the two.

// A writer writes the declarations of random types.
type writer struct {
	*rand.Rand
	structs []string // declared so far
}

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) typeExpr(depth int) string {
	switch n := w.IntN(14); {
	case depth == 0 || n > 6:
		return w.pick("bool", "string", "[]byte", "[]byte", "[3]byte", "int", "int8", "int16", "int32", "int64", "uint", "uint16", "uint64",
			"float32", "float64", "complex64", "complex128", "any", "time.Time", "time.Duration", "Level", "Names", "[]Level", "hooks.Money")
	case n == 0:
		return "[]" + w.typeExpr(depth-1)
	case n == 1:
		return "[2]" + w.typeExpr(depth-1)
	case n == 2:
		return "map[string]" + w.typeExpr(depth-1)
	case n == 3:
		return "*" + w.pick("int", "string", "time.Time", "hooks.Money", w.pick(w.structs...))
	case n == 4:
		return "struct{ A " + w.typeExpr(0) + " }"
	}
	return w.pick(w.structs...)
}

func (w *writer) field(i int) string {
	name, typ, options := fmt.Sprint("F", i), w.typeExpr(2), ""
	switch w.IntN(24) {
	case 0:
		typ, options = w.pick("hooks.Point", "*hooks.Point", "hooks.Both", "*hooks.Both"), ",extension"
	case 1:
		typ = w.pick("hooks.Both", "func()", "[]chan int")
	case 2:
		return fmt.Sprintf("f%d int\nF%[1]d int", i)
	case 3:
		typ, options = "Level", ",omitzero"
	}
	for _, option := range []string{",omitempty", ",allownil", ",zerocopy", ",limit=1000"} {
		// msgp writes a test for emptiness that does not compile for most structs.
		compiles := option != ",omitempty" || typ[0] != 'T' && typ[0] != 'h'
		// These two change which empty byte slices are nil: see docs/migrating.md.
		nested := (option == ",zerocopy" || option == ",limit=1000") && strings.Contains(typ, "byte") && typ != "[]byte"
		if w.IntN(4) == 0 && compiles && !nested {
			options += option
		}
	}
	tag := w.pick("msg", "msg", "msg", "msgpack", "json")
	if strings.Contains(options, "extension") { // without which the type has no hooks
		tag = "msg"
	}
	return fmt.Sprintf("%s %s `%s:%q`", name, typ, tag, w.pick("", "", "-", fmt.Sprint("k", i))+options)
}

func (w *writer) declarations(n int) string {
	var src strings.Builder
	for i := range n {
		fmt.Fprintf(&src, "type T%d struct {\n", i)
		switch w.IntN(6) {
		case 0:
			fmt.Fprintln(&src, w.pick("", "*")+w.pick(w.structs...), w.pick("", "`msg:\"named\"`"))
		case 1:
			fmt.Fprintln(&src, "Small `msg:\",flatten\"`")
		case 2:
			fmt.Fprintln(&src, "S Small `msg:\",omitempty\"`\nL Large `msg:\",omitempty\"`\nM hooks.Money `msg:\",omitempty\"`")
		}
		for j := range w.IntN(7) {
			fmt.Fprintln(&src, w.field(j))
		}
		fmt.Fprintln(&src, "}")
		w.structs = append(w.structs, fmt.Sprint("T", i))
	}
	return src.String() + "var All = []any{" + strings.Join(w.structs, "{}, ") + "{}}\n"
}

func TestLikeMsgpOnRandomTypes(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	program, scratch := filepath.Join(here, "testdata", "msgp"), t.TempDir()
	run := func(args ...string) {
		t.Helper()
		args = append([]string{"run", "-modfile", filepath.Join(here, "..", "peers.mod")}, args...)
		out, err := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%.6000s", err, out)
		}
	}
	write := func(name string, content []byte) string {
		t.Helper()
		path := filepath.Join(scratch, name)
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}

	w := writer{Rand: rand.New(rand.NewPCG(1, 4)), structs: []string{"Small", "Large"}}
	types := write("types.go", append(must(os.ReadFile(filepath.Join(program, "types.go.txt"))), w.declarations(150)...))
	methods := filepath.Join(scratch, "methods.go")
	run("github.com/tinylib/msgp", "-file", types, "-o", methods, "-io=false", "-tests=false")
	overlay := must(json.Marshal(map[string]any{"Replace": map[string]string{
		filepath.Join(program, "plain", "types.go"):       types,
		filepath.Join(program, "generated", "types.go"):   types,
		filepath.Join(program, "generated", "methods.go"): methods,
	}}))
	run("-overlay", write("overlay.json", overlay), program)
}
