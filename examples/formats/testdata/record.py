"""Makes this directory's samples with other programs, and records what an
independent tool reports for each.

It needs tcpdump, tshark, editcap, openssl, mosquitto, ffmpeg, readelf and go, and

    pip install scapy paho-mqtt aioquic pymodbus cantools

Run it as root on Linux, in a network namespace of its own, so that the servers
have their usual ports and the captures hold nothing else:

    unshare --net sh -c 'ip link set lo up && python3 record.py'

Each NAME.json lists messages. One has its bytes in "wire", as hex, or names a
"file". Its "fields" hold every value of each field in order, with numbers in
decimal and bytes in hex. Keys and times differ from run to run.
"""

import json
import os
import re
import socket
import ssl
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import can
import cantools
from aioquic.buffer import Buffer
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet import encode_quic_retry, pull_quic_header
from can.interfaces.socketcan.socketcan import build_can_frame, dissect_can_frame
from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions
from pymodbus.framer import FramerRTU
from pymodbus.pdu import DecodePDU, ExceptionResponse
from pymodbus.pdu import bit_message as coils
from pymodbus.pdu import register_message as registers
from scapy.layers.dhcp import BOOTP, DHCP
from scapy.layers.inet import ICMP, IP, TCP, UDP, IPOption_Router_Alert, fragment
from scapy.layers.l2 import Dot1Q, Ether
from scapy.packet import Packet, Padding
from scapy.utils import PcapNgWriter, rdpcap, wrpcap

Message = dict[str, Any]

HERE = Path(__file__).resolve().parent
LOOPBACK = "127.0.0.1"
LINK = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
HOSTS = {"src": "192.0.2.1", "dst": "192.0.2.2"}


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> str:
    done = subprocess.run(command, env=env, check=True, text=True, input="", capture_output=True)
    return done.stdout + (done.stderr if command[0] == "ffprobe" else "")


@contextmanager
def running(*command: str | Path) -> Iterator[None]:
    """Keeps a server or a capture going for the length of a block."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as process:
        try:
            time.sleep(2)
            yield
            time.sleep(1)
        finally:
            process.terminate()


@contextmanager
def capturing(file: Path, traffic: str) -> Iterator[None]:
    with running("tcpdump", "-i", "lo", "-Z", "root", "--immediate-mode", "-U", "-w", file, traffic):
        yield


def save(name: str, messages: Sequence[Message]) -> None:
    lines = ",\n".join(json.dumps(message) for message in messages)
    (HERE / f"{name}.json").write_text(f"[\n{lines}\n]\n")


def plain(value: str) -> str:
    """Turns tshark's hexadecimal numbers to decimal, and its addresses to hex."""
    if re.fullmatch(r"0x[0-9a-f]+", value):
        return str(int(value, 16))
    if re.fullmatch(r"\d+(\.\d+){3}", value):
        return socket.inet_aton(value).hex()
    return value.replace(":", "") if re.fullmatch(r"\w\w(:\w\w){5}", value) else value


def tshark(file: Path, names: str, *options: str) -> list[dict[str, list[str]]]:
    """Returns the named fields of each frame."""
    fields = [f"-e{name}" for name in names.split()]
    frames = json.loads(run("tshark", "-n", "-r", file, "-Tjson", *fields, *options))
    layers = (frame["_source"]["layers"] for frame in frames)
    return [{name: [plain(v) for v in values] for name, values in layer.items()} for layer in layers]


def payloads(file: Path, where: str, payload: str, names: str, *options: str) -> list[Message]:
    frames = tshark(file, f"{payload} {names}", "-Y", where, *options)
    return [{"wire": fields.pop(payload)[0], "fields": fields} for fields in frames]


def whole_file(name: str, names: str) -> Message:
    """Has tshark take apart the file itself, not the frames in it."""
    return {"file": name, "fields": tshark(HERE / name, names, "-Xread_format:MIME Files Format")[0]}


def ethernet(name: str, file: Path) -> None:
    names = """eth.dst eth.src eth.type vlan.priority vlan.id vlan.etype ip.len ip.id ip.flags.df
        ip.flags.mf ip.frag_offset ip.ttl ip.proto ip.checksum ip.src ip.dst ip.opt.type icmp.type icmp.code
        icmp.checksum icmp.ident icmp.seq udp.srcport udp.dstport udp.length udp.checksum udp.payload
        tcp.srcport tcp.dstport tcp.seq_raw tcp.ack_raw tcp.flags.syn tcp.flags.ack tcp.flags.fin
        tcp.window_size_value tcp.checksum tcp.option_kind tcp.option_len tcp.options.mss_val
        tcp.options.wscale.shift tcp.options.timestamp.tsval tcp.options.timestamp.tsecr tcp.payload"""
    frames = zip(rdpcap(str(file)), tshark(file, names), strict=True)
    save(name, [{"wire": frame.original.hex(), "fields": fields} for frame, fields in frames])


def kernel_traffic() -> None:
    """tcpdump captures a ping, a datagram, and openssl talking to openssl."""
    file = HERE / "tcpdump.pcap"
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key.pem"]
    run("openssl", "req", "-x509", *key, "-out", "cert.pem", "-subj", "/CN=example.com")
    server = ["openssl", "s_server", "-accept", f"{LOOPBACK}:443", "-cert", "cert.pem", "-key", "key.pem"]
    client = ["openssl", "s_client", "-connect", f"{LOOPBACK}:443", "-servername", "example.com"]
    with running(*server, "-num_tickets", "0"):
        with capturing(file, "icmp or port 443 or port 4000"):
            with socket.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_ICMP) as ping:
                ping.sendto(bytes(ICMP(id=7, seq=1) / b"are you there"), (LOOPBACK, 0))
            with socket.socket(type=socket.SOCK_DGRAM) as udp:
                udp.bind((LOOPBACK, 4000))
                udp.sendto(b"hello", udp.getsockname())
            run(*client, "-alpn", "h2,http/1.1")
        with capturing(Path("older.pcap"), "port 443"):
            run(*client, "-tls1_2")
    ethernet("offloaded", file)

    names = """tls.record.content_type tls.record.version tls.record.length tls.handshake.type
        tls.handshake.version tls.handshake.random tls.handshake.session_id tls.handshake.ciphersuite
        tls.handshake.extension.type tls.handshake.extensions_server_name tls.handshake.extensions_alpn_str
        tls.handshake.extensions_supported_group tls.handshake.sig_hash_alg
        tls.handshake.extensions.supported_version tls.handshake.extensions_key_share_group
        tls.handshake.extensions_key_share_key_exchange"""
    files = [file, Path("older.pcap")]
    save("tls", [m for f in files for m in payloads(f, "tls.handshake.type==1", "tcp.payload", names)])


def scapy_traffic() -> None:
    """scapy writes frames whose checksums are all filled in, to a big-endian file."""
    ip, ports = IP(**HOSTS), {"sport": 40000, "dport": 4000}
    syn = [("MSS", 1460), ("SAckOK", b""), ("Timestamp", (1000, 0)), ("NOP", None), ("WScale", 7)]
    frames = [
        LINK / ip / TCP(**ports, flags="S", seq=100, options=syn),
        LINK / ip / TCP(**ports, flags="PA", seq=101, ack=501, options=[("WScale", 2)]) / b"an odd length",
        LINK / ip / TCP(**ports, flags="FA", seq=114, ack=501, options=[("SAck", (600, 700))]),
        LINK / Dot1Q(prio=5, vlan=12) / ip / UDP(**ports) / b"tagged",
        LINK / Dot1Q(vlan=100) / Dot1Q(vlan=200) / ip / ICMP(id=9, seq=2) / b"tagged twice",
        LINK / IP(**HOSTS, flags="DF", options=[IPOption_Router_Alert()]) / UDP(**ports) / b"alert",
        LINK / ip / ICMP(type=0, id=9, seq=3) / Padding(bytes(18)),
        LINK / IP(**HOSTS, proto=253) / b"another protocol",
        LINK / fragment(ip / UDP(**ports) / bytes(range(40)), 24)[1],
        Ether(src=LINK.src, dst=LINK.dst, type=0x88B5) / b"another type",
    ]
    for i, frame in enumerate(frames):
        frame.time = 1_700_000_000 + i / 8
    wrpcap(str(HERE / "scapy.pcap"), frames, endianness=">")
    ethernet("ethernet", HERE / "scapy.pcap")


def captures() -> None:
    names = """pcap.header.version.major pcap.header.version.minor pcap.header.snapshot_length
        pcap.header.link_type pcap.packet.timestamp.sec pcap.packet.timestamp.usec
        pcap.packet.included_length pcap.packet.origin_length"""
    save("pcap", [whole_file(name, names) for name in ["tcpdump.pcap", "scapy.pcap"]])

    comments = ["--capture-comment", "ten frames", "-a", "2:odd", "-a", "4:a comment"]
    run("editcap", "-F", "pcapng", *comments, HERE / "scapy.pcap", HERE / "editcap.pcapng")
    with PcapNgWriter(str(HERE / "scapy.pcapng")) as big:
        big.endian, big.endian_magic = ">", bytes.fromhex("1a2b3c4d")
        big.write(rdpcap(str(HERE / "scapy.pcap"))[:4])
    names = """pcapng.block.type pcapng.block.length pcapng.block.length_trailer
        pcapng.interface_description.link_type
        pcapng.interface_description.snap_length pcapng.timestamp_high pcapng.timestamp_low
        pcapng.packet.captured_length pcapng.packet.packet_length pcapng.options.option.length"""
    save("pcapng", [whole_file(name, names) for name in ["editcap.pcapng", "scapy.pcapng"]])


def dhcp() -> None:
    def message(op: int, options: list[Any], **fields: Any) -> Packet:
        bootp = BOOTP(op=op, xid=0x1234ABCD, chaddr=bytes.fromhex("020000000001"), **fields)
        return LINK / IP(**HOSTS) / UDP(sport=68, dport=67) / bootp / DHCP(options=options)

    discover = [("message-type", "discover"), ("hostname", b"printer"), ("param_req_list", [1, 3, 6])]
    offer = [("message-type", "offer"), ("lease_time", 86400), "pad", ("subnet_mask", "255.255.255.0")]
    offer += [("name_server", "192.0.2.53", "192.0.2.54"), ("router", "192.0.2.254")]
    wrpcap("dhcp.pcap", [
        message(1, [*discover, "end"], secs=3),
        message(2, [*offer, "end", "pad", "pad"], yiaddr="192.0.2.77", sname=b"boot", file=b"pxelinux.0"),
    ])
    names = """dhcp.type dhcp.id dhcp.secs dhcp.ip.your dhcp.server dhcp.file dhcp.option.length
        dhcp.option.dhcp dhcp.option.hostname dhcp.option.ip_address_lease_time dhcp.option.subnet_mask
        dhcp.option.domain_name_server"""
    save("dhcp", payloads(Path("dhcp.pcap"), "dhcp", "udp.payload", names))


def quic() -> None:
    """Two ends of aioquic shake hands in memory, and the server also makes a Retry."""
    client = QuicConnection(configuration=QuicConfiguration(alpn_protocols=["h3"], token=b"a token", verify_mode=ssl.CERT_NONE))
    client.connect((HOSTS["dst"], 443), now=0)
    first = client.original_destination_connection_id
    settings = QuicConfiguration(is_client=False, alpn_protocols=["h3"])
    settings.load_cert_chain("cert.pem", "key.pem")
    server = QuicConnection(configuration=settings, original_destination_connection_id=first)

    out = IP(**HOSTS) / UDP(sport=50000, dport=443)
    back = IP(src=HOSTS["dst"], dst=HOSTS["src"]) / UDP(sport=443, dport=50000)
    datagrams = []
    for sender, receiver, way in [(client, server, out), (server, client, back), (client, server, out)]:
        for datagram, _ in sender.datagrams_to_send(now=0):
            receiver.receive_datagram(datagram, (way.src, way.sport), now=0)
            datagrams.append((way, datagram))
    datagrams.append((back, encode_quic_retry(1, bytes(range(8)), client.host_cid, first, b"try again")))
    frames = []
    for way, rest in datagrams:
        while rest and rest[0] & 0x80:  # one packet to a frame
            size = pull_quic_header(Buffer(data=rest), 8).packet_length
            frames.append(LINK / way / rest[:size])
            rest = rest[size:]
    wrpcap("quic.pcap", frames)
    names = """quic.long.packet_type quic.version quic.dcid quic.scid quic.token quic.length
        quic.retry_token quic.retry_integrity_tag"""
    # aioquic always spends two bytes on the length, though one is enough below 64.
    save("quic", payloads(Path("quic.pcap"), "quic && !(quic.length < 64)", "udp.payload", names))
    save("quic-overlong", payloads(Path("quic.pcap"), "quic.length < 64", "udp.payload", names))


def properties(packet: int, **values: Any) -> Properties:
    made = Properties(packet)
    for name, value in values.items():
        setattr(made, name, value)
    return made


def mqtt() -> None:
    """paho talks to mosquitto. Neither sends an AUTH, so paho's encoders add one."""
    client = Client(CallbackAPIVersion.VERSION2, "sensor-1", protocol=MQTTv5)
    client.username_pw_set("reader", "example")
    client.will_set("status", b"gone", qos=1, properties=properties(PacketTypes.WILLMESSAGE, WillDelayInterval=5))

    def settle(seconds: float = 0.3) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            client.loop(0.05)

    with running("mosquitto"), capturing(Path("mqtt.pcap"), "port 1883"):
        session = properties(PacketTypes.CONNECT, SessionExpiryInterval=60, ReceiveMaximum=20, RequestProblemInformation=1)
        client.connect(LOOPBACK, keepalive=3, properties=session)
        settle()
        filters = [("room/+", SubscribeOptions(qos=2, retainAsPublished=True)), ("alarm", SubscribeOptions(noLocal=True))]
        client.subscribe(filters, properties=properties(PacketTypes.SUBSCRIBE, SubscriptionIdentifier=300))
        settle()
        about = properties(PacketTypes.PUBLISH, ResponseTopic="replies", UserProperty=("unit", "celsius"))
        for topic, qos, payload in [("room/a", 0, b"21"), ("room/b", 1, bytes(range(140))), ("room/c", 2, b"19"), ("nobody", 1, b"0")]:
            client.publish(topic, payload, qos, retain=qos == 2, properties=about)
            settle()
        client.unsubscribe(["room/+", "unknown"])
        settle(5)  # long enough for a ping
        reason = ReasonCode(PacketTypes.DISCONNECT, "Disconnect with will message")
        client.disconnect(reason, properties(PacketTypes.DISCONNECT, ReasonString="done"))
        settle()

    frames = [frame for frame in rdpcap("mqtt.pcap") if frame[TCP].payload]
    body = ReasonCode(PacketTypes.AUTH, "Continue authentication").pack()
    body += properties(PacketTypes.AUTH, AuthenticationMethod="SCRAM-SHA-1").pack()
    auth = frames[-1].copy()
    auth[TCP].seq += len(auth[TCP].payload)
    auth[TCP].remove_payload()
    del auth[IP].len
    wrpcap("mqtt.pcap", [*frames, auth / bytes([PacketTypes.AUTH << 4, len(body), *body])])
    names = """mqtt.msgtype mqtt.len mqtt.msgid mqtt.topic mqtt.msg mqtt.kalive mqtt.clientid mqtt.username
        mqtt.passwd mqtt.willtopic mqtt.willmsg mqtt.conflag.qos mqtt.conflag.cleansess mqtt.conack.flags.sp
        mqtt.subscription_options_qos mqtt.subscription_options_nl mqtt.subscription_options_rap
        mqtt.connack.reason_code mqtt.puback.reason_code mqtt.suback.reason_code mqtt.unsuback.reason_code
        mqtt.disconnect.reason_code mqtt.auth.reason_code mqtt.property_id mqtt.prop_number mqtt.prop_string
        mqtt.prop_key mqtt.prop_value"""
    save("mqtt", payloads(Path("mqtt.pcap"), "mqtt", "tcp.payload", names))


def modbus() -> None:
    """pymodbus builds each frame, and its receiving side says what is in it."""
    requests = [
        (coils.ReadCoilsRequest(dev_id=1, address=19, count=10), "address count"),
        (registers.ReadHoldingRegistersRequest(dev_id=17, address=107, count=3), "address count"),
        (registers.WriteSingleRegisterRequest(dev_id=2, address=1, registers=[3]), "address registers"),
        (registers.WriteMultipleRegistersRequest(dev_id=3, address=8, registers=[10, 258]), "address count registers"),
    ]
    responses = [
        (coils.ReadCoilsResponse(dev_id=1, bits=[i % 3 == 0 for i in range(16)]), "bits"),
        (registers.ReadHoldingRegistersResponse(dev_id=17, registers=[555, 0, 65535]), "registers"),
        (registers.WriteSingleRegisterResponse(dev_id=2, address=1, registers=[3]), "address registers"),
        (registers.WriteMultipleRegistersResponse(dev_id=3, address=8, count=2), "address count"),
        (ExceptionResponse(3, 2, device_id=1), "exception_code"),
    ]
    for name, pdus in [("modbus-request", requests), ("modbus-response", responses)]:
        framer, messages = FramerRTU(DecodePDU(pdus is requests)), []
        for pdu, names in pdus:
            wire = framer.buildFrame(pdu)
            got = framer.handleFrame(wire, 0, 0)[1]
            values = {n: getattr(got, n) for n in ["dev_id", "function_code", *names.split()]}
            fields = {n: [str(int(x)) for x in (v if isinstance(v, list) else [v])] for n, v in values.items()}
            messages.append({"wire": wire.hex(), "fields": fields})
        save(name, messages)


DBC = """VERSION ""
BU_: ECU
BO_ 256 Wheels: 8 ECU
 SG_ Speed : 7|13@0+ (0.05,0) [0|409] "km/h" ECU
 SG_ Braking : 10|1@0+ (1,0) [0|1] "" ECU
 SG_ Angle : 9|12@0- (0.25,0) [-512|511] "deg" ECU
BO_ 2566848512 Battery: 8 ECU
 SG_ Page M : 0|3@1+ (1,0) [0|7] "" ECU
 SG_ Counter : 3|4@1+ (1,0) [0|15] "" ECU
 SG_ Volts m0 : 7|14@1+ (0.05,0) [0|819] "V" ECU
 SG_ Amps m0 : 21|15@1- (0.1,0) [-1638|1638] "A" ECU
 SG_ Coldest m1 : 7|9@1+ (0.5,-40) [-40|215] "C" ECU
 SG_ Hottest m1 : 16|9@1+ (0.5,-40) [-40|215] "C" ECU
 SG_ Faults m5 : 7|33@1+ (1,0) [0|8589934591] "" ECU
"""


def can_bus() -> None:
    """cantools packs and reads the signals, in the frames of Linux's SocketCAN."""
    database: Any = cantools.database.load_string(DBC, "dbc")
    messages = []
    for name, signals in [
        ("Wheels", {"Speed": 88.35, "Braking": 1, "Angle": -31.25}),
        ("Battery", {"Page": 0, "Counter": 9, "Volts": 398.65, "Amps": -120.3}),
        ("Battery", {"Page": 1, "Counter": 10, "Coldest": -12.5, "Hottest": 41}),
        ("Battery", {"Page": 5, "Counter": 11, "Faults": 0x1_0000_0021}),
    ]:
        kind = database.get_message_by_name(name)
        wire = build_can_frame(can.Message(arbitration_id=kind.frame_id, is_extended_id=kind.is_extended_frame, data=kind.encode(signals)))
        word, length, _, data = dissect_can_frame(wire)
        values = {"id": word & 0x1FFFFFFF, "extended": word >> 31, "length": length, **kind.decode(data)}
        messages.append({"wire": wire.hex(), "fields": {n: [f"{v:.12g}"] for n, v in values.items()}})
    save("can", messages)


DRAW = """package main

import ("image"; "image/color"; "image/png"; "os")

func main() {
	m := image.NewPaletted(image.Rect(0, 0, 13, 7), color.Palette{color.Transparent, color.White, color.Black})
	for i := range m.Pix { m.Pix[i] = uint8(i % 3) }
	f, _ := os.Create(os.Args[1])
	png.Encode(f, m)
}
"""


def media() -> None:
    Path("draw.go").write_text(DRAW)
    run("go", "run", "draw.go", HERE / "go.png")
    ffmpeg = ["ffmpeg", "-y", "-f", "lavfi", "-i", "testsrc=size=32x16:rate=5:duration=0.6"]
    run(*ffmpeg, "-frames:v", "1", HERE / "ffmpeg.png")
    names = """png.chunk.len png.chunk.type png.chunk.crc png.ihdr.width png.ihdr.height png.ihdr.bitdepth
        png.ihdr.colour_type png.ihdr.interlace_method"""
    images = [whole_file(name, names) for name in ["go.png", "ffmpeg.png"]]
    for image in images:
        image["fields"]["png.chunk.type"] = [t.encode().hex() for t in image["fields"]["png.chunk.type"]]
    save("png", images)

    run(*ffmpeg, "-f", "lavfi", "-i", "sine=sample_rate=8000:duration=0.2", "-c:v", "mpeg4", "-q:v", "31", "-b:a", "8k", HERE / "ffmpeg.mp4")
    report = run("ffprobe", "-v", "trace", "-show_streams", "-show_format", HERE / "ffmpeg.mp4")
    parents = "root|moov|trak|edts|mdia|minf|dinf|stbl|udta"
    boxes = re.findall(rf"type:'(....)' parent:'(?:{parents})' sz: (\d+)", report)
    last = [name for name, _ in boxes].index("meta") + 1  # ffprobe gives its children the parent udta
    save("mp4", [{"file": "ffmpeg.mp4", "fields": {
        "type": [name.encode().hex() for name, _ in boxes[:last]],
        "size": [size for _, size in boxes[:last]],
        "major_brand": re.findall(r"TAG:major_brand=(.*)", report),
        "minor_version": re.findall(r"TAG:minor_version=(.*)", report),
        "time_base": re.findall(r"(?m)^time_base=1/(\d+)", report),
    }}])


def elf() -> None:
    """The Go linker writes both classes in both byte orders. Only the headers are kept."""
    Path("empty.go").write_text("package main\n\nfunc main() {}\n")
    messages = []
    for arch in ["386", "amd64", "mips", "s390x"]:
        run("go", "build", "-o", arch, "empty.go", env={**os.environ, "GOOS": "linux", "GOARCH": arch})
        text = run("readelf", "-h", arch)
        report = dict(re.findall(r"(?m)^ +(.+?): +(0x[0-9a-f]+|\d+)\b(?!')", text))
        report["Class"] = "2" if "ELF64" in text else "1"
        report["Data"] = "2" if "big endian" in text else "1"
        del report["Version"]  # there are two of that name
        fields = {name: [plain(value)] for name, value in report.items()}
        messages.append({"wire": Path(arch).read_bytes()[: int(report["Size of this header"])].hex(), "fields": fields})
    save("elf", messages)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for step in [kernel_traffic, scapy_traffic, captures, dhcp, quic, mqtt, modbus, can_bus, media, elf]:
            step()
