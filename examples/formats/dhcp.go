package formats

// DHCP is a message of RFC 2131.
type DHCP struct {
	_                                     struct{} `bits:"msb"`
	Operation, Hardware, AddressLen, Hops uint8
	Transaction                           uint32
	Seconds, Flags                        uint16
	Client, Yours, Server, Relay          [4]byte
	Address                               [16]byte
	ServerName                            string       `bits:"size=64,term=0"`
	File                                  string       `bits:"size=128,term=0"`
	_                                     uint32       `bits:"const=0x63825363"`
	Options                               []DHCPOption `bits:"until=Code==255"`
	Padding                               []byte       `bits:"rest"`
}

// A DHCPOption of code 0, which pads, or 255, which ends, is a single byte.
type DHCPOption struct {
	Code  uint8 `bits:"8"`
	Len   uint8 `bits:"8,if=Code!=0&&Code!=255"`
	Value struct {
		Mask        *[4]byte  `bits:"case=1"`
		NameServers [][4]byte `bits:"case=6,rest"`
		HostName    *string   `bits:"case=12,rest"`
		Lease       *uint32   `bits:"case=51"`
		MessageType *uint8    `bits:"case=53"`
		Other       []byte    `bits:"default,rest"`
	} `bits:"switch=Code,size=Len,if=Code!=0&&Code!=255"`
}
