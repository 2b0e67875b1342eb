package vet_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/vet"
)

func TestFindingsAreThoseThatTheSourceWants(t *testing.T) {
	testenv.Tool(t, "go")
	analysistest.Run(t, testenv.Root(), vet.Analyzer,
		"./vet/testdata/arguments", "./vet/testdata/bits", "./vet/testdata/nibble", "./vet/testdata/silent", "./vet/testdata/unknown")
}
