package protocols

// The layouts of the link layer, and of tunnels.
var (
	EthernetLayout = Layout[Ethernet]{"ethernet-vlan", source.ethernet, (*Ethernet).wire}
	ARPLayout      = Layout[ARP]{"arp", source.arp, (*ARP).wire}
	VXLANLayout    = Layout[VXLAN]{"vxlan", source.vxlan, (*VXLAN).wire}
	GRELayout      = Layout[GRE]{"gre", source.gre, (*GRE).wire}
)

// Ethernet is a frame that may have an 802.1Q tag.
type Ethernet struct {
	_                   struct{} `bits:"msb"`
	Destination, Source [6]byte
	Type                uint16
	VLAN                VLAN   `bits:"if=Type==0x8100"`
	Payload             []byte `bits:"rest"`
}

// VLAN is an 802.1Q tag, and the type of what follows it.
type VLAN struct {
	Priority     uint8  `bits:"3"`
	DropEligible bool   `bits:"1"`
	ID           uint16 `bits:"12"`
	Type         uint16 `bits:"16"`
}

func (s source) ethernet() Ethernet {
	p := Ethernet{Destination: [6]byte(s.bytes(6)), Source: [6]byte(s.bytes(6)), Type: pick[uint16](s, 0x0800, 0x86dd), Payload: s.payload()}
	if !s.oneIn(4) {
		p.Type, p.VLAN = 0x8100, VLAN{s.uint8() >> 5, s.oneIn(8), s.uint16() >> 4, p.Type}
	}
	return p
}

func (p *Ethernet) wire() []byte {
	var tag []byte
	if v := p.VLAN; p.Type == 0x8100 {
		tag = join(uint16(v.Priority<<1|flags(v.DropEligible))<<12|v.ID, v.Type)
	}
	return join(p.Destination, p.Source, p.Type, tag, p.Payload)
}

// ARP has addresses of any length, as RFC 826 allows.
type ARP struct {
	_                        struct{} `bits:"msb"`
	Hardware, Protocol       uint16
	HardwareLen, ProtocolLen uint8
	Operation                uint16
	SenderHardware           []byte `bits:"size=HardwareLen"`
	SenderProtocol           []byte `bits:"size=ProtocolLen"`
	TargetHardware           []byte `bits:"size=HardwareLen"`
	TargetProtocol           []byte `bits:"size=ProtocolLen"`
}

func (s source) arp() ARP {
	return ARP{
		Hardware: 1, Protocol: 0x0800, HardwareLen: 6, ProtocolLen: 4, Operation: pick[uint16](s, 1, 2),
		SenderHardware: s.bytes(6), SenderProtocol: s.bytes(4), TargetHardware: s.bytes(6), TargetProtocol: s.bytes(4),
	}
}

func (p *ARP) wire() []byte {
	return join(p.Hardware, p.Protocol, p.HardwareLen, p.ProtocolLen, p.Operation,
		p.SenderHardware, p.SenderProtocol, p.TargetHardware, p.TargetProtocol)
}

// VXLAN is RFC 7348's header, with the fields for group policy.
type VXLAN struct {
	_         struct{} `bits:"msb"`
	HasPolicy bool     `bits:"1"`
	_         uint8    `bits:"3"`
	HasID     bool     `bits:"1"`
	_         uint8    `bits:"4"`
	DontLearn bool     `bits:"1"`
	_         uint8    `bits:"2"`
	Applied   bool     `bits:"1"`
	_         uint8    `bits:"3"`
	Policy    uint16
	ID        uint32 `bits:"24"`
	_         uint8
	Payload   []byte `bits:"rest"`
}

func (s source) vxlan() VXLAN {
	p := VXLAN{HasID: true, ID: s.Uint32() >> 8, Payload: s.payload()}
	if s.oneIn(4) {
		p.HasPolicy, p.DontLearn, p.Applied, p.Policy = true, s.oneIn(2), s.oneIn(2), s.uint16()
	}
	return p
}

func (p *VXLAN) wire() []byte {
	return join(flags(p.HasPolicy)<<7|flags(p.HasID)<<3, flags(p.DontLearn)<<6|flags(p.Applied)<<3, p.Policy, p.ID<<8, p.Payload)
}

// GRE is RFC 2890's header, in which three flags each add a field.
type GRE struct {
	_                   struct{} `bits:"msb"`
	HasChecksum         bool     `bits:"1"`
	_                   bool     `bits:"1"`
	HasKey, HasSequence bool     `bits:"1"`
	_                   uint16   `bits:"9"`
	Version             uint8    `bits:"3"`
	Protocol            uint16
	Checksum, Offset    uint16 `bits:"if=HasChecksum"`
	Key                 uint32 `bits:"if=HasKey"`
	Sequence            uint32 `bits:"if=HasSequence"`
	Payload             []byte `bits:"rest"`
}

func (s source) gre() GRE {
	p := GRE{HasChecksum: s.oneIn(4), HasKey: !s.oneIn(4), HasSequence: s.oneIn(4), Protocol: pick[uint16](s, 0x0800, 0x6558), Payload: s.payload()}
	if p.HasChecksum {
		p.Checksum = s.uint16()
	}
	if p.HasKey {
		p.Key = s.Uint32()
	}
	if p.HasSequence {
		p.Sequence = s.Uint32()
	}
	return p
}

func (p *GRE) wire() []byte {
	w := join(flags(p.HasChecksum, false, p.HasKey, p.HasSequence)<<4, p.Version, p.Protocol)
	if p.HasChecksum {
		w = join(w, p.Checksum, p.Offset)
	}
	if p.HasKey {
		w = join(w, p.Key)
	}
	if p.HasSequence {
		w = join(w, p.Sequence)
	}
	return join(w, p.Payload)
}
