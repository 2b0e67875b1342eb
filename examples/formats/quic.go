package formats

// A QUICPacket is a packet of QUIC version 1 with a long header.
type QUICPacket struct {
	_                   struct{} `bits:"msb"`
	_                   uint8    `bits:"2,const=3"`
	Type                uint8    `bits:"2"`
	Masked              uint8    `bits:"4"` // by header protection
	Version             uint32
	Destination, Source []byte `bits:"prefix=8"`
	Body                struct {
		Initial   *QUICInitial   `bits:"case=0"`
		Early     *QUICProtected `bits:"case=1"`
		Handshake *QUICProtected `bits:"case=2"`
		Retry     *QUICRetry     `bits:"case=3"`
	} `bits:"switch=Type"`
}

// A QUICInitial may return a token that the server gave earlier.
type QUICInitial struct {
	Token     []byte `bits:"prefix=quic"`
	Protected QUICProtected
}

// QUICProtected is the packet's number and its frames, encrypted.
type QUICProtected struct {
	Length uint64 `bits:"varint=quic"`
	Data   []byte `bits:"size=Length"`
}

// A QUICRetry takes the rest of its datagram.
type QUICRetry struct {
	Token []byte `bits:"rest"`
	Tag   [16]byte
}
