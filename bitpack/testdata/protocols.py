"""Prints the messages of protocols_test.go in hex, as scapy and bitstruct build them."""

import bitstruct
from scapy.contrib.mqtt import MQTT, MQTTPublish
from scapy.layers.bluetooth import EIR_CompleteLocalName, EIR_Flags, EIR_Hdr
from scapy.layers.bluetooth4LE import BTLE_ADV, BTLE_ADV_IND
from scapy.layers.can import CAN
from scapy.layers.dns import DNS, DNSQR
from scapy.layers.inet import IP, TCP, IPOption_Router_Alert
from scapy.layers.rtp import RTP, RTPExtension
from scapy.packet import Packet

stream: dict[str, int] = {"payload_type": 96, "sequence": 513, "timestamp": 90000, "sourcesync": 0xDEADBEEF}
advertised: list[Packet] = [EIR_Hdr() / EIR_Flags(flags=6), EIR_Hdr() / EIR_CompleteLocalName(local_name=b"taut")]
tcp_options: list[tuple[str, int | None]] = [("MSS", 1460), ("NOP", None), ("WScale", 7)]

messages: list[Packet | bytes] = [
    IP(id=7, flags="DF", src="192.0.2.1", dst="192.0.2.2", options=[IPOption_Router_Alert()])
    / TCP(sport=443, dport=50000, seq=1, ack=2, flags="SA", window=1000, options=tcp_options)
    / b"hi",
    DNS(id=0xBEEF, qr=1, opcode=2, aa=1, rd=1, ra=1, cd=1, rcode=3, qd=[DNSQR(qname="example.org", qtype="AAAA")]),
    RTP(marker=1, sync=[1, 2], **stream),
    RTP(extension=1, **stream) / RTPExtension(header_id=0xBEDE),
    MQTT(QOS=1) / MQTTPublish(topic="a/b", msgid=10, value=b"on"),
    MQTT(RETAIN=1) / MQTTPublish(topic="a/b", value=b"x" * 200),
    CAN(flags="extended", identifier=0x18FEF100, length=8, data=bitstruct.pack("p48u16", 1731)),
    BTLE_ADV(TxAdd=1) / BTLE_ADV_IND(AdvA="c0:11:22:33:44:55", data=advertised),
    bitstruct.pack("b1p3u4b1u7u16r32", True, 2, True, 126, 300, b"\x37\xfa\x21\x3d"),
    bitstruct.pack("u16u6" + "u10s18s18u8u9" * 2, 600, 2, 1, 1250, -25, 255, 510, 2, -100, 0, 0, 255),
]
for message in messages:
    print(bytes(message).hex())
