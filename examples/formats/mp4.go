package formats

// MP4 is a whole file whose boxes all give their size in 32 bits.
type MP4 struct {
	_     struct{} `bits:"msb"`
	Boxes []Box    `bits:"rest"`
}

// A Box holds data, or more boxes.
type Box struct {
	Size uint32 `bits:"32"`
	Type [4]byte
	Body struct {
		File  *FileType    `bits:"case='ftyp'"`
		Media *MediaHeader `bits:"case='mdhd'"`
		Boxes []Box        `bits:"case='moov'|'trak'|'edts'|'mdia'|'minf'|'dinf'|'stbl'|'udta',rest"`
		Other []byte       `bits:"default,rest"`
	} `bits:"switch=Type,size=Size-8"`
}

// A FileType names the specifications that a file follows.
type FileType struct {
	Brand      string    `bits:"size=4"`
	Version    uint32    `bits:"32"`
	Compatible [][4]byte `bits:"rest"`
}

// A MediaHeader has wider times from version 1.
type MediaHeader struct {
	Version uint8  `bits:"8"`
	Flags   uint32 `bits:"24"`
	Times   struct {
		Narrow *MediaTimes[uint32] `bits:"case=0"`
		Wide   *MediaTimes[uint64] `bits:"case=1"`
	} `bits:"switch=Version"`
	_        bool     `bits:"1"`
	Language [3]uint8 `bits:"5,offset=0x60"`
	Quality  uint16   `bits:"16"`
}

// MediaTimes give a track's duration in units of its own.
type MediaTimes[Time uint32 | uint64] struct {
	Created, Modified Time
	PerSecond         uint32
	Duration          Time
}
