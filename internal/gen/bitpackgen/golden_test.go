package bitpackgen_test

import (
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
)

func TestGoldenOutputIsCurrent(t *testing.T) { gentest.Current(t, "internal/specimen/specimen.go") }
