package formats

// Ethernet is a frame without its CRC, as captures hold it.
type Ethernet struct {
	_                   struct{} `bits:"msb"`
	Destination, Source [6]byte
	Type                uint16
	Payload             EthernetPayload `bits:"switch=Type"`
}

// An EthernetPayload is what follows a type.
type EthernetPayload struct {
	IPv4  *IPv4  `bits:"case=0x0800"`
	VLAN  *VLAN  `bits:"case=0x8100"`
	Other []byte `bits:"default,rest"`
}

// VLAN is an 802.1Q tag. Tags may nest.
type VLAN struct {
	Priority     uint8           `bits:"3"`
	DropEligible bool            `bits:"1"`
	ID           uint16          `bits:"12"`
	Type         uint16          `bits:"16"`
	Payload      EthernetPayload `bits:"switch=Type"`
}

// IPv4 is a packet, and the padding that the link put after it.
type IPv4 struct {
	_                   struct{} `bits:"msb"`
	_                   uint8    `bits:"4,const=4"`
	Words               uint8    `bits:"4"`
	Service             uint8
	Total, ID           uint16
	_, Whole, More      bool   `bits:"1"`
	Offset              uint16 `bits:"13"`
	TTL, Protocol       uint8
	Checksum            uint16 `bits:"sum=inet,over=:Options"`
	Source, Destination [4]byte
	Options             []IPOption `bits:"size=Words*4-20,pad=32"`
	Body                struct {
		ICMP  *ICMP  `bits:"case=1"`
		TCP   *TCP   `bits:"case=6"`
		UDP   *UDP   `bits:"case=17"`
		Other []byte `bits:"default,rest"`
	} `bits:"switch=Protocol,size=Total-Words*4,if=!More&&Offset==0"`
	Fragment []byte `bits:"size=Total-Words*4,if=More||Offset>0"`
	Padding  []byte `bits:"rest"`
}

// An IPOption of kind 0 or 1 is a single byte.
type IPOption struct {
	Kind uint8  `bits:"8"`
	Len  uint8  `bits:"8,if=Kind>1"`
	Data []byte `bits:"size=Len-2,if=Kind>1"`
}

// ICMP is laid out as an echo is. Other types give ID and Sequence other meanings.
type ICMP struct {
	_            struct{} `bits:"msb"`
	Type, Code   uint8
	Checksum     uint16 `bits:"sum=inet,over=:"`
	ID, Sequence uint16
	Payload      []byte `bits:"rest"`
}

// UDP is a datagram. Its sum takes in the addresses of the IPv4 around it.
type UDP struct {
	_                           struct{} `bits:"msb"`
	SourcePort, DestinationPort uint16
	Length                      uint16
	Checksum                    uint16 `bits:"sum=udp,over=:,pseudo=^Source:^Destination:17"`
	Payload                     []byte `bits:"size=Length-8"`
}

// TCP is a segment.
type TCP struct {
	_                                      struct{} `bits:"msb"`
	SourcePort, DestinationPort            uint16
	Sequence, Acknowledgment               uint32
	Words, _                               uint8 `bits:"4"`
	CWR, ECE, URG, ACK, PSH, RST, SYN, FIN bool  `bits:"1"`
	Window                                 uint16
	Checksum                               uint16 `bits:"sum=inet,over=:,pseudo=^Source:^Destination:6"`
	Urgent                                 uint16
	Options                                []TCPOption `bits:"size=Words*4-20,pad=32"`
	Payload                                []byte      `bits:"rest"`
}

// A TCPOption of kind 0 or 1 is a single byte.
type TCPOption struct {
	Kind  uint8 `bits:"8"`
	Len   uint8 `bits:"8,if=Kind>1"`
	Value struct {
		MaxSegment *uint16                     `bits:"case=2"`
		Scale      *uint8                      `bits:"case=3"`
		Times      *struct{ Own, Echo uint32 } `bits:"case=8"`
		Other      []byte                      `bits:"default,rest"`
	} `bits:"switch=Kind,size=Len-2,if=Kind>1"`
}
