package formats

// PNG is a whole file.
type PNG struct {
	_      struct{} `bits:"msb"`
	_      uint64   `bits:"const=0x89504e470d0a1a0a"`
	Chunks []Chunk  `bits:"until=Type=='IEND'"`
}

// A Chunk's CRC covers its type and its data, but not its length.
type Chunk struct {
	Length uint32 `bits:"32"`
	Type   [4]byte
	Data   struct {
		Header *ImageHeader `bits:"case='IHDR'"`
		Pixels *List[byte]  `bits:"case='IDAT'"` // compressed
		End    *struct{}    `bits:"case='IEND'"`
		Other  []byte       `bits:"default,rest"`
	} `bits:"switch=Type,size=Length"`
	CRC uint32 `bits:"sum=crc32,over=Type:Data"`
}

// An ImageHeader is the first chunk.
type ImageHeader struct {
	Width, Height                                 uint32
	Depth, Colour, Compression, Filter, Interlace uint8
}
