package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

// newerSource compiles only in a module that says Go 1.27.
const newerSource = `package shop

import "math/rand/v2"

type Order struct {
	Kind, Count uint8
}

func (Order) Pick[T any](choices ...T) T { return choices[rand.IntN(len(choices))] }
`

func inNewerModule(t *testing.T) {
	tool := testenv.Tool(t, "go")
	inDirectory(t, map[string]string{"go.mod": "module example.com/shop\n\ngo 1.27\n\ntoolchain go1.27.3\n", "shop.go": newerSource})
	t.Setenv("GOTOOLCHAIN", "auto")
	if out, err := exec.Command(tool, "version").CombinedOutput(); err != nil {
		testenv.Missing(t, "Go 1.27 cannot be had: %s", out)
	}
}

func TestATypeOfANewerGoIsInspected(t *testing.T) {
	inNewerModule(t)
	if status, got := runLine(t, "07 c8", "inspect --type example.com/shop.Order --hex"); status != 0 || !strings.Contains(got, "200") {
		t.Errorf("status %d:\n%s", status, got)
	}
}

func TestAModuleOfANewerGoIsVetted(t *testing.T) {
	inNewerModule(t)
	wantVet(t, "./...")
	if err := os.WriteFile("wide.go", []byte("package shop\n\ntype Wide struct {\n\tN uint8 `bits:\"9\"`\n}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	wantVet(t, "./...", "wide.go:4:2: ")
}
