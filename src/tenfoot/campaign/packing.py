"""Values as the campaign's file holds them: JSON, compressed, and so with a checksum."""

import json
import zlib
from typing import Any


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpack(packed: bytes) -> Any:
    if not isinstance(packed, bytes):
        raise zlib.error("not a blob")
    return json.loads(zlib.decompress(packed))
