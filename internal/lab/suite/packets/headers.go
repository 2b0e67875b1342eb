package packets

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// Headers is what a library must find in an IPv4 packet that carries TCP.
type Headers struct {
	ID                          uint16
	TTL                         uint8
	Source, Destination         [4]byte
	IPOptions                   []Option
	SourcePort, DestinationPort uint16
	Sequence, Acknowledgment    uint32
	SYN, ACK                    bool
	Window                      uint16
	TCPOptions                  []Option
	Payload                     []byte
}

// An Option is one of IPv4 or TCP. Kinds 0 and 1 have no length and no data.
type Option struct {
	Kind uint8
	Data []byte
}

// RegisterHeaders enters a decoder of both headers, every field and option,
// into a reused T. report, which is not timed, says what it found.
func RegisterHeaders[T any](c harness.Case, decode func(src []byte, v *T) error, report func(*T) Headers) {
	c.Workload, c.Operation = "ipv4-tcp", result.Decode
	harness.Register(Suite, func(p *harness.Plan) {
		p.Time(c, func() (harness.Op, error) {
			want := several(rotation, newSource(p.Seed).headers)
			wires, size := make([][]byte, len(want)), 0
			for i := range want {
				wires[i] = want[i].wire()
				size += len(wires[i])
			}

			var out T
			var at int
			var err error
			run := func(n int) {
				for ; n > 0 && err == nil; n-- {
					at = (at + 1) % rotation
					err = decode(wires[at], &out)
				}
			}
			check := func() error {
				if err != nil {
					return err
				}
				// Printing makes an empty slice equal to a nil one.
				if got, want := fmt.Sprint(report(&out)), fmt.Sprint(want[at]); got != want {
					return fmt.Errorf("read %s, want %s", got, want)
				}
				return nil
			}
			for range rotation {
				run(1)
				if err := check(); err != nil {
					return harness.Op{}, harness.Failf(result.Wrong, "%v", err)
				}
			}
			return harness.Op{Run: run, Check: check, Bytes: size / rotation}, nil
		})
	})
}

// headers returns a SYN or an ACK, with the options that Linux gives it. The
// payload is short, since a library that borrows it does no work on it.
func (s source) headers() Headers {
	noise := func(n int) []byte { return s.chunk(n).Data }
	h := Headers{
		ID: s.short().V, TTL: s.byte().V, Source: [4]byte(noise(4)), Destination: [4]byte(noise(4)),
		IPOptions:  []Option{{Kind: 0x94, Data: []byte{0, 0}}}, // router alert
		SourcePort: s.short().V, DestinationPort: s.short().V,
		Sequence: s.Uint32(), Acknowledgment: s.Uint32(), Window: s.short().V,
	}
	nop, timestamps := Option{Kind: 1}, Option{8, noise(8)}
	if s.IntN(2) == 0 {
		h.SYN, h.TCPOptions = true, []Option{{2, noise(2)}, {4, nil}, timestamps, nop, {3, noise(1)}}
	} else {
		h.ACK, h.TCPOptions, h.Payload = true, []Option{nop, nop, timestamps}, noise(2)
	}
	return h
}

// wire leaves the checksums zero: no entry checks them.
func (h *Headers) wire() []byte {
	be := binary.BigEndian
	ip := appendOptions(make([]byte, 20), h.IPOptions)
	tcp := appendOptions(make([]byte, 20), h.TCPOptions)

	ip[0], ip[8], ip[9] = 0x40|byte(len(ip)/4), h.TTL, 6
	be.PutUint16(ip[2:], uint16(len(ip)+len(tcp)+len(h.Payload)))
	be.PutUint16(ip[4:], h.ID)
	copy(ip[12:], h.Source[:])
	copy(ip[16:], h.Destination[:])

	be.PutUint16(tcp[0:], h.SourcePort)
	be.PutUint16(tcp[2:], h.DestinationPort)
	be.PutUint32(tcp[4:], h.Sequence)
	be.PutUint32(tcp[8:], h.Acknowledgment)
	tcp[12] = byte(len(tcp)/4) << 4
	if h.SYN {
		tcp[13] |= 0x02
	}
	if h.ACK {
		tcp[13] |= 0x10
	}
	be.PutUint16(tcp[14:], h.Window)
	return slices.Concat(ip, tcp, h.Payload)
}

func appendOptions(dst []byte, options []Option) []byte {
	for _, o := range options {
		if dst = append(dst, o.Kind); o.Kind > 1 {
			dst = append(append(dst, byte(2+len(o.Data))), o.Data...)
		}
	}
	return dst
}
