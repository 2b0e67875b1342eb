package bitpackgen_test

import (
	_ "embed"
	"regexp"
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
)

var (
	//go:embed testdata/corners.go
	cornersSource string
	//go:embed testdata/corners_test.go
	cornersTest string
)

func TestUnusualTypesPassVetAndAgreeWithReflection(t *testing.T) {
	m := gentest.NewModule(t, map[string]string{
		"corners.go":      cornersSource,
		"corners_test.go": cornersTest,
		"lib/lib.go":      "package lib\ntype head struct{ Len uint8 }\ntype Framed struct{ head; Data []byte `bits:\"size=Len\"` }",
	})
	var types []string
	for _, match := range regexp.MustCompile(`walk\[(\w\w+)\]`).FindAllStringSubmatch(cornersTest, -1) {
		types = append(types, match[1])
	}
	m.Generate(types, "bitpack")
	m.MustGo("test", "-vet=all", ".")
}
