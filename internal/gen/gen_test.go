package gen_test

import (
	"bytes"
	"go/format"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/taut/taut/internal/gen"
	"github.com/taut/taut/internal/gen/gentest"
)

// source makes a file of package scratch, in which ' stands for a backquote.
func source(lines ...string) string {
	return strings.ReplaceAll("package scratch\n"+strings.Join(lines, "\n")+"\n", "'", "`")
}

func generate(t *testing.T, m *gentest.Module, output string, types ...string) (*gen.Output, error) {
	return gen.Generate(t.Context(), gen.Request{Dir: m.Dir, Package: ".", Types: types, Formats: []string{"bitpack"}, Output: output})
}

func mustWrite(t *testing.T, m *gentest.Module, output string, types ...string) *gen.Output {
	t.Helper()
	out, err := generate(t, m, output, types...)
	if err == nil {
		err = out.Write()
	}
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestRefusalsSayWhere(t *testing.T) {
	tests := []struct{ name, decls, want string }{
		{"unknown type", "type t struct{}", "has no type T; did you mean t?"},
		{"not a type", "var T int", "a.go:2: T is not a type"},
		{"generic", "type T[E any] struct{ V E }", "a.go:2: T is generic"},
		{"alias of an instance", "type G[E any] struct{ V E }\ntype T = G[int8]", "a.go:3: T is an alias"},
		{"interface", "type T interface{}", "a.go:2: T cannot be given methods"},
		{"method clash", "type T struct{}\nfunc (T) DecodeBits() {}", "a.go:3: T already has DecodeBits"},
		{"field clash", "type T struct{\nAppendBits bool }", "a.go:3: T already has AppendBits"},
		{"nested tag", "type T struct{ In []U 'bits:\"rest\"' }\ntype U struct{\nN uint8 'bits:\"9\"' }", "a.go:4: T.In.N: bitpack: uint8 cannot have 9 bits"},
		{"unusable field", "type T struct{\nC chan int }", "a.go:3: T.C: bitpack: chan int has no bit layout"},
		{"undefined field type", "var x Other\ntype T struct{ V Missing }", "a.go:3: T does not compile: undefined: Missing"},
		{"syntax error", "type T struct{ V uint8 ", "a.go:2:"},
		{"private type", `import "` + gentest.ModulePath + `/lib"` + "\ntype T lib.Private", "lib.go:2: generated code needs the type lib.level"},
		{"hidden field", `import "` + gentest.ModulePath + `/lib"` + "\ntype T lib.Hiding", "lib.go:4: T.base.N: another field hides"},
		{"hidden builtin", "type T struct{ V uint8 }\nfunc len() {}", "a.go:3: this declaration hides Go's own len"},
	}
	m := gentest.NewModule(t, map[string]string{"lib/lib.go": `package lib
		type level uint8
		type Private struct{ L level }
		type base struct{ N uint8 }
		type Hiding struct{ base; N uint8 }`,
	})
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			m.Write("a.go", source(test.decls))
			if _, err := generate(t, m, gen.DefaultOutput, "T"); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q in it", err, test.want)
			}
		})
	}
}

func TestOutputReplacesOnlyGeneratedFilesOfThePackage(t *testing.T) {
	m := gentest.NewModule(t, map[string]string{"a.go": source("type T struct{}"), "b.go": source(), "sub/c.go": "package sub"})
	for output, want := range map[string]string{
		"b.go":     "was not written by taut gen",
		"sub/x.go": "must be in",
		"x.txt":    "would ignore",
		"_x.go":    "would ignore",
	} {
		if _, err := generate(t, m, output, "T"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("output %s: got %v, want %q in it", output, err, want)
		}
	}

	standard := gen.Request{Dir: m.Dir, Package: "unicode", Types: []string{"Range16"}, Formats: gen.Formats(), Output: gen.DefaultOutput}
	if _, err := gen.Generate(t.Context(), standard); err == nil || !strings.Contains(err.Error(), "not a package of your module") {
		t.Errorf("in the standard library: got %v", err)
	}
}

func TestStaleOutputStopsCompilingAndIsReplaced(t *testing.T) {
	text := source(
		"type Level uint8",
		"type Inner struct { L Level 'bits:\"4\"' }",
		"type T struct { Old uint8 'bits:\"3\"'; In [2]Inner }",
		"var _ interface{ DecodeBits([]byte) (int, error) } = (*T)(nil)",
		"var Size, _ = new(T).AppendBits(nil)",
	)
	m := gentest.NewModule(t, map[string]string{"a.go": text})
	mustWrite(t, m, gen.DefaultOutput, "T")
	m.MustGo("build")

	for _, edit := range [][2]string{{`"3"`, `"2"`}, {`"4"`, `"5"`}, {"Level uint8", "Level int8"}, {"Old", "New"}} {
		text = strings.Replace(text, edit[0], edit[1], 1)
		m.Write("a.go", text)
		if out, err := m.Go("build"); err == nil || !strings.Contains(out, gen.DefaultOutput) {
			t.Fatalf("after changing %s, go build gave %v: %s", edit[0], err, out)
		}
		out, err := generate(t, m, gen.DefaultOutput, "T")
		if err != nil {
			t.Fatal(err)
		}
		if err := out.Check(); err == nil || !strings.Contains(err.Error(), "out of date") {
			t.Errorf("after changing %s, Check gave %v", edit[0], err)
		}
		if err := out.Write(); err != nil {
			t.Fatal(err)
		}
		m.MustGo("build")
	}
}

func TestOutputIsReadAsToolsLeaveIt(t *testing.T) {
	m := gentest.NewModule(t, map[string]string{"a.go": source("type T struct{ V uint8 }")})
	out := mustWrite(t, m, gen.DefaultOutput, "T")

	m.Write(gen.DefaultOutput, "\uFEFF"+strings.ReplaceAll(string(out.Source), "\n", "\r\n"))
	if err := out.Check(); err != nil {
		t.Errorf("with Windows line ends: %v", err)
	}

	for _, broken := range []string{"", strings.Replace(string(out.Source), "package scratch", "package renamed", 1), "<<<<<<< HEAD\n" + string(out.Source) + "=======\n"} {
		m.Write(gen.DefaultOutput, broken)
		mustWrite(t, m, gen.DefaultOutput, "T")
		if got, _ := os.ReadFile(filepath.Join(m.Dir, gen.DefaultOutput)); !bytes.Equal(got, out.Source) {
			t.Errorf("the file that started %.12q became:\n%s", broken, got)
		}
	}
}

func TestEmbeddingAGeneratedTypeWarns(t *testing.T) {
	m := gentest.NewModule(t, map[string]string{"a.go": source(
		"type Base struct{ X uint8 }",
		"type Child struct{ *Base; Y uint8 }",
		"type Grandchild struct{ Child }",
		"type Generated struct{ Base; Y uint8 }",
		"type Holder struct{ B Base }",
	)})
	got := mustWrite(t, m, gen.DefaultOutput, "Base", "Generated").Warnings
	if len(got) != 2 || !strings.Contains(got[0], "a.go:3: Child embeds Base") || !strings.Contains(got[1], "a.go:4: Grandchild embeds Base") {
		t.Errorf("got the warnings %q", got)
	}
}

func TestAwkwardPackagesCompile(t *testing.T) {
	m := gentest.NewModule(t, map[string]string{
		"lib/internal/id/id.go": "package id\ntype ID uint16",
		"lib/lib.go": `package binary
			import "` + gentest.ModulePath + `/lib/internal/id"
			type ID = id.ID
			type Pair[E any] struct{ A, B E; hidden int }`,
		"a.go": source(
			`import other "`+gentest.ModulePath+`/lib"`,
			"type ( v uint8; src int8; r uint16; w struct{ N v }; dst []w )",
			"var bitpackwire, math int",
			"func min() {}",
			"type Shared struct{ S string 'bits:\"term=0\"' }",
			"type A struct{ _ struct{} 'bits:\"msb\"'; V v; S src; R r; F float32; D dst 'bits:\"prefix=8\"'; ID other.ID; P other.Pair[r]; In Shared }",
			"type Fixed struct{ V v; S src; R r; ID other.ID }",
			"type B struct{ In Shared; Größe bool \"bits:\\\"1\\\" note:\\\"` %d */ \\\\n\\\"\"; Call func(...int) <-chan error 'bits:\"-\"' }",
		),
		"a_test.go": source("var binary int", "func appendBitsShared() {}"),
		"tagged.go": "//go:build !never\n\n" + source("type C struct{ In Shared }"),
	})
	files := map[string][]string{gen.DefaultOutput: {"A", "Fixed", "A"}, "b_gen.go": {"B"}, "c_gen.go": {"C"}}
	first := map[string][]byte{}
	for output, types := range files {
		first[output] = mustWrite(t, m, output, types...).Source
	}
	m.MustGo("vet", ".")
	m.MustGo("build", "-tags", "never", ".")

	for output, types := range files {
		again := mustWrite(t, m, output, types...).Source
		if formatted, _ := format.Source(again); !bytes.Equal(formatted, first[output]) {
			t.Errorf("%s changes with gofmt or a second run", output)
		}
	}
	if _, err := generate(t, m, "twice.go", "B"); err == nil || !strings.Contains(err.Error(), "b_gen.go:") {
		t.Errorf("generating B into a second file gave %v", err)
	}
}

func TestStaleOutputOfADependencyIsNoObstacle(t *testing.T) {
	m := gentest.NewModule(t, map[string]string{
		"lib/lib.go":      "package lib\ntype Point struct{ X, Y int8 }",
		"lib/taut_gen.go": "package lib\nvar _ struct{ X int8 } = Point{}",
		"a.go":            source(`import "`+gentest.ModulePath+`/lib"`, "type T struct{ At lib.Point }"),
	})
	if out := mustWrite(t, m, gen.DefaultOutput, "T"); !bytes.Contains(out.Source, []byte("v.At.Y")) {
		t.Errorf("got:\n%s", out.Source)
	}
}
