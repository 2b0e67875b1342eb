package taut

import (
	"testing"

	"github.com/taut/taut/internal/lab/harness"
)

func TestDeltas(t *testing.T) { harness.Verify(t, "deltas") }
