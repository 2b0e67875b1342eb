package protocols

import "strings"

// The layouts of services that run over UDP.
var (
	DHCPLayout = Layout[DHCP]{"dhcp", source.dhcp, (*DHCP).wire}
	NTPLayout  = Layout[NTP]{"ntp", source.ntp, (*NTP).wire}
	DNSLayout  = Layout[DNSQuery]{"dns-query", source.dnsQuery, (*DNSQuery).wire}
)

// DHCP is a message of RFC 2131.
type DHCP struct {
	_                                     struct{} `bits:"msb"`
	Operation, Hardware, AddressLen, Hops uint8
	Transaction                           uint32
	Seconds, Flags                        uint16
	Client, Yours, Server, Relay          [4]byte
	Address                               [16]byte
	ServerName                            []byte       `bits:"size=64"`
	File                                  []byte       `bits:"size=128"`
	_                                     uint32       `bits:"const=0x63825363"`
	Options                               []DHCPOption `bits:"rest"`
}

// A DHCPOption has a value unless it is DHCPEnd.
type DHCPOption struct {
	Code  uint8  `bits:"8"`
	Value []byte `bits:"prefix=8,if=Code!=255"`
}

// DHCPEnd is the code of the last option.
const DHCPEnd = 255

func (s source) dhcp() DHCP {
	p := DHCP{Hardware: 1, AddressLen: 6, Transaction: s.Uint32(), Seconds: s.uint16() >> 12, ServerName: make([]byte, 64), File: make([]byte, 128)}
	copy(p.Address[:], s.bytes(6))
	if s.oneIn(2) {
		p.Operation, p.Flags = 1, pick[uint16](s, 0, 0x8000)
		p.Options = []DHCPOption{{53, []byte{3}}, {61, s.bytes(7)}, {50, s.bytes(4)}, {12, []byte(s.word())}, {55, s.bytes(4 + s.IntN(10))}}
	} else {
		p.Operation, p.Yours, p.Server = 2, [4]byte(s.bytes(4)), [4]byte(s.bytes(4))
		p.Options = []DHCPOption{{53, []byte{5}}, {54, s.bytes(4)}, {51, s.bytes(4)}, {1, s.bytes(4)}, {3, s.bytes(4)}, {6, s.bytes(8)}, {15, []byte(s.word())}}
	}
	p.Options = append(p.Options[:len(p.Options)-s.IntN(3)], DHCPOption{Code: DHCPEnd})
	return p
}

func (p *DHCP) wire() []byte {
	w := join(p.Operation, p.Hardware, p.AddressLen, p.Hops, p.Transaction, p.Seconds, p.Flags,
		p.Client, p.Yours, p.Server, p.Relay, p.Address, p.ServerName, p.File, uint32(0x63825363))
	for _, o := range p.Options {
		if w = join(w, o.Code); o.Code != DHCPEnd {
			w = join(w, uint8(len(o.Value)), o.Value)
		}
	}
	return w
}

// NTP is the fixed header of RFC 5905.
type NTP struct {
	_                                    struct{} `bits:"msb"`
	Leap                                 uint8    `bits:"2"`
	Version, Mode                        uint8    `bits:"3"`
	Stratum                              uint8
	Poll, Precision                      int8
	RootDelay, RootDispersion, Clock     uint32
	Reference, Origin, Receive, Transmit uint64
}

func (s source) ntp() NTP {
	return NTP{
		Leap: s.uint8() >> 6, Version: 4, Mode: pick[uint8](s, 3, 4), Stratum: s.uint8() >> 4,
		Poll: int8(4 + s.IntN(7)), Precision: int8(-18 - s.IntN(8)), RootDelay: s.Uint32(), RootDispersion: s.Uint32(), Clock: s.Uint32(),
		Reference: s.Uint64(), Origin: s.Uint64(), Receive: s.Uint64(), Transmit: s.Uint64(),
	}
}

func (p *NTP) wire() []byte {
	return join(p.Leap<<6|p.Version<<3|p.Mode, p.Stratum, p.Poll, p.Precision, p.RootDelay, p.RootDispersion, p.Clock,
		p.Reference, p.Origin, p.Receive, p.Transmit)
}

// A DNSQuery is a message with no records, so none of its names is compressed.
type DNSQuery struct {
	_                                           struct{} `bits:"msb"`
	ID                                          uint16
	Response                                    bool  `bits:"1"`
	Opcode                                      uint8 `bits:"4"`
	Authoritative, Truncated, Recurse, Recurses bool  `bits:"1"`
	_                                           uint8 `bits:"3"`
	Code                                        uint8 `bits:"4"`
	Count, Answers, Authorities, Additionals    uint16
	Questions                                   []DNSQuestion `bits:"count=Count"`
}

// A DNSQuestion asks for the records of one name.
type DNSQuestion struct {
	Labels      string `bits:"term=0"` // each after its length
	Type, Class uint16 `bits:"16"`
}

// NewDNSQuestion takes a name with dots between its labels.
func NewDNSQuestion(name string, typ, class uint16) DNSQuestion {
	q := DNSQuestion{Type: typ, Class: class}
	for label := range strings.SplitSeq(name, ".") {
		q.Labels += string(rune(len(label))) + label
	}
	return q
}

// Name returns the labels with dots between them.
func (q *DNSQuestion) Name() string {
	var labels []string
	for rest := q.Labels; rest != ""; rest = rest[1+rest[0]:] {
		labels = append(labels, rest[1:1+rest[0]])
	}
	return strings.Join(labels, ".")
}

func (s source) dnsQuery() DNSQuery {
	name := pick(s, "com", "org", "net", "io")
	for range 1 + s.IntN(3) {
		name = s.word() + "." + name
	}
	return DNSQuery{ID: s.uint16(), Recurse: !s.oneIn(8), Count: 1, Questions: []DNSQuestion{NewDNSQuestion(name, pick[uint16](s, 1, 15, 28), 1)}}
}

func (p *DNSQuery) wire() []byte {
	w := join(p.ID, flags(p.Response)<<7|p.Opcode<<3|flags(p.Authoritative, p.Truncated, p.Recurse), flags(p.Recurses)<<7|p.Code,
		p.Count, p.Answers, p.Authorities, p.Additionals)
	for _, q := range p.Questions {
		w = join(w, []byte(q.Labels), uint8(0), q.Type, q.Class)
	}
	return w
}
