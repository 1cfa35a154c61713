"""MicroPython's `framebuf`, a pixel at a time. Only `text` is missing: its font is not ours."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

MONO_VLSB, RGB565, GS4_HMSB, MONO_HLSB, MONO_HMSB, GS2_HMSB, GS8 = range(7)
MVLSB = MONO_VLSB
_DEPTH = {MONO_VLSB: 1, RGB565: 16, GS4_HMSB: 4, MONO_HLSB: 1, MONO_HMSB: 1, GS2_HMSB: 2, GS8: 8}
_QUADRANTS = ((1, -1), (-1, -1), (-1, 1), (1, 1))


class FrameBuffer:
    def __init__(
        self, buffer: Any, width: int, height: int, form: int, stride: int | None = None, /
    ) -> None:
        if form not in _DEPTH:
            raise ValueError("invalid format")
        stride = width if stride is None else stride
        if not (0 < width <= stride <= 0xFFFF and 0 < height <= 0xFFFF):
            raise ValueError
        self.__bytes = memoryview(buffer).cast("B")
        self.__width, self.__height, self.__form = width, height, form
        self.__depth = _DEPTH[form]
        self.__stride = stride if form == MONO_VLSB else (stride * self.__depth + 7) // 8
        if self.__locate(width - 1, height - 1)[0].stop > len(self.__bytes):
            raise ValueError

    def pixel(self, x: int, y: int, color: int | None = None, /) -> int | None:
        if not (0 <= x < self.__width and 0 <= y < self.__height):
            return None
        place, shift = self.__locate(x, y)
        mask = (1 << self.__depth) - 1
        unit = int.from_bytes(self.__bytes[place], "little")
        if color is None:
            return unit >> shift & mask
        bits = color != 0 if mask == 1 else color & mask
        unit = unit & ~(mask << shift) | bits << shift
        self.__bytes[place] = unit.to_bytes(place.stop - place.start, "little")
        return None

    __pixel = pixel  # a subclass's methods must not change what the others draw

    def fill_rect(self, x: int, y: int, width: int, height: int, color: int, /) -> None:
        for column, row in self.__clipped(x, y, width, height):
            self.__pixel(column, row, color)

    __fill_rect = fill_rect

    def fill(self, color: int, /) -> None:
        self.__fill_rect(0, 0, self.__width, self.__height, color)

    def hline(self, x: int, y: int, width: int, color: int, /) -> None:
        self.__fill_rect(x, y, width, 1, color)

    def vline(self, x: int, y: int, height: int, color: int, /) -> None:
        self.__fill_rect(x, y, 1, height, color)

    def rect(self, x: int, y: int, w: int, h: int, color: int, fill: bool = False, /) -> None:
        sides = (x, y, w, 1), (x, y + h - 1, w, 1), (x, y, 1, h), (x + w - 1, y, 1, h)
        for box in ((x, y, w, h),) if fill else sides:
            self.__fill_rect(*box, color)

    def line(self, x0: int, y0: int, x1: int, y1: int, color: int, /) -> None:
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            self.__pixel(_between(x0, x1, step, steps), _between(y0, y1, step, steps), color)

    __line = line

    def ellipse(
        self, x: int, y: int, rx: int, ry: int, color: int, fill: bool = False, parts: int = 15, /
    ) -> None:
        quarter = [*_steep_arc(rx, ry), *((dx, dy) for dy, dx in _steep_arc(ry, rx))]
        for (dx, dy), (bit, (across, down)) in product(quarter, enumerate(_QUADRANTS)):
            if parts >> bit & 1:
                for offset in range(0 if fill else dx, dx + 1):
                    self.__pixel(x + across * offset, y + down * dy, color)

    def poly(self, x: int, y: int, flat: Sequence[int], color: int, fill: bool = False, /) -> None:
        corners = list(zip(flat[::2], flat[1::2], strict=False))
        edges = [(*corner, *corners[n - 1]) for n, corner in enumerate(corners)]
        crossings: dict[int, list[int]] = {}
        for x0, y0, x1, y1 in edges:
            if not fill or y0 == y1:
                self.__line(x + x0, y + y0, x + x1, y + y1, color)
                continue
            self.__pixel(x + (x0 if y0 > y1 else x1), y + max(y0, y1), color)
            for row in range(min(y0, y1), max(y0, y1)):
                fine = 32 * x0 + int(32 * (x1 - x0) * (row - y0) / (y1 - y0))
                crossings.setdefault(row, []).append(int((fine + 16) / 32))
        for row, columns in crossings.items():
            columns.sort()
            for left, right in zip(columns[::2], columns[1::2], strict=True):
                self.__fill_rect(x + left, y + row, right - left + 1, 1, color)

    def blit(self, source: Any, x: int, y: int, key: int = -1, palette: Any = None, /) -> None:
        source, palette = (
            FrameBuffer(*given) if isinstance(given, tuple | list) else given
            for given in (source, palette)
        )
        for column, row in self.__clipped(x, y, source.__width, source.__height):
            color = source.__pixel(column - x, row - y)
            if palette:
                color = palette.__pixel(color, 0)
            if color != key:
                self.__pixel(column, row, color)

    def scroll(self, dx: int, dy: int, /) -> None:
        moved = self.__clipped(dx, dy, self.__width, self.__height)
        for x, y, color in [(x, y, self.__pixel(x - dx, y - dy)) for x, y in moved]:
            self.__pixel(x, y, color)

    def text(self, *_: object) -> None:
        raise NotImplementedError("framebuf's font is only on the chip core; use screen.text")

    def __clipped(self, x: int, y: int, width: int, height: int) -> Iterator[tuple[int, int]]:
        columns = range(max(x, 0), min(x + width, self.__width))
        return product(columns, range(max(y, 0), min(y + height, self.__height)))

    def __locate(self, x: int, y: int) -> tuple[slice, int]:
        """The bytes that hold a pixel, and its lowest bit in them."""
        if self.__form == MONO_VLSB:
            start, shift = y // 8 * self.__stride + x, y % 8
        else:
            start, shift = divmod(y * self.__stride * 8 + x * self.__depth, 8)
            if self.__form in (MONO_HLSB, GS4_HMSB):
                shift = 8 - self.__depth - shift
        return slice(start, start + (self.__depth + 7) // 8), shift


def FrameBuffer1(buffer: Any, width: int, height: int, /, *stride: int) -> FrameBuffer:
    return FrameBuffer(buffer, width, height, MONO_VLSB, *stride)


def _between(start: int, end: int, step: int, steps: int) -> int:
    distance = (2 * abs(end - start) * step + steps) // (2 * steps)
    return start + distance if end > start else start - distance


def _steep_arc(rx: int, ry: int) -> Iterator[tuple[int, int]]:
    """The points of a quarter ellipse from (rx, 0), a row at a time, up to its diagonal."""

    def error(x: int, y: int) -> int:
        return (x * ry) ** 2 + (y * rx) ** 2 - (rx * ry) ** 2

    x, y = rx, 0
    while x * ry * ry >= y * rx * rx and y <= ry:
        yield x, y
        y += 1
        if error(x, y) + error(x - 1, y) > 0:
            x -= 1
