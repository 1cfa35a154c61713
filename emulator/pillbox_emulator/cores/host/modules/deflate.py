"""MicroPython's `deflate`, which on the console only decompresses."""

import io
import zlib
from typing import Any

from pillbox_emulator.cores.host.modules.io import Stream, read_all
from pillbox_emulator.cores.host.oserror import Errno, os_error

AUTO, RAW, ZLIB, GZIP = range(4)
_WINDOW_BITS = {AUTO: 47, RAW: -15, ZLIB: 15, GZIP: 31}


class DeflateIO(Stream):
    def __init__(
        self, stream: Any, form: int = AUTO, window_bits: int = 0, close: bool = False, /
    ) -> None:
        if form not in _WINDOW_BITS:
            raise ValueError("format")
        super().__init__(io.BytesIO(), text=False)
        self._source = stream
        self._closes_source = close
        self._inflater: Any = zlib.decompressobj(_WINDOW_BITS[form])

    def close(self) -> None:
        super().close()
        if self._closes_source:
            self._source.close()

    def _readable(self) -> io.BufferedIOBase:
        if self._inflater:
            try:
                self._raw = io.BytesIO(self._inflater.decompress(read_all(self._source)))
            except zlib.error:
                raise os_error(Errno.EINVAL) from None
            self._inflater = None
        return self._raw

    def _writable(self) -> io.BufferedIOBase:
        raise os_error(Errno.EPERM)
