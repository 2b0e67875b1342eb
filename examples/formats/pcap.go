package formats

import "slices"

// A PcapHeader starts a capture, in the byte order of the machine that wrote it.
type PcapHeader struct {
	Magic uint32 `bits:"be"`
	File  struct {
		Major, Minor         uint16
		Zone                 int32
		Accuracy             uint32
		SnapLength, LinkType uint32
	} `bits:"msb=Magic>>16==0xa1b2"`
}

// Valid reports whether Magic is one of pcap's, for times in microseconds or nanoseconds.
func (h *PcapHeader) Valid() bool {
	return slices.Contains([]uint32{0xa1b2c3d4, 0xa1b23c4d, 0xd4c3b2a1, 0x4d3cb2a1}, h.Magic)
}

// Record returns a record to decode the rest of the capture into.
func (h *PcapHeader) Record() PcapRecord { return PcapRecord{BigEndian: h.Magic>>16 == 0xa1b2} }

// A PcapRecord is one captured frame.
type PcapRecord struct {
	BigEndian bool `bits:"param"`
	Header    struct {
		Seconds, Fraction  uint32
		Captured, Original uint32
	} `bits:"msb=BigEndian"`
	Frame []byte `bits:"size=Header.Captured"`
}
