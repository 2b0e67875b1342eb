package formats

// A PcapngBlock is one of the blocks that a pcapng file consists of.
//
// The first block gives the byte order only after its own length, so the caller
// must look ahead for it: a file is big-endian if byte 8 is 0x1a.
type PcapngBlock struct {
	BigEndian bool `bits:"param"`
	Block     struct {
		Type, Length uint32 `bits:"32"`
		Body         struct {
			Section   *PcapngSection   `bits:"case=0x0a0d0d0a"`
			Interface *PcapngInterface `bits:"case=1"`
			Packet    *PcapngPacket    `bits:"case=6"`
			Other     []byte           `bits:"default,rest"`
		} `bits:"switch=Type,size=Length-12"`
		Trailer uint32 `bits:"equals=Length"`
	} `bits:"msb=BigEndian"`
}

// A PcapngSection is the body of the first block.
type PcapngSection struct {
	_            uint32         `bits:"const=0x1a2b3c4d"`
	Major, Minor uint16         `bits:"16"`
	Bytes        int64          `bits:"64"` // -1 if not known
	Options      []PcapngOption `bits:"rest"`
}

// A PcapngInterface describes a source of packets.
type PcapngInterface struct {
	LinkType, _ uint16         `bits:"16"`
	SnapLength  uint32         `bits:"32"`
	Options     []PcapngOption `bits:"rest"`
}

// A PcapngPacket is one captured frame.
type PcapngPacket struct {
	Interface, TimeHigh, TimeLow uint32         `bits:"32"`
	Captured, Original           uint32         `bits:"32"`
	Frame                        []byte         `bits:"size=Captured"`
	Options                      []PcapngOption `bits:"align=32,rest"`
}

// A PcapngOption is followed by padding that its length does not count.
type PcapngOption struct {
	Code, Len uint16   `bits:"16"`
	Value     []byte   `bits:"size=Len"`
	_         struct{} `bits:"align=32"`
}
