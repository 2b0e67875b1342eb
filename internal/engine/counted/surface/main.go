// Surface writes the API that the four binary formats have in common, so that it
// is written, and documented, once. Each package runs it with go generate.
package main

import (
	_ "embed"
	"log"
	"os"
	"strings"
)

//go:embed surface.go.txt
var surface string

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: surface FORMAT")
	}
	format := os.Args[1]
	symbols := ""
	length := "The length must be known: -1 is [taut.ErrUnsupportedType]."
	count := "The length n is the input's claim: allocate nothing by it."
	switch format {
	case "Binc":
		symbols = " If it uses symbols, it is a\n// copy in which they are spelled out."
	case "CBOR":
		length = "If n is -1 the length is indefinite, which\n// [taut.Deterministic] refuses."
		count += "\n// It is -1 if the length is indefinite."
	}
	source := strings.NewReplacer("PACKAGE", os.Getenv("GOPACKAGE"), "FORMAT", format,
		"SYMBOLS", symbols, "LENGTH", length, "COUNT", count).Replace(surface)
	if err := os.WriteFile("surface.go", []byte(source), 0o644); err != nil {
		log.Fatal(err)
	}
}
