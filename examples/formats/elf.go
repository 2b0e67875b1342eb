package formats

// An ELFHeader starts a program. Its first bytes choose the width and the byte
// order of the rest.
type ELFHeader struct {
	_                        uint32 `bits:"be,const=0x7f454c46"`
	Class                    uint8  `bits:"8"`
	Order                    uint8  `bits:"min=1,max=2"`
	Version, ABI, ABIVersion uint8  `bits:"8"`
	_                        [7]byte
	Body                     struct {
		Narrow *ELFFields[uint32] `bits:"case=1"`
		Wide   *ELFFields[uint64] `bits:"case=2"`
	} `bits:"switch=Class,msb=Order==2"`
}

// ELFFields is the rest of the header, for addresses of one width.
type ELFFields[Address uint32 | uint64] struct {
	Type, Machine             uint16
	Version                   uint32
	Entry, Programs, Sections Address
	Flags                     uint32
	HeaderSize                uint16
	ProgramSize, ProgramCount uint16
	SectionSize, SectionCount uint16
	NamesSection              uint16
}
