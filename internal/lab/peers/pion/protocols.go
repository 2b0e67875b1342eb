// Package pion enters pion/rtp and pion/rtcp.
package pion

import (
	"github.com/pion/rtcp"
	"github.com/pion/rtp"

	"github.com/taut/taut/internal/lab/suite/protocols"
)

func init() {
	packets := protocols.Entry[protocols.RTP, rtp.Packet]{Decode: decodeRTP, Encode: encodeRTP, Fill: fillRTP, Report: reportRTP}
	protocols.Add(protocols.RTPLayout, packets)
	protocols.Add(protocols.ExtendedRTPLayout, packets)
	protocols.Add(protocols.SenderReportLayout, protocols.Entry[protocols.SenderReport, rtcp.SenderReport]{
		Note: "cannot encode into a buffer", Decode: decodeRTCP, Encode: encodeRTCP, Fill: fillRTCP, Report: reportRTCP,
	})
}

// buffer has room for any packet of the suite.
var buffer = make([]byte, 2048)

func decodeRTP(wires [][]byte, v *rtp.Packet) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.Unmarshal(wires[i])
	}
	return err
}

func encodeRTP(values []rtp.Packet) (_ []byte, err error) {
	var n int
	for i := 0; i < len(values) && err == nil; i++ {
		n, err = values[i].MarshalTo(buffer)
	}
	return buffer[:n], err
}

func fillRTP(v *rtp.Packet, p *protocols.RTP) {
	v.Header = rtp.Header{
		Version: p.Version, Padding: p.Padded, Marker: p.Marker, PayloadType: p.Type,
		SequenceNumber: p.Sequence, Timestamp: p.Timestamp, SSRC: p.Source, CSRC: p.Contributors,
	}
	v.Payload = p.Payload
	for _, e := range p.Extension.Elements {
		if e.ID != 0 {
			_ = v.SetExtension(e.ID, e.Data) // one that is refused shows in the bytes
		}
	}
}

func reportRTP(v *rtp.Packet) protocols.RTP {
	p := protocols.RTP{
		Version: v.Version, Padded: v.Padding, Extended: v.Extension, Count: uint8(len(v.CSRC)), Marker: v.Marker, Type: v.PayloadType,
		Sequence: v.SequenceNumber, Timestamp: v.Timestamp, Source: v.SSRC, Contributors: v.CSRC, Payload: v.Payload,
	}
	p.Extension.Profile = v.ExtensionProfile
	for _, id := range v.GetExtensionIDs() {
		p.Extension.Add(id, v.GetExtension(id))
	}
	return p
}

func decodeRTCP(wires [][]byte, v *rtcp.SenderReport) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		v.Reports = v.Reports[:0] // Unmarshal appends
		err = v.Unmarshal(wires[i])
	}
	return err
}

func encodeRTCP(values []rtcp.SenderReport) (wire []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		wire, err = values[i].Marshal()
	}
	return wire, err
}

func fillRTCP(v *rtcp.SenderReport, p *protocols.SenderReport) {
	*v = rtcp.SenderReport{SSRC: p.Source, NTPTime: p.Time, RTPTime: p.Timestamp, PacketCount: p.Packets, OctetCount: p.Sent}
	for _, r := range p.Receptions {
		v.Reports = append(v.Reports, rtcp.ReceptionReport{
			SSRC: r.Source, FractionLost: r.Fraction, TotalLost: r.Lost,
			LastSequenceNumber: r.Highest, Jitter: r.Jitter, LastSenderReport: r.LastReport, Delay: r.Delay,
		})
	}
}

func reportRTCP(v *rtcp.SenderReport) protocols.SenderReport {
	p := protocols.SenderReport{
		Count: v.Header().Count, Words: v.Header().Length,
		Source: v.SSRC, Time: v.NTPTime, Timestamp: v.RTPTime, Packets: v.PacketCount, Sent: v.OctetCount,
	}
	for _, r := range v.Reports {
		p.Receptions = append(p.Receptions, protocols.Reception{
			Source: r.SSRC, Fraction: r.FractionLost, Lost: r.TotalLost,
			Highest: r.LastSequenceNumber, Jitter: r.Jitter, LastReport: r.LastSenderReport, Delay: r.Delay,
		})
	}
	return p
}
