package tautgen

import (
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/bitfields"
	"github.com/taut/taut/internal/lab/suite/packets"
)

func TestGeneratedCodeIsCurrent(t *testing.T) { gentest.Current(t, "types.go") }

func TestBitfields(t *testing.T) { harness.Verify(t, bitfields.Suite) }

func TestPackets(t *testing.T) { harness.Verify(t, packets.Suite) }

func TestProtocols(t *testing.T) { harness.Verify(t, "protocols") }
