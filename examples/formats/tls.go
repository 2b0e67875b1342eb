package formats

// A TLSRecord is a record that holds at most one whole handshake message.
type TLSRecord struct {
	_               struct{} `bits:"msb"`
	Type            uint8
	Version, Length uint16
	Body            struct {
		Handshake *Handshake `bits:"case=22"`
		Other     []byte     `bits:"default,rest"`
	} `bits:"switch=Type,size=Length"`
}

// A Handshake is one message of TLS's handshake.
type Handshake struct {
	Type uint8 `bits:"8"`
	Body struct {
		Hello *ClientHello `bits:"case=1"`
		Other []byte       `bits:"default,rest"`
	} `bits:"switch=Type,prefix=24"`
}

// A List lets a prefix count bytes. On a slice it would count elements.
type List[T any] struct {
	Items []T `bits:"rest"`
}

// A ClientHello opens a connection.
type ClientHello struct {
	Version     uint16          `bits:"16"`
	Random      [32]byte        `bits:"8"`
	Session     []byte          `bits:"prefix=8"`
	Ciphers     List[uint16]    `bits:"prefix=16"`
	Compression []byte          `bits:"prefix=8"`
	Extensions  List[Extension] `bits:"prefix=16"`
}

// An Extension is one of a ClientHello.
type Extension struct {
	Type uint16 `bits:"16"`
	Body struct {
		Names      *List[ServerName] `bits:"case=0,prefix=16"`
		Groups     *List[uint16]     `bits:"case=10,prefix=16"`
		Signatures *List[uint16]     `bits:"case=13,prefix=16"`
		Protocols  *List[Protocol]   `bits:"case=16,prefix=16"`
		_          struct{}          `bits:"case=22|23"`
		Versions   *List[uint16]     `bits:"case=43,prefix=8"`
		Shares     *List[KeyShare]   `bits:"case=51,prefix=16"`
		Other      []byte            `bits:"default,rest"`
	} `bits:"switch=Type,prefix=16"`
}

// A ServerName is the host that the client wants.
type ServerName struct {
	_    uint8  `bits:"const=0"`
	Host string `bits:"prefix=16"`
}

// A Protocol is one that the client offers to speak inside TLS.
type Protocol struct {
	Name string `bits:"prefix=8"`
}

// A KeyShare is the client's public key for one group.
type KeyShare struct {
	Group uint16 `bits:"16"`
	Key   []byte `bits:"prefix=16"`
}
