package formats

// A CANFrame is what Linux's SocketCAN gives a little-endian machine, on a bus
// with two messages. testdata/record.py has their DBC description.
type CANFrame struct {
	ID                      uint32  `bits:"29"`
	Error, Remote, Extended bool    `bits:"1"`
	Length                  uint8   `bits:"max=8"`
	_                       [2]byte `bits:"8"`
	Code                    uint8   `bits:"8"` // the length as the bus had it, which may be more than 8
	Data                    struct {
		Wheels  *Wheels  `bits:"case=0x100"`
		Battery *Battery `bits:"case=0x18ff0000"`
		Other   [8]byte  `bits:"default"`
	} `bits:"switch=ID,size=8"`
}

// Wheels has its signals in Motorola's order.
type Wheels struct {
	_       struct{} `bits:"msb"`
	Speed   float64  `bits:"13,scale=0.05"`
	Braking bool     `bits:"1"`
	Angle   float64  `bits:"12,scale=0.25,signed"`
	_       uint8    `bits:"6"`
}

// Battery has its signals in Intel's order. Page says which of them a frame holds.
type Battery struct {
	Page    uint8 `bits:"3"`
	Counter uint8 `bits:"4"`
	Signals struct {
		Power *struct {
			Volts float64 `bits:"14,scale=0.05"`
			Amps  float64 `bits:"15,scale=0.1,signed"`
		} `bits:"case=0"`
		Cells *struct {
			Coldest, Hottest float64 `bits:"9,scale=0.5,offset=-40"`
		} `bits:"case=1"`
		Faults *uint64 `bits:"case=5,33"`
	} `bits:"switch=Page"`
}
