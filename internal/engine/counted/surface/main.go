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
	source := strings.NewReplacer("PACKAGE", os.Getenv("GOPACKAGE"), "FORMAT", os.Args[1]).Replace(surface)
	if err := os.WriteFile("surface.go", []byte(source), 0o644); err != nil {
		log.Fatal(err)
	}
}
