// Package tautgen enters the code that taut gen writes for bitpack.
//
//lab:library taut
//lab:variant generated
package tautgen

import (
	"github.com/taut/taut/internal/lab/suite/bitfields"
	"github.com/taut/taut/internal/lab/suite/packets"
	"github.com/taut/taut/internal/lab/suite/protocols"
)

//go:generate go run github.com/taut/taut/cmd/taut gen --type genPacket,genHeader,genReading,genByte,genShort,genWord,genLong,genText,genRow,genTable,genMove,genPlayer,genZone,genChunk,genIPv4,genEthernet,genARP,genUDP,genICMP,genVXLAN,genGRE,genDHCP,genNTP,genDNSQuery,genRTP,genSenderReport,genCheckedICMP,genCheckedIPv4 --format bitpack

// These have the fields and tags of the suites' types, and can be given methods.
type (
	genPacket  bitfields.Packet
	genHeader  bitfields.Header
	genReading bitfields.Reading

	genByte   packets.Byte
	genShort  packets.Short
	genWord   packets.Word
	genLong   packets.Long
	genText   packets.Text
	genRow    packets.Row
	genTable  packets.Table
	genMove   packets.Move
	genPlayer packets.Player
	genZone   packets.Zone
	genChunk  packets.Chunk
	genIPv4   packets.IPv4

	genEthernet     protocols.Ethernet
	genARP          protocols.ARP
	genUDP          protocols.UDP
	genICMP         protocols.ICMP
	genVXLAN        protocols.VXLAN
	genGRE          protocols.GRE
	genDHCP         protocols.DHCP
	genNTP          protocols.NTP
	genDNSQuery     protocols.DNSQuery
	genRTP          protocols.RTP
	genSenderReport protocols.SenderReport
	genCheckedICMP  protocols.CheckedICMP
	genCheckedIPv4  protocols.CheckedIPv4
)
