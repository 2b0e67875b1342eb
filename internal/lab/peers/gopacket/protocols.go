package gopacket

import (
	"github.com/gopacket/gopacket"

	"github.com/taut/taut/internal/lab/suite/protocols"
)

func init() {
	add(protocols.EthernetLayout, decodeEthernet, encodeEthernet, fillEthernet, reportEthernet)
	add(protocols.ARPLayout, decodeARP, encodeARP, fillARP, reportARP)
	add(protocols.IPv4Layout, decodeIPv4, encodeIPv4, fillIPv4, reportIPv4)
	add(protocols.UDPLayout, decodeUDP, encodeUDP, fillUDP, reportUDP)
	add(protocols.ICMPLayout, decodeICMP, encodeICMP, fillICMP, reportICMP)
	add(protocols.VXLANLayout, decodeVXLAN, encodeVXLAN, fillVXLAN, reportVXLAN)
	add(protocols.GRELayout, decodeGRE, encodeGRE, fillGRE, reportGRE)
	add(protocols.DHCPLayout, decodeDHCP, encodeDHCP, fillDHCP, reportDHCP)
	add(protocols.NTPLayout, decodeNTP, encodeNTP, fillNTP, reportNTP)
	add(protocols.DNSLayout, decodeDNS, encodeDNS, fillDNS, reportDNS)
	add(protocols.CheckedICMPLayout, decodeCheckedICMP, encodeCheckedICMP, fillCheckedICMP, reportCheckedICMP)
	add(protocols.CheckedTCPLayout, decodeStack, encodeStack, fillStack, reportStack)
	add(protocols.CheckedUDPLayout, decodeStack, encodeStack, fillStack, reportStack)
	add(protocols.MixedLayout, decodeStack, encodeStack, fillStack, reportStack)
}

func add[P, V any](l protocols.Layout[P], decode func([][]byte, *V) error, encode func([]V) ([]byte, error), fill func(*V, *P), report func(*V) P) {
	protocols.Add(l, protocols.Entry[P, V]{Decode: decode, Encode: encode, Fill: fill, Report: report})
}

var (
	feedback   = gopacket.NilDecodeFeedback
	fixLengths = gopacket.SerializeOptions{FixLengths: true}
	fixAll     = gopacket.SerializeOptions{FixLengths: true, ComputeChecksums: true}

	// buffer has room for any packet of the suite.
	buffer = gopacket.NewSerializeBufferExpectedSize(2048, 0)
)

// start empties the buffer and puts a payload in it. Calling each layer after
// that is quicker than SerializeLayers. The buffer's methods never fail.
func start(payload []byte) gopacket.SerializeBuffer {
	_ = buffer.Clear()
	if len(payload) > 0 {
		room, _ := buffer.PrependBytes(len(payload))
		copy(room, payload)
	}
	return buffer
}
