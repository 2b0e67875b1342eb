package stdbinary

import (
	"testing"

	"github.com/taut/taut/internal/lab/harness"
)

func TestPackets(t *testing.T) { harness.Verify(t, "packets") }
