"""Any of the five 128x64 controllers, in the page mode that they share.

The chip switches its SPI off after each transfer, which can cut the last clock pulse short. So the
bus runs in mode 3, whose last edge is the one that samples, and no transfer is a single byte.

A game finds the panel set up, so what depends on the controller is imported only when wanted.
"""

from micropython import const

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import SPI, Pin

_WIDTH = const(128)
_PAGES = const(8)
_ALL_PAGES = const(0xFF)
_MEGAHERTZ = const(1_000_000)

# Commands of every controller. A value is added to those marked +.
_COLUMN_LOW = const(0x00)  # +
_COLUMN_HIGH = const(0x10)  # +
_SHOW_RAM = const(0xA4)
_ALL_PIXELS_ON = const(0xA5)
_DISPLAY_OFF = const(0xAE)
_DISPLAY_ON = const(0xAF)
_PAGE = const(0xB0)  # +


class Panel:
    """Call `connect` first. After a hard reset it then needs `power_up`."""

    def __init__(
        self, spi: "SPI", cs: "Pin", dc: "Pin", reset: "Pin", hold_pins: "Callable[[], None]"
    ) -> None:
        self._spi = spi
        self._write = spi.write
        self._cs = cs
        self._dc = dc
        self.reset = reset
        self._hold_pins = hold_pins

    def connect(self, clock: int, offset: int, bias: int, ratio: int, contrast: int) -> None:
        """These are as in its `Module`. A panel that is set up keeps its picture."""
        self._offset = offset
        self._drive = bias, ratio, contrast
        self._buffer: bytearray | None = None
        self._cs(1)  # Ctrl-C may have left a transfer open
        self._spi.init(baudrate=clock * _MEGAHERTZ, polarity=1, phase=1)
        self._hold_pins()

    @compiled
    def show(self, pages: bytearray, mask: int) -> None:
        """Send the pages whose bits are set in `mask`, or all of a buffer other than the last."""
        if pages is not self._buffer:
            self._slice(pages)
            mask = _ALL_PAGES
        if mask:
            dc, write = self._dc, self._write
            self._cs(0)
            for bit, place, row in self._rows:
                if mask & bit:
                    dc(0)
                    write(place)
                    dc(1)
                    write(row)
            self._cs(1)

    def set_contrast(self, step: int) -> None:
        """From -8 to 8, where 0 is the module's own."""
        from firmware.drivers.contrast import contrast_commands

        self.send(contrast_commands(*self._drive, step))

    def sleep(self, on: bool) -> None:
        # Only the pair stops an LCD's supply. An OLED that is off stays dark.
        self.send(bytes((_DISPLAY_OFF, _ALL_PIXELS_ON) if on else (_SHOW_RAM, _DISPLAY_ON)))

    def send(self, data: bytes, pixels: bool = False) -> None:
        self._dc(pixels)
        self._cs(0)
        self._write(data)
        self._cs(1)

    def _slice(self, pages: bytearray) -> None:
        """Cut a buffer up once, so that a frame allocates nothing."""
        view = memoryview(pages)
        self._rows = [
            (1 << page, address(page, self._offset), view[page * _WIDTH : (page + 1) * _WIDTH])
            for page in range(_PAGES)
        ]
        self._buffer = pages


def address(page: int, column: int) -> bytes:
    return bytes((_PAGE + page, _COLUMN_HIGH + (column >> 4), _COLUMN_LOW + (column & 15)))
