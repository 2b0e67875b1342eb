package gopacket

import (
	"errors"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"

	"github.com/taut/taut/internal/lab/suite/protocols"
)

var (
	errChecksum = errors.New("wrong checksum")
	errProtocol = errors.New("unknown protocol")
)

// verdict takes what VerifyChecksum returns.
func verdict(err error, sum gopacket.ChecksumVerificationResult) error {
	if err == nil && !sum.Valid {
		return errChecksum
	}
	return err
}

func decodeCheckedICMP(wires [][]byte, v *layers.ICMPv4) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		if err = v.DecodeFromBytes(wires[i], feedback); err == nil {
			err = verdict(v.VerifyChecksum())
		}
	}
	return err
}

func encodeCheckedICMP(values []layers.ICMPv4) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		err = values[i].SerializeTo(start(values[i].Payload), fixAll)
	}
	return buffer.Bytes(), err
}

func fillCheckedICMP(v *layers.ICMPv4, p *protocols.CheckedICMP) { fillICMP(v, (*protocols.ICMP)(p)) }

func reportCheckedICMP(v *layers.ICMPv4) protocols.CheckedICMP {
	return protocols.CheckedICMP(reportICMP(v))
}

// A stack has a layer for all that a packet may carry. A switch among them is
// quicker than a DecodingLayerParser.
type stack struct {
	segment
	udp  layers.UDP
	icmp layers.ICMPv4
}

// link tells TCP and UDP where to find the addresses for their sums.
func (v *stack) link() {
	_, _ = v.tcp.SetNetworkLayerForChecksum(&v.ip), v.udp.SetNetworkLayerForChecksum(&v.ip) // IPv4 is never refused
}

func decodeStack(wires [][]byte, v *stack) (err error) {
	v.link()
	for i := 0; i < len(wires) && err == nil; i++ {
		if err = v.ip.DecodeFromBytes(wires[i], feedback); err == nil {
			err = verdict(v.ip.VerifyChecksum())
		}
		switch {
		case err != nil:
		case v.ip.Protocol == layers.IPProtocolTCP:
			if err = v.tcp.DecodeFromBytes(v.ip.Payload, feedback); err == nil {
				err = verdict(v.tcp.VerifyChecksum())
			}
		case v.ip.Protocol == layers.IPProtocolUDP:
			if err = v.udp.DecodeFromBytes(v.ip.Payload, feedback); err == nil {
				err = verdict(v.udp.VerifyChecksum())
			}
		case v.ip.Protocol == layers.IPProtocolICMPv4:
			if err = v.icmp.DecodeFromBytes(v.ip.Payload, feedback); err == nil {
				err = verdict(v.icmp.VerifyChecksum())
			}
		default:
			err = errProtocol
		}
	}
	return err
}

func encodeStack(values []stack) (_ []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		v := &values[i]
		switch v.ip.Protocol {
		case layers.IPProtocolTCP:
			err = v.tcp.SerializeTo(start(v.tcp.Payload), fixAll)
		case layers.IPProtocolUDP:
			err = v.udp.SerializeTo(start(v.udp.Payload), fixAll)
		case layers.IPProtocolICMPv4:
			err = v.icmp.SerializeTo(start(v.icmp.Payload), fixAll)
		default:
			err = errProtocol
		}
		if err == nil {
			err = v.ip.SerializeTo(buffer, fixAll)
		}
	}
	return buffer.Bytes(), err
}

func fillStack(v *stack, p *protocols.CheckedIPv4) {
	l := p.Layers()
	fillIPv4(&v.segment, &l.IPv4)
	fillUDP(&v.udp, &l.UDP)
	fillICMP(&v.icmp, &l.ICMP)
	v.link()
}

func reportStack(v *stack) protocols.CheckedIPv4 {
	l := protocols.Layers{IPv4: reportIPv4(&v.segment), UDP: reportUDP(&v.udp), ICMP: reportICMP(&v.icmp)}
	return l.Packet()
}
