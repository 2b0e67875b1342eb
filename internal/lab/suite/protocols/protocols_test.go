package protocols

import (
	"encoding/binary"
	"strings"
	"testing"
)

// A fault in one packet of the rotation must keep an entry from being timed.
func TestEveryPacketIsChecked(t *testing.T) {
	packets, wires := UDPLayout.packets(1)
	for _, spoiled := range []int{-1, 0, rotation - 1} {
		spoil := func(p UDP) UDP {
			if spoiled >= 0 && p.SourcePort == packets[spoiled].SourcePort {
				p.Checksum++
			}
			return p
		}
		e := Entry[UDP, UDP]{
			Fill:   func(v, p *UDP) { *v = spoil(*p) },
			Report: func(v *UDP) UDP { return spoil(*v) },
			Encode: func(values []UDP) ([]byte, error) { return values[len(values)-1].wire(), nil },
			Decode: func(wires [][]byte, v *UDP) error {
				src, be := wires[len(wires)-1], binary.BigEndian
				*v = UDP{SourcePort: be.Uint16(src), DestinationPort: be.Uint16(src[2:]), Length: be.Uint16(src[4:]), Checksum: be.Uint16(src[6:]), Payload: src[8:]}
				return nil
			},
		}
		op, decodeErr := e.decoding(packets, wires)
		_, encodeErr := e.encoding(packets, wires)
		if spoiled >= 0 {
			if decodeErr == nil || !strings.Contains(decodeErr.Error(), "Checksum") || encodeErr == nil {
				t.Errorf("packet %d spoiled: decoding gave %v, and encoding %v", spoiled, decodeErr, encodeErr)
			}
			continue
		}
		if decodeErr != nil || encodeErr != nil {
			t.Fatal(decodeErr, encodeErr)
		}
		op.Run(2*rotation + 7)
		if err := op.Check(); err != nil {
			t.Error(err)
		}
	}
}
