package packet_test

import (
	"testing"

	"github.com/taut/taut/packet"
)

func TestResetForgetsThePacketAndKeepsItsBuffer(t *testing.T) {
	for name, spoil := range map[string]func(*packet.Writer){
		"a whole packet":     func(*packet.Writer) {},
		"an error":           func(w *packet.Writer) { w.WritePaddedString("abc", 2) },
		"an unfilled length": func(w *packet.Writer) { w.ReserveLength(packet.Framing{Prefix: 1}) },
	} {
		old := make([]byte, 1, 16)
		w := packet.NewWriter(old)
		w.WriteUint8(7)
		spoil(w)

		w.Reset([]byte("head"))
		if w.Position() != 0 {
			t.Errorf("after %s, the position is %d", name, w.Position())
		}
		w.WriteUint8('x')
		if got, err := w.Finish(); string(got) != "headx" || err != nil || old[:2][1] != 7 {
			t.Errorf("after %s: %q, %v; the old buffer has %x", name, got, err, old[:2])
		}
		w.Start('y')
		if got, _ := w.Finish(); string(got) != "heady" {
			t.Errorf("after %s, the next packet is %q", name, got)
		}
	}
}
