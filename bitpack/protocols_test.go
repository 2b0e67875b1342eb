package bitpack_test

import (
	"bytes"
	"image"
	"image/png"
	"os/exec"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/testenv"
)

type IPv4 struct {
	_              struct{} `bits:"msb"`
	Version        uint8    `bits:"4,const=4"`
	IHL            uint8    `bits:"4,min=5"`
	DSCP           uint8    `bits:"6"`
	ECN            uint8    `bits:"2"`
	Total          uint16
	ID             uint16
	_              bool   `bits:"1"`
	DontFragment   bool   `bits:"1"`
	MoreFragments  bool   `bits:"1"`
	FragmentOffset uint16 `bits:"13"`
	TTL, Protocol  uint8
	Checksum       uint16
	Src, Dst       [4]byte
	Options        []byte `bits:"size=IHL*4-20"`
	TCP            TCP    `bits:"size=Total-IHL*4"`
}

type TCP struct {
	_                        struct{} `bits:"msb"`
	SrcPort, DstPort         uint16
	Seq, Ack                 uint32
	DataOffset               uint8 `bits:"4"`
	_                        uint8 `bits:"4"`
	Flags                    uint8
	Window, Checksum, Urgent uint16
	Options                  []TCPOption `bits:"size=DataOffset*4-20"`
	Payload                  []byte      `bits:"rest"`
}

type TCPOption struct {
	Kind uint8  `bits:"8"`
	Len  uint8  `bits:"8,if=Kind>1"`
	Data []byte `bits:"size=Len-2,if=Kind>1"`
}

type DNS struct {
	_                struct{} `bits:"msb"`
	ID               uint16
	Response         bool  `bits:"1"`
	Opcode           uint8 `bits:"4"`
	AA, TC, RD, RA   bool  `bits:"1"`
	_                bool  `bits:"1"`
	AD, CD           bool  `bits:"1"`
	RCode            uint8 `bits:"4"`
	QDCount, ANCount uint16
	NSCount, ARCount uint16
	Questions        []Question `bits:"count=QDCount"`
}

type Question struct {
	Name        string `bits:"term=0"`
	Type, Class uint16 `bits:"16"`
}

type RTP struct {
	_               struct{} `bits:"msb"`
	Version         uint8    `bits:"2,const=2"`
	Padding, HasExt bool     `bits:"1"`
	CC              uint8    `bits:"4"`
	Marker          bool     `bits:"1"`
	PayloadType     uint8    `bits:"7"`
	Sequence        uint16
	Time, SSRC      uint32
	Sources         []uint32      `bits:"count=CC"`
	Extension       *RTPExtension `bits:"if=HasExt"`
	Payload         []byte        `bits:"rest"`
}

type RTPExtension struct {
	Profile, Words uint16 `bits:"16"`
	Data           []byte `bits:"size=Words*4"`
}

type MQTTPublish struct {
	_      struct{} `bits:"msb"`
	Type   uint8    `bits:"4,const=3"`
	Dup    bool     `bits:"1"`
	QoS    uint8    `bits:"2,max=2"`
	Retain bool     `bits:"1"`
	Length uint32   `bits:"varint,max=268435455"`
	Topic  struct {
		Len  uint16 `bits:"16"`
		Name string `bits:"size=Len"`
	}
	// A publish at QoS 0 has no identifier, so its payload is two bytes longer.
	ID      uint16 `bits:"16,if=QoS>0"`
	Payload []byte `bits:"size=Length-Topic.Len-2,if=QoS==0"`
	Acked   []byte `bits:"size=Length-Topic.Len-4,if=QoS>0"`
}

type WebSocketHeader struct {
	_      struct{} `bits:"msb"`
	Final  bool     `bits:"1"`
	_      uint8    `bits:"3"`
	Opcode uint8    `bits:"4"`
	Masked bool     `bits:"1"`
	Len    uint8    `bits:"7"`
	Len16  uint16   `bits:"16,if=Len==126"`
	Len64  uint64   `bits:"64,if=Len==127"`
	Key    [4]byte  `bits:"if=Masked"`
}

// CANFrame is SocketCAN's, as a capture file holds it.
type CANFrame struct {
	_                       struct{} `bits:"msb"`
	Extended, Remote, Error bool     `bits:"1"`
	ID                      uint32   `bits:"29"`
	Len                     uint8    `bits:"8,max=8"`
	_                       [3]byte
	Data                    Speed `bits:"size=Len"`
}

type Speed struct {
	_   struct{} `bits:"msb"`
	_   [6]byte
	KPH float64 `bits:"16,scale=0.01"`
}

type BLEAdvertisement struct {
	Type                uint8         `bits:"4"`
	_                   bool          `bits:"1"`
	ChSel, TxAdd, RxAdd bool          `bits:"1"`
	Len                 uint8         `bits:"8"`
	Address             uint64        `bits:"48"`
	Data                []ADStructure `bits:"size=Len-6"`
}

type ADStructure struct {
	Len  uint8  `bits:"8"`
	Type uint8  `bits:"8,if=Len>0"`
	Data []byte `bits:"size=Len-1,if=Len>0"`
}

type Snapshot struct {
	_        struct{} `bits:"msb"`
	Tick     uint16
	Entities []Entity `bits:"prefix=6"`
}

type Entity struct {
	ID       uint16  `bits:"10"`
	X, Y     float32 `bits:"18,scale=0.01,signed"`
	Health   float32 `bits:"8,range=0:1"`
	Steering float32 `bits:"9,range=-1:1"`
}

func ipv4Packet() *IPv4 {
	return &IPv4{
		Version: 4, IHL: 6, Total: 54, ID: 7, DontFragment: true, TTL: 64, Protocol: 6, Checksum: 0x21b3,
		Src: [4]byte{192, 0, 2, 1}, Dst: [4]byte{192, 0, 2, 2}, Options: []byte{0x94, 4, 0, 0},
		TCP: TCP{
			SrcPort: 443, DstPort: 50000, Seq: 1, Ack: 2, DataOffset: 7, Flags: 0x12, Window: 1000, Checksum: 0xcea2,
			Options: []TCPOption{{2, 4, []byte{1460 >> 8, 1460 & 0xff}}, {Kind: 1}, {3, 3, []byte{7}}},
			Payload: []byte("hi"),
		},
	}
}

const ipv4Wire = "4600003600074000400621b3c0000201c00002029404000001bbc3500000000100000002701203e8cea20000020405b4010303076869"

func publish(v MQTTPublish) *MQTTPublish {
	v.Type, v.Topic.Len, v.Topic.Name = 3, 3, "a/b"
	return &v
}

// protocols are in the order in which testdata/protocols.py prints them.
var protocols = []struct {
	name  string
	value any
	wire  string
}{
	{"IPv4", ipv4Packet(), ipv4Wire},
	{"DNS", &DNS{ID: 0xbeef, Response: true, Opcode: 2, AA: true, RD: true, RA: true, CD: true, RCode: 3, QDCount: 1,
		Questions: []Question{{"\x07example\x03org", 28, 1}}}, "beef95930001000000000000076578616d706c65036f726700001c0001"},
	{"RTP", &RTP{Version: 2, CC: 2, Marker: true, PayloadType: 96, Sequence: 513, Time: 90000, SSRC: 0xdeadbeef, Sources: []uint32{1, 2}},
		"82e0020100015f90deadbeef0000000100000002"},
	{"RTP with an empty extension", &RTP{Version: 2, HasExt: true, PayloadType: 96, Sequence: 513, Time: 90000, SSRC: 0xdeadbeef,
		Extension: &RTPExtension{Profile: 0xbede}}, "9060020100015f90deadbeefbede0000"},
	{"MQTT at QoS 1", publish(MQTTPublish{QoS: 1, Length: 9, ID: 10, Acked: []byte("on")}), "32090003612f62000a6f6e"},
	{"MQTT retained", publish(MQTTPublish{Retain: true, Length: 205, Payload: bytes.Repeat([]byte("x"), 200)}),
		"31cd010003612f62" + strings.Repeat("78", 200)},
	{"CAN", &CANFrame{Extended: true, ID: 0x18fef100, Len: 8, Data: Speed{KPH: 17.31}}, "98fef1000800000000000000000006c3"},
	{"BLE", &BLEAdvertisement{TxAdd: true, Len: 15, Address: 0xc01122334455, Data: []ADStructure{{2, 1, []byte{6}}, {5, 9, []byte("taut")}}},
		"400f5544332211c0020106050974617574"},
	{"WebSocket", &WebSocketHeader{Final: true, Opcode: 2, Masked: true, Len: 126, Len16: 300, Key: [4]byte{0x37, 0xfa, 0x21, 0x3d}},
		"82fe012c37fa213d"},
	{"snapshot", &Snapshot{Tick: 600, Entities: []Entity{{1, 12.5, -0.25, 1, 1}, {2, -1, 0, 0, 0}}}, "025808010138bffe7ffff005ffce0000000ff0"},
}

func TestProtocolsFromTagsAlone(t *testing.T) {
	for _, p := range protocols {
		t.Run(p.name, func(t *testing.T) { wantBothWays(t, p.value, p.wire) })
	}
}

func TestProtocolBytesAreThoseOfScapyAndBitstruct(t *testing.T) {
	python := testenv.Tool(t, "python3")
	if exec.Command(python, "-c", "import scapy, bitstruct").Run() != nil {
		testenv.Missing(t, "python3 lacks scapy or bitstruct")
	}
	out, err := exec.Command(python, "testdata/protocols.py").Output()
	lines := strings.Fields(string(out))
	if err != nil || len(lines) != len(protocols) {
		t.Fatalf("protocols.py: %v\n%s", err, out)
	}
	for i, p := range protocols {
		wantBytes(t, p.value, lines[i])
	}
}

func TestEncoderFillsInEveryLength(t *testing.T) {
	ip := ipv4Packet()
	ip.Version, ip.IHL, ip.Total, ip.TCP.DataOffset, ip.TCP.Options[0].Len, ip.TCP.Options[2].Len = 0, 0, 0, 0, 0, 0
	wantBytes(t, ip, ipv4Wire)

	mqtt := MQTTPublish{QoS: 1, ID: 10, Acked: []byte("on")}
	mqtt.Topic.Name = "a/b"
	wantBytes(t, &mqtt, "32090003612f62000a6f6e")

	wantBytes(t, &BLEAdvertisement{Data: []ADStructure{{Type: 1, Data: []byte{6}}, {}, {Len: 9, Type: 3}}}, "000c 000000000000 020106 00 0103")
}

func TestPNGChunksCheckTheirCRC(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
	var v struct {
		_      struct{}   `bits:"msb"`
		_      uint64     `bits:"const=0x89504e470d0a1a0a"`
		Chunks []PNGChunk `bits:"rest"`
	}
	if err := bitpack.Unmarshal(file.Bytes(), &v); err != nil || len(v.Chunks) != 3 || v.Chunks[2].Type != "IEND" {
		t.Fatalf("got %+v, %v", v, err)
	}
	wantBothWays(t, &v, hexOf(file.Bytes()))

	file.Bytes()[16] ^= 1
	wantError(t, bitpack.With(taut.Strict()).Unmarshal(file.Bytes(), &v), errBadCRC, "Chunks[0]", 8)
}
