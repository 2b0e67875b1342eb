package taut

import (
	"testing"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/bitfields"
)

func TestBitfields(t *testing.T) { harness.Verify(t, bitfields.Suite) }
