package protocols

import (
	"cmp"
	"reflect"

	"github.com/taut/taut/internal/lab/suite/packets"
	"github.com/taut/taut/internal/lab/value"
)

// The layouts with unions, and with checksums that every entry checks and works out.
var (
	CheckedICMPLayout = Layout[CheckedICMP]{"icmp-sum", source.checkedICMP, (*CheckedICMP).wire}
	CheckedTCPLayout  = Layout[CheckedIPv4]{"ipv4-tcp-sums", carrying(ProtocolTCP), (*CheckedIPv4).wire}
	CheckedUDPLayout  = Layout[CheckedIPv4]{"ipv4-udp-sums", carrying(ProtocolUDP), (*CheckedIPv4).wire}
	MixedLayout       = Layout[CheckedIPv4]{"ipv4-mixed-sums", carrying(ProtocolICMP, ProtocolTCP, ProtocolTCP, ProtocolUDP), (*CheckedIPv4).wire}
)

// What a CheckedIPv4 may carry.
const (
	ProtocolICMP = 1
	ProtocolTCP  = 6
	ProtocolUDP  = 17
)

// CheckedIPv4 is a packet whose Protocol selects its body.
type CheckedIPv4 struct {
	_                   struct{} `bits:"msb"`
	Version, IHL        uint8    `bits:"4"`
	Service             uint8
	Total, ID           uint16
	Flags               uint8  `bits:"3"`
	Fragment            uint16 `bits:"13"`
	TTL, Protocol       uint8
	Checksum            uint16 `bits:"sum=inet,over=:Options"`
	Source, Destination [4]byte
	Options             []packets.TaggedOption `bits:"size=IHL*4-20"`
	Body                struct {
		ICMP CheckedICMP `bits:"case=1"`
		TCP  CheckedTCP  `bits:"case=6"`
		UDP  CheckedUDP  `bits:"case=17"`
	} `bits:"switch=Protocol,size=Total-IHL*4"`
}

// CheckedICMP is ICMP with its sum.
type CheckedICMP struct {
	_            struct{} `bits:"msb"`
	Type, Code   uint8
	Checksum     uint16 `bits:"sum=inet,over=:"`
	ID, Sequence uint16
	Payload      []byte `bits:"rest"`
}

// CheckedUDP is UDP with its sum.
type CheckedUDP struct {
	_                           struct{} `bits:"msb"`
	SourcePort, DestinationPort uint16
	Length                      uint16
	Checksum                    uint16 `bits:"sum=udp,over=:,pseudo=^Source:^Destination:17"`
	Payload                     []byte `bits:"size=Length-8"`
}

// CheckedTCP is packets.TCP with its sum.
type CheckedTCP struct {
	_                                          struct{} `bits:"msb"`
	SourcePort, DestinationPort                uint16
	Sequence, Acknowledgment                   uint32
	Offset                                     uint8 `bits:"4"`
	_                                          uint8 `bits:"3"`
	NS, CWR, ECE, URG, ACK, PSH, RST, SYN, FIN bool  `bits:"1"`
	Window                                     uint16
	Checksum                                   uint16 `bits:"sum=inet,over=:,pseudo=^Source:^Destination:6"`
	Urgent                                     uint16
	Options                                    []packets.TaggedOption `bits:"size=Offset*4-20"`
	Payload                                    []byte                 `bits:"rest"`
}

// Layers holds a CheckedIPv4 in the types of the plain layouts, so that the
// code for those serves it too.
type Layers struct {
	IPv4 packets.IPv4 // with any TCP
	UDP  UDP
	ICMP ICMP
}

// Layers takes the packet apart.
func (p *CheckedIPv4) Layers() Layers {
	return Layers{
		IPv4: packets.IPv4{
			Version: p.Version, IHL: p.IHL, Service: p.Service, Total: p.Total, ID: p.ID, Flags: p.Flags, Fragment: p.Fragment,
			TTL: p.TTL, Protocol: p.Protocol, Checksum: p.Checksum, Source: p.Source, Destination: p.Destination, Options: p.Options,
			TCP: retag[packets.TCP](p.Body.TCP),
		},
		UDP: UDP(p.Body.UDP), ICMP: ICMP(p.Body.ICMP),
	}
}

// Packet puts the header together with the body that it selects.
func (l *Layers) Packet() CheckedIPv4 {
	h := &l.IPv4
	p := CheckedIPv4{
		Version: h.Version, IHL: h.IHL, Service: h.Service, Total: h.Total, ID: h.ID, Flags: h.Flags, Fragment: h.Fragment,
		TTL: h.TTL, Protocol: h.Protocol, Checksum: h.Checksum, Source: h.Source, Destination: h.Destination, Options: h.Options,
	}
	switch p.Protocol {
	case ProtocolICMP:
		p.Body.ICMP = CheckedICMP(l.ICMP)
	case ProtocolTCP:
		p.Body.TCP = retag[CheckedTCP](h.TCP)
	case ProtocolUDP:
		p.Body.UDP = CheckedUDP(l.UDP)
	}
	return p
}

// retag stands in for a conversion, which blank fields forbid across packages.
func retag[T any](v any) T {
	return value.As(reflect.TypeFor[T](), reflect.ValueOf(v)).Interface().(T)
}

func (l *Layers) body() []byte {
	switch l.IPv4.Protocol {
	case ProtocolICMP:
		return l.ICMP.wire()
	case ProtocolUDP:
		return l.UDP.wire()
	}
	return tcpWire(&l.IPv4.TCP)
}

func (p *CheckedIPv4) wire() []byte {
	l := p.Layers()
	return join(ipv4Header(&l.IPv4), l.body())
}

func (p *CheckedICMP) wire() []byte { return (*ICMP)(p).wire() }

func (p *CheckedICMP) sums() []int { return []int{2} }

func (p *CheckedIPv4) sums() []int {
	return []int{10, 4*int(p.IHL) + map[uint8]int{ProtocolICMP: 2, ProtocolTCP: 16, ProtocolUDP: 6}[p.Protocol]}
}

func (s source) checkedICMP() CheckedICMP {
	p := s.icmp()
	p.Checksum = 0
	p.Checksum = internetSum(p.wire())
	return CheckedICMP(p)
}

func carrying(protocols ...uint8) func(source) CheckedIPv4 {
	return func(s source) CheckedIPv4 {
		l := Layers{s.ipv4(), s.udp(), ICMP(s.checkedICMP())}
		h := &l.IPv4
		h.Protocol, h.Checksum, h.TCP.Checksum, l.UDP.Checksum = pick(s, protocols...), 0, 0, 0
		body := l.body()
		sum := internetSum(join(h.Source, h.Destination, uint16(h.Protocol), uint16(len(body)), body))
		h.TCP.Checksum, l.UDP.Checksum = sum, cmp.Or(sum, 0xffff)
		h.Total = uint16(4*int(h.IHL) + len(body))
		h.Checksum = internetSum(ipv4Header(h))
		return l.Packet()
	}
}

// internetSum is the checksum of RFC 1071.
func internetSum(data []byte) uint16 {
	var sum uint32
	for i, b := range data {
		sum += uint32(b) << (8 - i%2*8)
		sum = sum&0xffff + sum>>16
	}
	return ^uint16(sum)
}
