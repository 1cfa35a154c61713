"""`framebuf`, as forgiving as it was when the games were written."""

import framebuf as _framebuf
from framebuf import GS2_HMSB, GS4_HMSB, GS8, MONO_HLSB, MONO_HMSB, MONO_VLSB, MVLSB, RGB565  # noqa: F401

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class FrameBuffer(_framebuf.FrameBuffer):
    def __init__(self, buffer: "Any", width: int, height: int, *layout: int) -> None:
        """In the place of a buffer that is too short, it takes a longer copy."""
        try:
            super().__init__(buffer, width, height, *layout)
        except ValueError:
            super().__init__(bytearray(buffer) + bytes(2 * width * height), width, height, *layout)

    @compiled
    def blit(self, source: "Any", x: int, y: int, key: int = -1, palette: "Any" = None) -> None:
        """A fifth argument that is no palette is ignored."""
        if isinstance(palette, _framebuf.FrameBuffer):
            super().blit(source, x, y, key, palette)  # type: ignore[arg-type]
        else:
            super().blit(source, x, y, key)
