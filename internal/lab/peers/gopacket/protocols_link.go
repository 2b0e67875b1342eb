package gopacket

import (
	"github.com/gopacket/gopacket/layers"

	"github.com/taut/taut/internal/lab/suite/protocols"
)

type frame struct {
	ethernet layers.Ethernet
	tag      layers.Dot1Q
	payload  []byte
}

func decodeEthernet(wires [][]byte, v *frame) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.ethernet.DecodeFromBytes(wires[i], feedback)
		if err == nil && v.ethernet.EthernetType == layers.EthernetTypeDot1Q {
			err = v.tag.DecodeFromBytes(v.ethernet.Payload, feedback)
		}
	}
	return err
}

func encodeEthernet(values []frame) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		v := &values[i]
		start(v.payload)
		if v.ethernet.EthernetType == layers.EthernetTypeDot1Q {
			err = v.tag.SerializeTo(buffer, fixLengths)
		}
		if err == nil {
			err = v.ethernet.SerializeTo(buffer, fixLengths)
		}
	}
	return buffer.Bytes(), err
}

func fillEthernet(v *frame, p *protocols.Ethernet) {
	v.ethernet = layers.Ethernet{DstMAC: p.Destination[:], SrcMAC: p.Source[:], EthernetType: layers.EthernetType(p.Type)}
	v.tag = layers.Dot1Q{Priority: p.VLAN.Priority, DropEligible: p.VLAN.DropEligible, VLANIdentifier: p.VLAN.ID, Type: layers.EthernetType(p.VLAN.Type)}
	v.payload = p.Payload
}

func reportEthernet(v *frame) protocols.Ethernet {
	e, t := &v.ethernet, &v.tag
	p := protocols.Ethernet{Destination: [6]byte(e.DstMAC), Source: [6]byte(e.SrcMAC), Type: uint16(e.EthernetType), Payload: e.Payload}
	if e.EthernetType == layers.EthernetTypeDot1Q {
		p.VLAN = protocols.VLAN{Priority: t.Priority, DropEligible: t.DropEligible, ID: t.VLANIdentifier, Type: uint16(t.Type)}
		p.Payload = t.Payload
	}
	return p
}

func decodeARP(wires [][]byte, v *layers.ARP) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.DecodeFromBytes(wires[i], feedback)
	}
	return err
}

func encodeARP(values []layers.ARP) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		err = values[i].SerializeTo(start(nil), fixLengths)
	}
	return buffer.Bytes(), err
}

func fillARP(v *layers.ARP, p *protocols.ARP) {
	*v = layers.ARP{
		AddrType: layers.LinkType(p.Hardware), Protocol: layers.EthernetType(p.Protocol), Operation: p.Operation,
		SourceHwAddress: p.SenderHardware, SourceProtAddress: p.SenderProtocol, DstHwAddress: p.TargetHardware, DstProtAddress: p.TargetProtocol,
	}
}

func reportARP(v *layers.ARP) protocols.ARP {
	return protocols.ARP{
		Hardware: uint16(v.AddrType), Protocol: uint16(v.Protocol), HardwareLen: v.HwAddressSize, ProtocolLen: v.ProtAddressSize, Operation: v.Operation,
		SenderHardware: v.SourceHwAddress, SenderProtocol: v.SourceProtAddress, TargetHardware: v.DstHwAddress, TargetProtocol: v.DstProtAddress,
	}
}

func decodeVXLAN(wires [][]byte, v *layers.VXLAN) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.DecodeFromBytes(wires[i], feedback)
	}
	return err
}

func encodeVXLAN(values []layers.VXLAN) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		err = values[i].SerializeTo(start(values[i].Payload), fixLengths)
	}
	return buffer.Bytes(), err
}

func fillVXLAN(v *layers.VXLAN, p *protocols.VXLAN) {
	*v = layers.VXLAN{ValidIDFlag: p.HasID, VNI: p.ID, GBPExtension: p.HasPolicy, GBPDontLearn: p.DontLearn, GBPApplied: p.Applied, GBPGroupPolicyID: p.Policy}
	v.Payload = p.Payload
}

func reportVXLAN(v *layers.VXLAN) protocols.VXLAN {
	return protocols.VXLAN{
		HasID: v.ValidIDFlag, ID: v.VNI, Payload: v.Payload,
		HasPolicy: v.GBPExtension, DontLearn: v.GBPDontLearn, Applied: v.GBPApplied, Policy: v.GBPGroupPolicyID,
	}
}

func decodeGRE(wires [][]byte, v *layers.GRE) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.DecodeFromBytes(wires[i], feedback)
	}
	return err
}

func encodeGRE(values []layers.GRE) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		err = values[i].SerializeTo(start(values[i].Payload), fixLengths)
	}
	return buffer.Bytes(), err
}

func fillGRE(v *layers.GRE, p *protocols.GRE) {
	*v = layers.GRE{
		ChecksumPresent: p.HasChecksum, KeyPresent: p.HasKey, SeqPresent: p.HasSequence, Version: p.Version,
		Protocol: layers.EthernetType(p.Protocol), Checksum: p.Checksum, Offset: p.Offset, Key: p.Key, Seq: p.Sequence,
	}
	v.Payload = p.Payload
}

func reportGRE(v *layers.GRE) protocols.GRE {
	return protocols.GRE{
		HasChecksum: v.ChecksumPresent, HasKey: v.KeyPresent, HasSequence: v.SeqPresent, Version: v.Version,
		Protocol: uint16(v.Protocol), Checksum: v.Checksum, Offset: v.Offset, Key: v.Key, Sequence: v.Seq, Payload: v.Payload,
	}
}
