package protocols

import "github.com/taut/taut/internal/lab/suite/packets"

// The layouts of IP and what it carries. Their checksums are plain fields.
var (
	IPv4Layout = Layout[packets.IPv4]{"ipv4-tcp", source.ipv4, ipv4Wire}
	UDPLayout  = Layout[UDP]{"udp", source.udp, (*UDP).wire}
	ICMPLayout = Layout[ICMP]{"icmp", source.icmp, (*ICMP).wire}
)

// ipv4 returns a SYN, data, or a selective acknowledgment, with the options that
// Linux gives each.
func (s source) ipv4() packets.IPv4 {
	option := func(kind, size uint8) packets.TaggedOption {
		return packets.TaggedOption{Kind: kind, Len: 2 + size, Data: s.bytes(int(size))}
	}
	nop, timestamps := packets.TaggedOption{Kind: 1}, option(8, 8)
	t := packets.TCP{
		SourcePort: s.uint16(), DestinationPort: s.uint16(), Sequence: s.Uint32(), Acknowledgment: s.Uint32(),
		Window: s.uint16(), Checksum: s.uint16(),
	}
	switch s.IntN(8) {
	case 0:
		t.SYN, t.Options = true, []packets.TaggedOption{option(2, 2), option(4, 0), timestamps, nop, option(3, 1)}
	case 1:
		t.ACK, t.Options = true, []packets.TaggedOption{nop, nop, timestamps, nop, nop, option(5, 8)}
	case 2:
		t.ACK, t.FIN = true, s.oneIn(2)
	default:
		t.ACK, t.PSH, t.Options, t.Payload = true, s.oneIn(2), []packets.TaggedOption{nop, nop, timestamps}, s.payload()
	}
	t.Offset = uint8(5 + len(optionsWire(t.Options))/4)

	p := packets.IPv4{
		Version: 4, IHL: 5, ID: s.uint16(), Flags: 2, TTL: s.uint8(), Protocol: 6, Checksum: s.uint16(),
		Source: [4]byte(s.bytes(4)), Destination: [4]byte(s.bytes(4)), TCP: t,
	}
	if s.oneIn(16) {
		p.IHL, p.Options = 6, []packets.TaggedOption{option(0x94, 2)} // router alert
	}
	p.Total = uint16(4*int(p.IHL+t.Offset) + len(t.Payload))
	return p
}

func ipv4Wire(p *packets.IPv4) []byte { return join(ipv4Header(p), tcpWire(&p.TCP)) }

func ipv4Header(p *packets.IPv4) []byte {
	return join(p.Version<<4|p.IHL, p.Service, p.Total, p.ID, uint16(p.Flags)<<13|p.Fragment, p.TTL, p.Protocol, p.Checksum,
		p.Source, p.Destination, optionsWire(p.Options))
}

func tcpWire(t *packets.TCP) []byte {
	return join(t.SourcePort, t.DestinationPort, t.Sequence, t.Acknowledgment,
		t.Offset<<4|flags(t.NS), flags(t.CWR, t.ECE, t.URG, t.ACK, t.PSH, t.RST, t.SYN, t.FIN),
		t.Window, t.Checksum, t.Urgent, optionsWire(t.Options), t.Payload)
}

func optionsWire(options []packets.TaggedOption) (w []byte) {
	for _, o := range options {
		if w = join(w, o.Kind); o.Kind > 1 {
			w = join(w, o.Len, o.Data)
		}
	}
	return w
}

// UDP is a datagram.
type UDP struct {
	_                           struct{} `bits:"msb"`
	SourcePort, DestinationPort uint16
	Length, Checksum            uint16
	Payload                     []byte `bits:"size=Length-8"`
}

func (s source) udp() UDP {
	payload := s.payload()
	return UDP{SourcePort: s.uint16(), DestinationPort: s.uint16(), Length: uint16(8 + len(payload)), Checksum: s.uint16(), Payload: payload}
}

func (p *UDP) wire() []byte {
	return join(p.SourcePort, p.DestinationPort, p.Length, p.Checksum, p.Payload)
}

// ICMP is an echo request or reply.
type ICMP struct {
	_                      struct{} `bits:"msb"`
	Type, Code             uint8
	Checksum, ID, Sequence uint16
	Payload                []byte `bits:"rest"`
}

func (s source) icmp() ICMP {
	return ICMP{Type: pick[uint8](s, 0, 8), Checksum: s.uint16(), ID: s.uint16(), Sequence: s.uint16(), Payload: s.payload()}
}

func (p *ICMP) wire() []byte { return join(p.Type, p.Code, p.Checksum, p.ID, p.Sequence, p.Payload) }
