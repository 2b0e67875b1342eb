// Package gopacket enters gopacket's decoding layers, called directly and reused.
package gopacket

import (
	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/suite/packets"
)

func init() {
	packets.RegisterHeaders(harness.Case{Traits: []string{result.Aliases}}, decode, report)
}

type segment struct {
	ip  layers.IPv4
	tcp layers.TCP
}

func decode(src []byte, s *segment) error {
	if err := s.ip.DecodeFromBytes(src, gopacket.NilDecodeFeedback); err != nil {
		return err
	}
	return s.tcp.DecodeFromBytes(s.ip.Payload, gopacket.NilDecodeFeedback)
}

func report(s *segment) packets.Headers {
	h := packets.Headers{
		ID: s.ip.Id, TTL: s.ip.TTL, Source: [4]byte(s.ip.SrcIP), Destination: [4]byte(s.ip.DstIP),
		SourcePort: uint16(s.tcp.SrcPort), DestinationPort: uint16(s.tcp.DstPort),
		Sequence: s.tcp.Seq, Acknowledgment: s.tcp.Ack, SYN: s.tcp.SYN, ACK: s.tcp.ACK,
		Window: s.tcp.Window, Payload: s.tcp.Payload,
	}
	for _, o := range s.ip.Options {
		h.IPOptions = append(h.IPOptions, packets.Option{Kind: o.OptionType, Data: o.OptionData})
	}
	for _, o := range s.tcp.Options {
		h.TCPOptions = append(h.TCPOptions, packets.Option{Kind: uint8(o.OptionType), Data: o.OptionData})
	}
	return h
}
