package gopacket

import (
	"github.com/gopacket/gopacket/layers"

	"github.com/taut/taut/internal/lab/suite/packets"
	"github.com/taut/taut/internal/lab/suite/protocols"
)

func decodeIPv4(wires [][]byte, v *segment) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		if err = v.ip.DecodeFromBytes(wires[i], feedback); err == nil {
			err = v.tcp.DecodeFromBytes(v.ip.Payload, feedback)
		}
	}
	return err
}

func encodeIPv4(values []segment) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		v := &values[i]
		if err = v.tcp.SerializeTo(start(v.tcp.Payload), fixLengths); err == nil {
			err = v.ip.SerializeTo(buffer, fixLengths)
		}
	}
	return buffer.Bytes(), err
}

func fillIPv4(v *segment, p *packets.IPv4) {
	v.ip = layers.IPv4{
		Version: p.Version, TOS: p.Service, Id: p.ID, Flags: layers.IPv4Flag(p.Flags), FragOffset: p.Fragment, TTL: p.TTL,
		Protocol: layers.IPProtocol(p.Protocol), Checksum: p.Checksum, SrcIP: p.Source[:], DstIP: p.Destination[:],
	}
	for _, o := range p.Options {
		v.ip.Options = append(v.ip.Options, layers.IPv4Option{OptionType: o.Kind, OptionLength: o.Len, OptionData: o.Data})
	}
	t := &p.TCP
	v.tcp = layers.TCP{
		SrcPort: layers.TCPPort(t.SourcePort), DstPort: layers.TCPPort(t.DestinationPort), Seq: t.Sequence, Ack: t.Acknowledgment,
		NS: t.NS, CWR: t.CWR, ECE: t.ECE, URG: t.URG, ACK: t.ACK, PSH: t.PSH, RST: t.RST, SYN: t.SYN, FIN: t.FIN,
		Window: t.Window, Checksum: t.Checksum, Urgent: t.Urgent,
	}
	for _, o := range t.Options {
		v.tcp.Options = append(v.tcp.Options, layers.TCPOption{OptionType: layers.TCPOptionKind(o.Kind), OptionData: o.Data})
	}
	v.tcp.Payload = t.Payload
}

func reportIPv4(v *segment) packets.IPv4 {
	ip, t := &v.ip, &v.tcp
	p := packets.IPv4{
		Version: ip.Version, IHL: ip.IHL, Service: ip.TOS, Total: ip.Length, ID: ip.Id, Flags: uint8(ip.Flags), Fragment: ip.FragOffset,
		TTL: ip.TTL, Protocol: uint8(ip.Protocol), Checksum: ip.Checksum, Source: [4]byte(ip.SrcIP), Destination: [4]byte(ip.DstIP),
	}
	for _, o := range ip.Options {
		p.Options = append(p.Options, option(o.OptionType, o.OptionLength, o.OptionData))
	}
	p.TCP = packets.TCP{
		SourcePort: uint16(t.SrcPort), DestinationPort: uint16(t.DstPort), Sequence: t.Seq, Acknowledgment: t.Ack, Offset: t.DataOffset,
		NS: t.NS, CWR: t.CWR, ECE: t.ECE, URG: t.URG, ACK: t.ACK, PSH: t.PSH, RST: t.RST, SYN: t.SYN, FIN: t.FIN,
		Window: t.Window, Checksum: t.Checksum, Urgent: t.Urgent, Payload: t.Payload,
	}
	for _, o := range t.Options {
		p.TCP.Options = append(p.TCP.Options, option(uint8(o.OptionType), o.OptionLength, o.OptionData))
	}
	return p
}

// option drops the length that gopacket gives to the kinds that have none.
func option(kind, length uint8, data []byte) packets.TaggedOption {
	if kind <= 1 {
		length = 0
	}
	return packets.TaggedOption{Kind: kind, Len: length, Data: data}
}

func decodeUDP(wires [][]byte, v *layers.UDP) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.DecodeFromBytes(wires[i], feedback)
	}
	return err
}

func encodeUDP(values []layers.UDP) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		err = values[i].SerializeTo(start(values[i].Payload), fixLengths)
	}
	return buffer.Bytes(), err
}

func fillUDP(v *layers.UDP, p *protocols.UDP) {
	*v = layers.UDP{SrcPort: layers.UDPPort(p.SourcePort), DstPort: layers.UDPPort(p.DestinationPort), Checksum: p.Checksum}
	v.Payload = p.Payload
}

func reportUDP(v *layers.UDP) protocols.UDP {
	return protocols.UDP{SourcePort: uint16(v.SrcPort), DestinationPort: uint16(v.DstPort), Length: v.Length, Checksum: v.Checksum, Payload: v.Payload}
}

func decodeICMP(wires [][]byte, v *layers.ICMPv4) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.DecodeFromBytes(wires[i], feedback)
	}
	return err
}

func encodeICMP(values []layers.ICMPv4) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		err = values[i].SerializeTo(start(values[i].Payload), fixLengths)
	}
	return buffer.Bytes(), err
}

func fillICMP(v *layers.ICMPv4, p *protocols.ICMP) {
	*v = layers.ICMPv4{TypeCode: layers.CreateICMPv4TypeCode(p.Type, p.Code), Checksum: p.Checksum, Id: p.ID, Seq: p.Sequence}
	v.Payload = p.Payload
}

func reportICMP(v *layers.ICMPv4) protocols.ICMP {
	return protocols.ICMP{Type: v.TypeCode.Type(), Code: v.TypeCode.Code(), Checksum: v.Checksum, ID: v.Id, Sequence: v.Seq, Payload: v.Payload}
}
