package tautgen

import (
	"github.com/taut/taut/internal/lab/peers/taut/tagged"
	"github.com/taut/taut/internal/lab/suite/protocols"
)

func init() {
	const variant = "generated"
	tagged.Add[genEthernet](variant, protocols.EthernetLayout)
	tagged.Add[genARP](variant, protocols.ARPLayout)
	tagged.Add[genIPv4](variant, protocols.IPv4Layout)
	tagged.Add[genUDP](variant, protocols.UDPLayout)
	tagged.Add[genICMP](variant, protocols.ICMPLayout)
	tagged.Add[genVXLAN](variant, protocols.VXLANLayout)
	tagged.Add[genGRE](variant, protocols.GRELayout)
	tagged.Add[genDHCP](variant, protocols.DHCPLayout)
	tagged.Add[genNTP](variant, protocols.NTPLayout)
	tagged.Add[genDNSQuery](variant, protocols.DNSLayout)
	tagged.Add[genRTP](variant, protocols.RTPLayout)
	tagged.Add[genRTP](variant, protocols.ExtendedRTPLayout)
	tagged.Add[genSenderReport](variant, protocols.SenderReportLayout)
	tagged.Add[genCheckedICMP](variant, protocols.CheckedICMPLayout)
	tagged.Add[genCheckedIPv4](variant, protocols.CheckedTCPLayout)
	tagged.Add[genCheckedIPv4](variant, protocols.CheckedUDPLayout)
	tagged.Add[genCheckedIPv4](variant, protocols.MixedLayout)
}
