package packets

// The messages are little-endian. A string or a list follows a 16-bit length,
// and bytes a 32-bit one. The fields that end in Len are there for struc, which
// needs a place for each length; other libraries may ignore them.

// Byte, Short, Word, Long and Text are packets of one field.
type (
	Byte  struct{ V uint8 }
	Short struct{ V uint16 }
	Word  struct{ V uint32 }
	Long  struct{ V uint64 }
	Text  struct {
		VLen uint16 `bits:"-" struc:"sizeof=V"`
		V    string `bits:"prefix=16"`
	}
)

// A Row is several fields in a row.
type Row struct {
	A uint8
	B uint16
	C uint32
	D uint64
}

// A Table is many writes or reads in one packet.
type Table struct {
	RowsLen uint16 `bits:"-" struc:"sizeof=Rows"`
	Rows    []Row  `bits:"prefix=16"`
}

// A Move is the small packet of a game.
type Move struct {
	Op     uint8
	ID     uint32
	X, Y   float32
	Facing int16
}

// A Player is the medium one.
type Player struct {
	Op         uint8   `bits:"8"`
	ID         uint32  `bits:"32"`
	NameLen    uint16  `bits:"-" struc:"sizeof=Name"`
	Name       string  `bits:"prefix=16"`
	GuildLen   uint16  `bits:"-" struc:"sizeof=Guild"`
	Guild      string  `bits:"prefix=16"`
	Level      uint8   `bits:"8"`
	Health     uint16  `bits:"16"`
	Mana       uint16  `bits:"16"`
	Experience uint64  `bits:"64"`
	X, Y       float32 `bits:"32"`
	Online     bool    `bits:"8"`
}

// A Zone is the large one.
type Zone struct {
	Op         uint8    `bits:"8"`
	ID         uint32   `bits:"32"`
	PlayersLen uint16   `bits:"-" struc:"sizeof=Players"`
	Players    []Player `bits:"prefix=16"`
}

// A Chunk carries bytes.
type Chunk struct {
	Op      uint8  `bits:"8"`
	DataLen uint32 `bits:"-" struc:"sizeof=Data"`
	Data    []byte `bits:"prefix=32"`
}

// chunkHeader is the size of an empty Chunk.
const chunkHeader = 5

const (
	opMove = iota + 1
	opPlayer
	opZone
	opChunk
)
