package main

import (
	"os"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

func TestLayoutsAreDrawn(t *testing.T) {
	testenv.Tool(t, "go")
	for _, c := range []struct {
		golden, typeName, hex string
		status                int
	}{
		{"header", "Header", "", 0},
		{"header-values", "Header", "82e0020100015f90deadbeef00000001000000026869", 0},
		{"tree", "tree", "", 0},
		{"control", "Control", "", 0},
		{"tree-cut-short", "tree", "01 0100 0200 15" + strings.Repeat("ab", 20) + "02 68 07 02", exitFailure},
		{"wrong", "Wrong", "", exitFailure},
	} {
		line := "inspect --type ./testdata/rtp." + c.typeName
		if c.hex != "" {
			line += " --hex"
		}
		status, got := runLine(t, c.hex, line)
		if want, err := os.ReadFile("testdata/rtp/" + c.golden + ".txt"); status != c.status || got != string(want) {
			t.Errorf("%s: status %d, %v:\n%s\nwant %d:\n%s", c.golden, status, err, got, c.status, want)
		}
	}
}
