package protocols

// The layouts of real-time media.
var (
	RTPLayout          = Layout[RTP]{"rtp", source.rtp, (*RTP).wire}
	ExtendedRTPLayout  = Layout[RTP]{"rtp-extensions", source.extendedRTP, (*RTP).wire}
	SenderReportLayout = Layout[SenderReport]{"rtcp-report", source.senderReport, (*SenderReport).wire}
)

// RTP is a packet of RFC 3550.
type RTP struct {
	_                 struct{} `bits:"msb"`
	Version           uint8    `bits:"2"`
	Padded, Extended  bool     `bits:"1"`
	Count             uint8    `bits:"4"`
	Marker            bool     `bits:"1"`
	Type              uint8    `bits:"7"`
	Sequence          uint16
	Timestamp, Source uint32
	Contributors      []uint32     `bits:"count=Count"`
	Extension         RTPExtension `bits:"if=Extended"`
	Payload           []byte       `bits:"rest"`
}

// An RTPExtension holds elements in the one-byte form of RFC 8285.
type RTPExtension struct {
	Profile, Words uint16       `bits:"16"`
	Elements       []RTPElement `bits:"size=Words*4"`
}

// An RTPElement whose ID is 0 is a byte of padding.
type RTPElement struct {
	ID, Last uint8  `bits:"4"`
	Data     []byte `bits:"size=Last+1,if=ID!=0"`
}

// Add puts an element at the end, and pads to a whole word again.
func (x *RTPExtension) Add(id uint8, data []byte) {
	kept, size := []RTPElement{}, 0
	for _, e := range append(x.Elements, RTPElement{id, uint8(len(data) - 1), data}) {
		if e.ID != 0 {
			kept, size = append(kept, e), size+1+len(e.Data)
		}
	}
	x.Elements, x.Words = append(kept, make([]RTPElement, -size&3)...), uint16(size+3)/4
}

func (s source) rtp() RTP {
	p := RTP{
		Version: 2, Marker: s.oneIn(8), Type: pick[uint8](s, 0, 96, 111),
		Sequence: s.uint16(), Timestamp: s.Uint32(), Source: s.Uint32(), Payload: s.payload(),
	}
	if s.oneIn(8) {
		p.Count = 1 + s.uint8()%3
	}
	for range p.Count {
		p.Contributors = append(p.Contributors, s.Uint32())
	}
	return p
}

// extendedRTP has some of what WebRTC sends: a sequence number for the
// transport, the time of sending, an audio level and the stream's name.
func (s source) extendedRTP() RTP {
	p := s.rtp()
	p.Extended, p.Extension.Profile = true, 0xbede
	for i, size := range []int{2, 3, 1, 1}[:1+s.IntN(4)] {
		p.Extension.Add(uint8(1+i), s.bytes(size))
	}
	return p
}

func (p *RTP) wire() []byte {
	w := join(p.Version<<6|flags(p.Padded, p.Extended)<<4|p.Count, flags(p.Marker)<<7|p.Type, p.Sequence, p.Timestamp, p.Source, p.Contributors)
	if p.Extended {
		w = join(w, p.Extension.Profile, p.Extension.Words)
		for _, e := range p.Extension.Elements {
			w = join(w, e.ID<<4|e.Last, e.Data)
		}
	}
	return join(w, p.Payload)
}

// A SenderReport is RTCP's packet of type 200.
type SenderReport struct {
	_                        struct{} `bits:"msb"`
	_                        uint8    `bits:"2,const=2"`
	_                        bool     `bits:"1"`
	Count                    uint8    `bits:"5"`
	_                        uint8    `bits:"const=200"`
	Words                    uint16
	Source                   uint32
	Time                     uint64
	Timestamp, Packets, Sent uint32
	Receptions               []Reception `bits:"count=Count,size=Words*4-24"`
}

// A Reception says how one source's packets have been arriving.
type Reception struct {
	Source                             uint32 `bits:"32"`
	Fraction                           uint8  `bits:"8"`
	Lost                               uint32 `bits:"24"`
	Highest, Jitter, LastReport, Delay uint32 `bits:"32"`
}

func (s source) senderReport() SenderReport {
	p := SenderReport{Count: s.uint8() % 4, Source: s.Uint32(), Time: s.Uint64(), Timestamp: s.Uint32(), Packets: s.Uint32(), Sent: s.Uint32()}
	p.Words = 6 + 6*uint16(p.Count)
	for range p.Count {
		p.Receptions = append(p.Receptions, Reception{s.Uint32(), s.uint8(), s.Uint32() >> 9, s.Uint32(), s.Uint32(), s.Uint32(), s.Uint32()})
	}
	return p
}

func (p *SenderReport) wire() []byte {
	w := join(2<<6|p.Count, uint8(200), p.Words, p.Source, p.Time, p.Timestamp, p.Packets, p.Sent)
	for _, r := range p.Receptions {
		w = join(w, r.Source, uint32(r.Fraction)<<24|r.Lost, r.Highest, r.Jitter, r.LastReport, r.Delay)
	}
	return w
}
