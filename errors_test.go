package taut_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/fault"
)

func TestMessageSaysWhereAndWhy(t *testing.T) {
	tooWide := fault.New(taut.ErrFieldOverflow, fault.NoOffset, "20 does not fit in 4 bits (0 to 15)")
	for want, err := range map[string]error{
		"bitpack: Packet.WeaponID: 20 does not fit in 4 bits (0 to 15)": tooWide.Field("WeaponID").Public("bitpack", "Packet"),
		`cbor: Team[3].Items["axe"] at byte 7: EOF`:                     fault.Wrap(io.EOF, 7).Key("axe").Field("Items").Index(3).Public("cbor", "Team"),
		"cbor: [7] at byte 1: EOF":                                      fault.Wrap(io.EOF, 1).AnyKey(uint8(7)).Public("cbor", ""),
		"at byte 0: limit exceeded":                                     &taut.Error{Err: taut.ErrLimit},
	} {
		if err.Error() != want {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestLongPathKeepsBothEnds(t *testing.T) {
	f := fault.Wrap(taut.ErrLimit, 0).Field("Leaf")
	for range 1000 {
		f.Field("Next")
	}
	e, _ := errors.AsType[*taut.Error](f.Field("Top").Public("msgpack", "Node"))
	if want := "Top" + strings.Repeat(".Next", 15) + "..." + strings.Repeat("Next.", 15) + "Leaf"; e.Path != want {
		t.Errorf("got %s, want %s", e.Path, want)
	}
}

func TestInsufficientDataIsUnexpectedEOF(t *testing.T) {
	if err := fault.Wrap(taut.ErrInsufficientData, 0).Public("bulk", ""); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("%v does not match io.ErrUnexpectedEOF", err)
	}
}
