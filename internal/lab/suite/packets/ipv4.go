package packets

// IPv4 describes both headers in bitpack's tags, with or without generated code.
type IPv4 struct {
	_                   struct{} `bits:"msb"`
	Version             uint8    `bits:"4"`
	IHL                 uint8    `bits:"4"`
	Service             uint8
	Total, ID           uint16
	Flags               uint8  `bits:"3"`
	Fragment            uint16 `bits:"13"`
	TTL, Protocol       uint8
	Checksum            uint16
	Source, Destination [4]byte
	Options             []TaggedOption `bits:"size=IHL*4-20"`
	TCP                 TCP            `bits:"size=Total-IHL*4"`
}

// TCP is the segment inside an IPv4.
type TCP struct {
	_                                          struct{} `bits:"msb"`
	SourcePort, DestinationPort                uint16
	Sequence, Acknowledgment                   uint32
	Offset                                     uint8 `bits:"4"`
	_                                          uint8 `bits:"3"`
	NS, CWR, ECE, URG, ACK, PSH, RST, SYN, FIN bool  `bits:"1"`
	Window, Checksum, Urgent                   uint16
	Options                                    []TaggedOption `bits:"size=Offset*4-20"`
	Payload                                    []byte         `bits:"rest"`
}

// A TaggedOption is an Option with its length.
type TaggedOption struct {
	Kind uint8  `bits:"8"`
	Len  uint8  `bits:"8,if=Kind>1"`
	Data []byte `bits:"size=Len-2,if=Kind>1"`
}

// Report is the function that RegisterHeaders asks for.
func (p *IPv4) Report() Headers {
	t := &p.TCP
	return Headers{
		ID: p.ID, TTL: p.TTL, Source: p.Source, Destination: p.Destination, IPOptions: plainOptions(p.Options),
		SourcePort: t.SourcePort, DestinationPort: t.DestinationPort,
		Sequence: t.Sequence, Acknowledgment: t.Acknowledgment, SYN: t.SYN, ACK: t.ACK,
		Window: t.Window, TCPOptions: plainOptions(t.Options), Payload: t.Payload,
	}
}

func plainOptions(tagged []TaggedOption) (options []Option) {
	for _, o := range tagged {
		options = append(options, Option{o.Kind, o.Data})
	}
	return options
}
