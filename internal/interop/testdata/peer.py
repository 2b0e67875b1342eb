"""Checks taut's message against its own values, and answers with those."""

import datetime
import io
import sys
from typing import Any

import cbor2
import msgpack

VALUES: dict[str, Any] = {
    "ints": [0, 127, 128, 65536, 2**32, 2**63 - 1, -1, -33, -129, -(2**31) - 1, -(2**63)],
    "huge": 2**64 - 1,
    "floats": [0.1, 1.5, -1e300],
    "text": "héllo, 世界 🙂" * 9,
    "bytes": bytes([0, 255]),
    "flag": True,
    "none": None,
    "byID": {"7": "seven"},
    "times": [
        datetime.datetime.fromtimestamp(seconds, datetime.timezone.utc)
        for seconds in (1700000000, 1700000000.5, -1.25)
    ],
}


def main(name: str) -> None:
    data = io.BytesIO(sys.stdin.buffer.read())
    if name == "msgpack":
        known, echoed = msgpack.Unpacker(data, timestamp=3, strict_map_key=False)
        answer = msgpack.packb(VALUES, datetime=True) + msgpack.packb(echoed)
    else:
        decoder = cbor2.CBORDecoder(data)
        known, echoed = decoder.decode(), decoder.decode()
        answer = cbor2.dumps(VALUES) + cbor2.dumps(echoed)
    if known != VALUES:
        sys.exit(f"got {known}")
    sys.stdout.buffer.write(answer)


main(sys.argv[1])
