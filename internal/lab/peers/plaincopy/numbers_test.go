package plaincopy

import (
	"testing"

	"github.com/taut/taut/internal/lab/harness"
)

func TestNumbers(t *testing.T) { harness.Verify(t, "numbers") }
