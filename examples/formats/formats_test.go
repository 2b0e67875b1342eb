package formats

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"testing"
	"testing/iotest"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

func TestPcap(t *testing.T) {
	format{
		derived: "Captured",
		columns: columns{
			"pcap.header.version.major": "Major", "pcap.header.version.minor": "Minor",
			"pcap.header.snapshot_length": "SnapLength", "pcap.header.link_type": "LinkType",
			"pcap.packet.timestamp.sec": "Seconds", "pcap.packet.timestamp.usec": "Fraction",
			"pcap.packet.included_length": "Captured", "pcap.packet.origin_length": "Original",
		},
	}.check(t, "pcap", func(c *checker, file []byte) {
		s := newStream(file, iotest.OneByteReader(bytes.NewReader(file)))
		header, _ := next(c, s, PcapHeader{})
		for more := true; more; {
			_, more = next(c, s, header.Record())
		}
		s.finish(c)
	})
}

func TestPcapng(t *testing.T) {
	format{
		derived: "Captured Len Length Trailer Type",
		columns: columns{
			"pcapng.block.type": "Block.Type", "pcapng.block.length": "Length", "pcapng.block.length_trailer": "Trailer",
			"pcapng.interface_description.link_type": "LinkType", "pcapng.interface_description.snap_length": "SnapLength",
			"pcapng.timestamp_high": "TimeHigh", "pcapng.timestamp_low": "TimeLow",
			"pcapng.packet.captured_length": "Captured", "pcapng.packet.packet_length": "Original", "pcapng.options.option.length": "Len",
		},
	}.check(t, "pcapng", func(c *checker, file []byte) {
		in := bufio.NewReader(iotest.OneByteReader(bytes.NewReader(file)))
		start, err := in.Peek(9)
		c.must(err)
		block := PcapngBlock{BigEndian: start[8] == 0x1a}
		s := newStream(file, in)
		for more := true; more; {
			_, more = next(c, s, block)
		}
		s.finish(c)
	})
}

// A stream copies a file through a Decoder and an Encoder.
type stream struct {
	file []byte
	in   *bitpack.Decoder
	out  *bitpack.Encoder
	copy bytes.Buffer
}

func newStream(file []byte, r io.Reader) *stream {
	s := &stream{file: file, in: bitpack.NewDecoder(r)}
	s.out = bitpack.NewEncoder(&s.copy)
	return s
}

// next copies one value, and checks it as a message of its own too.
func next[T any](c *checker, s *stream, start T) (v T, more bool) {
	v = start
	err := s.in.Decode(&v)
	if err == io.EOF {
		return v, false
	}
	c.must(err)
	from := s.copy.Len()
	c.must(s.out.Encode(&v))
	c.sameValue("the Decoder", v, message(c, s.file[from:s.copy.Len()], start))
	return v, true
}

func (s *stream) finish(c *checker) { c.sameBytes("the Encoder", s.copy.Bytes(), s.file) }

var ethernetColumns = columns{
	"eth.dst": "^Destination", "eth.src": "^Source", "eth.type": "^Type",
	"vlan.priority": "VLAN.Priority", "vlan.id": "VLAN.ID", "vlan.etype": "VLAN.Type",
	"ip.len": "Total", "ip.id": "IPv4.ID", "ip.flags.df": "Whole", "ip.flags.mf": "More", "ip.frag_offset": "Offset", "ip.ttl": "TTL",
	"ip.proto": "Protocol", "ip.checksum": "IPv4.Checksum", "ip.src": "IPv4.Source", "ip.dst": "IPv4.Destination", "ip.opt.type": "IPv4.Options.Kind",
	"icmp.type": "ICMP.Type", "icmp.code": "Code", "icmp.checksum": "ICMP.Checksum", "icmp.ident": "ICMP.ID", "icmp.seq": "ICMP.Sequence",
	"udp.srcport": "UDP.SourcePort", "udp.dstport": "UDP.DestinationPort", "udp.length": "UDP.Length",
	"udp.checksum": "UDP.Checksum", "udp.payload": "UDP.Payload",
	"tcp.srcport": "TCP.SourcePort", "tcp.dstport": "TCP.DestinationPort", "tcp.seq_raw": "TCP.Sequence", "tcp.ack_raw": "Acknowledgment",
	"tcp.flags.syn": "SYN", "tcp.flags.ack": "ACK", "tcp.flags.fin": "FIN", "tcp.window_size_value": "Window", "tcp.checksum": "TCP.Checksum",
	"tcp.option_kind": "TCP.Options.Kind", "tcp.option_len": "TCP.Options.Len", "tcp.options.mss_val": "MaxSegment", "tcp.options.wscale.shift": "Scale",
	"tcp.options.timestamp.tsval": "Own", "tcp.options.timestamp.tsecr": "Echo", "tcp.payload": "TCP.Payload",
}

func TestEthernet(t *testing.T) {
	format{derived: "Checksum Kind Len Length Protocol Total Type Words", columns: ethernetColumns}.check(t, "ethernet", whole[Ethernet])
}

// The kernel leaves the sums of TCP and UDP to a network card, and loopback has none.
func TestEthernetWithOffloadedSums(t *testing.T) {
	format{derived: "Kind Len Length Protocol Total Type Words", columns: ethernetColumns, keepSums: true}.check(t, "offloaded", whole[Ethernet])
	for i, s := range readSamples(t, "offloaded") {
		err := bitpack.Unmarshal(s.wire, new(Ethernet))
		if isPing := s.Fields["icmp.type"] != nil; isPing && err != nil || !isPing && !errors.Is(err, taut.ErrChecksum) {
			t.Errorf("frame %d, with its sums checked: %v", i, err)
		}
	}
}

func TestDHCP(t *testing.T) {
	format{
		derived: "Code Len",
		columns: columns{
			"dhcp.type": "Operation", "dhcp.id": "Transaction", "dhcp.secs": "Seconds", "dhcp.ip.your": "Yours",
			"dhcp.server": "ServerName", "dhcp.file": "File", "dhcp.option.length": "Len", "dhcp.option.dhcp": "MessageType",
			"dhcp.option.hostname": "HostName", "dhcp.option.ip_address_lease_time": "Lease", "dhcp.option.subnet_mask": "Mask",
			"dhcp.option.domain_name_server": "NameServers",
		},
	}.check(t, "dhcp", whole[DHCP])
}

func TestTLS(t *testing.T) {
	format{
		derived: "Length Type",
		columns: columns{
			"tls.record.content_type": "^Type", "tls.record.version": "^Version", "tls.record.length": "^Length",
			"tls.handshake.type": "Handshake.Type", "tls.handshake.version": "Hello.Version", "tls.handshake.random": "Random",
			"tls.handshake.session_id": "Session", "tls.handshake.ciphersuite": "Ciphers.Items", "tls.handshake.extension.type": "Extensions.Items.Type",
			"tls.handshake.extensions_server_name": "Host", "tls.handshake.extensions_alpn_str": "Name",
			"tls.handshake.extensions_supported_group": "Groups.Items", "tls.handshake.sig_hash_alg": "Signatures.Items",
			"tls.handshake.extensions.supported_version": "Versions.Items",
			"tls.handshake.extensions_key_share_group":   "Group", "tls.handshake.extensions_key_share_key_exchange": "Key",
		},
	}.check(t, "tls", whole[TLSRecord])
}

var quicColumns = columns{
	"quic.long.packet_type": "Type", "quic.version": "Version", "quic.dcid": "Destination", "quic.scid": "Source",
	"quic.token": "Initial.Token", "quic.length": "Length", "quic.retry_token": "Retry.Token", "quic.retry_integrity_tag": "Tag",
}

func TestQUIC(t *testing.T) {
	format{derived: "Length Type", columns: quicColumns}.check(t, "quic", whole[QUICPacket])
}

func TestQUICLengthsAreWrittenInTheirShortestForm(t *testing.T) {
	format{columns: quicColumns}.check(t, "quic-overlong", func(c *checker, wire []byte) {
		v := decoded(c, wire, QUICPacket{})
		shorter, err := bitpack.Marshal(&v)
		c.must(err)
		var again QUICPacket
		c.must(bitpack.Unmarshal(shorter, &again))
		c.sameValue("the shorter form", again, v)
		if len(shorter) != len(wire)-1 {
			c.Errorf("%d bytes became %d", len(wire), len(shorter))
		}
	})
}

func TestMQTT(t *testing.T) {
	types := map[uint8]bool{}
	format{
		derived: "ID Length Type",
		columns: columns{
			"mqtt.msgtype": "Type", "mqtt.len": "Length", "mqtt.msgid": `^Body.\w+.ID`, "mqtt.topic": "(Publish|Filters).Topic", "mqtt.msg": "Publish.Payload",
			"mqtt.kalive": "KeepAlive", "mqtt.clientid": "Client", "mqtt.username": "Connect.User", "mqtt.passwd": "Password",
			"mqtt.willtopic": "Will.Topic", "mqtt.willmsg": "Will.Payload", "mqtt.conflag.qos": "WillQoS", "mqtt.conflag.cleansess": "CleanStart",
			"mqtt.conack.flags.sp": "Resumed", "mqtt.subscription_options_qos": "Filters.QoS",
			"mqtt.subscription_options_nl": "NoLocal", "mqtt.subscription_options_rap": "AsPublished",
			"mqtt.connack.reason_code": "ConnAck.Reason", "mqtt.puback.reason_code": "PubAck.Outcome.Reason",
			"mqtt.suback.reason_code": "SubAck.Outcomes.Reason", "mqtt.unsuback.reason_code": "UnsubAck.Outcomes.Reason",
			"mqtt.disconnect.reason_code": "Disconnect.Outcome.Reason", "mqtt.auth.reason_code": "Auth.Outcome.Reason",
			"mqtt.property_id": "Items.ID", "mqtt.prop_number": "Value.(Byte|Short|Long|Varint)", "mqtt.prop_string": "Text",
			"mqtt.prop_key": "User.Key", "mqtt.prop_value": "User.Value",
		},
	}.check(t, "mqtt", func(c *checker, wire []byte) { types[message(c, wire, MQTTPacket{}).Type] = true })
	if len(types) != 15 {
		t.Errorf("the samples have only the types %v", types)
	}
}

func TestModbus(t *testing.T) {
	c := columns{
		"dev_id": "Device", "function_code": "Function", "address": "Address", "count": "Count",
		"registers": "Value|Values|Items", "bits": "On", "exception_code": "Exception",
	}
	format{derived: "Bytes CRC Count Function", columns: c}.check(t, "modbus-request", whole[ModbusRequest])
	format{derived: "CRC Function", columns: c}.check(t, "modbus-response", whole[ModbusResponse])
}

func TestCAN(t *testing.T) {
	c := columns{"id": "ID", "extended": "Extended", "length": "Length"}
	for _, signal := range []string{"Speed", "Braking", "Angle", "Page", "Counter", "Volts", "Amps", "Coldest", "Hottest", "Faults"} {
		c[signal] = signal
	}
	format{derived: "ID Page", columns: c}.check(t, "can", whole[CANFrame])
}

func TestPNG(t *testing.T) {
	format{
		derived: "CRC Length Type",
		columns: columns{
			"png.chunk.len": "Length", "png.chunk.type": "Type", "png.chunk.crc": "CRC", "png.ihdr.width": "Width", "png.ihdr.height": "Height",
			"png.ihdr.bitdepth": "Depth", "png.ihdr.colour_type": "Colour", "png.ihdr.interlace_method": "Interlace",
		},
	}.check(t, "png", whole[PNG])
}

func TestMP4(t *testing.T) {
	format{
		derived: "Size Type Version",
		columns: columns{"type": "Type", "size": "Size", "major_brand": "Brand", "minor_version": "File.Version", "time_base": "PerSecond"},
	}.check(t, "mp4", whole[MP4])
}

func TestELF(t *testing.T) {
	format{
		derived: "Class",
		columns: columns{
			"Class": "Class", "Data": "Order", "ABI Version": "ABIVersion", "Entry point address": "Entry", "Flags": "Flags",
			"Start of program headers": "Programs", "Start of section headers": "Sections", "Size of this header": "HeaderSize",
			"Size of program headers": "ProgramSize", "Number of program headers": "ProgramCount",
			"Size of section headers": "SectionSize", "Number of section headers": "SectionCount", "Section header string table index": "NamesSection",
		},
	}.check(t, "elf", whole[ELFHeader])
}

func TestADamagedBitFailsTheSum(t *testing.T) {
	for name, target := range map[string]any{"ethernet": new(Ethernet), "modbus-request": new(ModbusRequest), "png": new(PNG)} {
		wire := readSamples(t, name)[0].wire
		wire[len(wire)-1] ^= 1
		if err := bitpack.Unmarshal(wire, target); !errors.Is(err, taut.ErrChecksum) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
