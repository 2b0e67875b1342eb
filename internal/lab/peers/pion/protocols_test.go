package pion

import (
	"testing"

	"github.com/taut/taut/internal/lab/harness"
)

func TestProtocols(t *testing.T) { harness.Verify(t, "protocols") }
