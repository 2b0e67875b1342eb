package bitpackwire_test

import (
	"testing"

	"github.com/taut/taut/wire/bitpackwire"
)

// The generator's tests compare this package with reflection, but not the words
// of its errors.
func TestMessagesSayWhereAndWhy(t *testing.T) {
	run := bitpackwire.Run{Bits: 24, Fields: []bitpackwire.Field{
		{Path: "_", Bits: 8, Constant: true, Min: 0x47},
		{Path: "Head.ID", Bits: 16, Bytes: true},
	}}
	for want, fault := range map[string]*bitpackwire.Fault{
		"bitpack: T.Rows[3].At[1].X: 20 does not fit in 4 bits (0 to 15)":             bitpackwire.Overflow(uint8(20), 0, 15).In("At[1].X").At(3).In("Rows"),
		"bitpack: T.N: -9 is outside the field's range (-1 to 6)":                     bitpackwire.Overflow(-9, -1, 6).In("N"),
		"bitpack: T._ at byte 0: found 0x1, want the constant 0x47":                   run.Refuse([]byte{1}),
		"bitpack: T.Head.ID[1] at byte 2: need 8 bits, and the input has 0 bits left": run.Refuse([]byte{0x47, 0}),
	} {
		if got := fault.Public("T").Error(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
