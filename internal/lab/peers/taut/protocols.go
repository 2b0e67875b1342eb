package taut

import (
	"github.com/taut/taut/internal/lab/peers/taut/tagged"
	"github.com/taut/taut/internal/lab/suite/packets"
	"github.com/taut/taut/internal/lab/suite/protocols"
)

func init() {
	const variant = "tags"
	tagged.Add[protocols.Ethernet](variant, protocols.EthernetLayout)
	tagged.Add[protocols.ARP](variant, protocols.ARPLayout)
	tagged.Add[packets.IPv4](variant, protocols.IPv4Layout)
	tagged.Add[protocols.UDP](variant, protocols.UDPLayout)
	tagged.Add[protocols.ICMP](variant, protocols.ICMPLayout)
	tagged.Add[protocols.VXLAN](variant, protocols.VXLANLayout)
	tagged.Add[protocols.GRE](variant, protocols.GRELayout)
	tagged.Add[protocols.DHCP](variant, protocols.DHCPLayout)
	tagged.Add[protocols.NTP](variant, protocols.NTPLayout)
	tagged.Add[protocols.DNSQuery](variant, protocols.DNSLayout)
	tagged.Add[protocols.RTP](variant, protocols.RTPLayout)
	tagged.Add[protocols.RTP](variant, protocols.ExtendedRTPLayout)
	tagged.Add[protocols.SenderReport](variant, protocols.SenderReportLayout)
	tagged.Add[protocols.CheckedICMP](variant, protocols.CheckedICMPLayout)
	tagged.Add[protocols.CheckedIPv4](variant, protocols.CheckedTCPLayout)
	tagged.Add[protocols.CheckedIPv4](variant, protocols.CheckedUDPLayout)
	tagged.Add[protocols.CheckedIPv4](variant, protocols.MixedLayout)
}
