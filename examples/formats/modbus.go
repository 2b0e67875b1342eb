package formats

// A ModbusRequest is a frame of Modbus RTU, from the client.
type ModbusRequest struct {
	_                struct{} `bits:"msb"`
	Device, Function uint8
	Body             struct {
		ReadCoils     *ModbusRange `bits:"case=1"`
		ReadRegisters *ModbusRange `bits:"case=3"`
		WriteOne      *ModbusValue `bits:"case=6"`
		WriteMany     *ModbusWrite `bits:"case=16"`
	} `bits:"switch=Function"`
	CRC uint16 `bits:"le,sum=crc16-modbus"`
}

// A ModbusResponse is the device's answer. Only the direction tells the two apart.
type ModbusResponse struct {
	_                struct{} `bits:"msb"`
	Device, Function uint8
	Body             struct {
		Coils     *ModbusCoils  `bits:"case=1,prefix=8"`
		Registers *List[uint16] `bits:"case=3,prefix=8"`
		WroteOne  *ModbusValue  `bits:"case=6"`
		WroteMany *ModbusRange  `bits:"case=16"`
		Exception uint8         `bits:"case=128..255"`
	} `bits:"switch=Function"`
	CRC uint16 `bits:"le,sum=crc16-modbus"`
}

// A ModbusRange names some coils or registers.
type ModbusRange struct{ Address, Count uint16 }

// A ModbusValue is what one register holds.
type ModbusValue struct{ Address, Value uint16 }

// A ModbusWrite gives its length twice, in registers and in bytes.
type ModbusWrite struct {
	Address, Count uint16   `bits:"16"`
	Bytes          uint8    `bits:"8"`
	Values         []uint16 `bits:"count=Count,size=Bytes"`
}

// ModbusCoils start at the low end of each byte.
type ModbusCoils struct {
	_     struct{} `bits:"lsb"`
	Bytes []struct {
		On [8]bool `bits:"1"`
	} `bits:"rest"`
}
