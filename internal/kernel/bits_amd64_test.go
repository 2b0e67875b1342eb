//go:build !purego

package kernel

import (
	"encoding/binary"
	"testing"
)

func TestPEXTIsAvoidedWhereItIsMicrocoded(t *testing.T) {
	for _, c := range []struct {
		name, vendor string
		signature    uint32
		want         bool
	}{
		{"Excavator", "AuthenticAMD", 0x660f01, true},
		{"Zen 2", "AuthenticAMD", 0x830f10, true},
		{"Dhyana", "HygonGenuine", 0x900f01, true},
		{"Zen 3", "AuthenticAMD", 0xa00f11, false},
		{"Zen 5", "AuthenticAMD", 0xb40f40, false},
		{"Haswell", "GenuineIntel", 0x306c3, false},
	} {
		if got := microcodedPEXT(binary.LittleEndian.Uint32([]byte(c.vendor)), c.signature); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
