package gopacket

import (
	"github.com/gopacket/gopacket/layers"

	"github.com/taut/taut/internal/lab/suite/protocols"
)

func decodeDHCP(wires [][]byte, v *layers.DHCPv4) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.DecodeFromBytes(wires[i], feedback)
	}
	return err
}

func encodeDHCP(values []layers.DHCPv4) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		err = values[i].SerializeTo(start(nil), fixLengths)
	}
	return buffer.Bytes(), err
}

func fillDHCP(v *layers.DHCPv4, p *protocols.DHCP) {
	*v = layers.DHCPv4{
		Operation: layers.DHCPOp(p.Operation), HardwareType: layers.LinkType(p.Hardware), RelayHops: p.Hops, Xid: p.Transaction,
		Secs: p.Seconds, Flags: p.Flags, ClientIP: p.Client[:], YourClientIP: p.Yours[:], NextServerIP: p.Server[:], RelayAgentIP: p.Relay[:],
		ClientHWAddr: p.Address[:p.AddressLen], ServerName: p.ServerName, File: p.File,
	}
	for _, o := range p.Options[:len(p.Options)-1] { // gopacket adds the last itself
		v.Options = append(v.Options, layers.NewDHCPOption(layers.DHCPOpt(o.Code), o.Value))
	}
}

func reportDHCP(v *layers.DHCPv4) protocols.DHCP {
	p := protocols.DHCP{
		Operation: uint8(v.Operation), Hardware: uint8(v.HardwareType), AddressLen: v.HardwareLen, Hops: v.RelayHops, Transaction: v.Xid,
		Seconds: v.Secs, Flags: v.Flags, ServerName: v.ServerName, File: v.File,
		Client: [4]byte(v.ClientIP), Yours: [4]byte(v.YourClientIP), Server: [4]byte(v.NextServerIP), Relay: [4]byte(v.RelayAgentIP),
	}
	copy(p.Address[:], v.ClientHWAddr)
	for _, o := range v.Options {
		p.Options = append(p.Options, protocols.DHCPOption{Code: uint8(o.Type), Value: o.Data})
	}
	p.Options = append(p.Options, protocols.DHCPOption{Code: protocols.DHCPEnd})
	return p
}

func decodeNTP(wires [][]byte, v *layers.NTP) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.DecodeFromBytes(wires[i], feedback)
	}
	return err
}

func encodeNTP(values []layers.NTP) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		err = values[i].SerializeTo(start(nil), fixLengths)
	}
	return buffer.Bytes(), err
}

func fillNTP(v *layers.NTP, p *protocols.NTP) {
	*v = layers.NTP{
		LeapIndicator: layers.NTPLeapIndicator(p.Leap), Version: layers.NTPVersion(p.Version), Mode: layers.NTPMode(p.Mode),
		Stratum: layers.NTPStratum(p.Stratum), Poll: layers.NTPLog2Seconds(p.Poll), Precision: layers.NTPLog2Seconds(p.Precision),
		RootDelay: layers.NTPFixed16Seconds(p.RootDelay), RootDispersion: layers.NTPFixed16Seconds(p.RootDispersion),
		ReferenceID: layers.NTPReferenceID(p.Clock), ReferenceTimestamp: layers.NTPTimestamp(p.Reference),
		OriginTimestamp: layers.NTPTimestamp(p.Origin), ReceiveTimestamp: layers.NTPTimestamp(p.Receive), TransmitTimestamp: layers.NTPTimestamp(p.Transmit),
	}
}

func reportNTP(v *layers.NTP) protocols.NTP {
	return protocols.NTP{
		Leap: uint8(v.LeapIndicator), Version: uint8(v.Version), Mode: uint8(v.Mode), Stratum: uint8(v.Stratum), Poll: int8(v.Poll), Precision: int8(v.Precision),
		RootDelay: uint32(v.RootDelay), RootDispersion: uint32(v.RootDispersion), Clock: uint32(v.ReferenceID),
		Reference: uint64(v.ReferenceTimestamp), Origin: uint64(v.OriginTimestamp), Receive: uint64(v.ReceiveTimestamp), Transmit: uint64(v.TransmitTimestamp),
	}
}

func decodeDNS(wires [][]byte, v *layers.DNS) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.DecodeFromBytes(wires[i], feedback)
	}
	return err
}

func encodeDNS(values []layers.DNS) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		err = values[i].SerializeTo(start(nil), fixLengths)
	}
	return buffer.Bytes(), err
}

func fillDNS(v *layers.DNS, p *protocols.DNSQuery) {
	*v = layers.DNS{
		ID: p.ID, QR: p.Response, OpCode: layers.DNSOpCode(p.Opcode), ResponseCode: layers.DNSResponseCode(p.Code),
		AA: p.Authoritative, TC: p.Truncated, RD: p.Recurse, RA: p.Recurses,
	}
	for _, q := range p.Questions {
		v.Questions = append(v.Questions, layers.DNSQuestion{Name: []byte(q.Name()), Type: layers.DNSType(q.Type), Class: layers.DNSClass(q.Class)})
	}
}

func reportDNS(v *layers.DNS) protocols.DNSQuery {
	p := protocols.DNSQuery{
		ID: v.ID, Response: v.QR, Opcode: uint8(v.OpCode), Code: uint8(v.ResponseCode),
		Authoritative: v.AA, Truncated: v.TC, Recurse: v.RD, Recurses: v.RA,
		Count: v.QDCount, Answers: v.ANCount, Authorities: v.NSCount, Additionals: v.ARCount,
	}
	for _, q := range v.Questions {
		p.Questions = append(p.Questions, protocols.NewDNSQuestion(string(q.Name), uint16(q.Type), uint16(q.Class)))
	}
	return p
}
