package main

import (
	"os"
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
)

func TestGenRefusesBadFlags(t *testing.T) {
	wantOutput(t, exitUsage, "--type needs", "gen", "--format", "bitpack")
	wantOutput(t, exitUsage, "--format needs", "gen", "--type", "T")
	wantOutput(t, exitUsage, `unknown format "xml"`, "gen", "--type", "T", "--format", "xml")
}

func TestGenWritesChecksAndKeepsItsOutput(t *testing.T) {
	const types = "package shop\ntype Base struct{ N uint8 }\ntype Child struct{ Base }\n"
	m := gentest.NewModule(t, map[string]string{"shop/types.go": types})
	t.Chdir(m.Dir)
	generate := []string{"gen", "--type", "Base", "--format", "bitpack", "./shop"}
	check := append([]string{"gen", "--check"}, generate[1:]...)

	wantOutput(t, exitFailure, "taut_gen.go is missing", check...)
	wantOutput(t, 0, "types.go:3: Child embeds Base", generate...)
	before, err := os.ReadFile("shop/taut_gen.go")
	if err != nil {
		t.Fatal(err)
	}

	m.Write("shop/types.go", "package shop\ntype Base struct{ N int }\n")
	wantOutput(t, exitFailure, "types.go:2: Base.N", generate...)
	if after, _ := os.ReadFile("shop/taut_gen.go"); string(after) != string(before) {
		t.Error("a failed run changed the output")
	}

	m.Write("shop/types.go", types)
	wantOutput(t, 0, "", check...)
}
