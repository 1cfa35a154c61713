"""`zlib`, which MicroPython no longer has."""

import io as _io

import deflate as _deflate


def decompress(data: bytes, wbits: int = 0) -> bytes:
    kind = _deflate.RAW if wbits < 0 else _deflate.AUTO
    content: bytes = _deflate.DeflateIO(_io.BytesIO(data), kind, max(-wbits, 0)).read()
    return content
