"""Any of the five 128x64 controllers, in the page mode that they share."""

from binascii import crc32

import machine
import micropython
from micropython import const

from firmware.transient import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import ptr8

# The panel stays set up through a soft reset. Mailbox registers 5 to 7 remember how.
_FLASHED = const(0x40002864)  # a checksum of the flashed settings
_PRESET = const(0x40002868)  # a checksum of the preset's name, or 0 while the panel is not set up
_GLASS = const(0x4000286C)  # is an LCD << 16 | contrast << 8 | column offset

_buffer: bytearray | None = None
_pages: list[memoryview] = []
_address = bytearray(3)  # the commands for page and column


@micropython.viper
def show(data: object, mask: int) -> object:
    """Send the pages whose bits are set in `mask`, or all of a buffer that is new."""
    if data is not _buffer:
        _slice(data)  # type: ignore[arg-type]
        mask = 0xFF
    if mask:
        dc = _dc
        write = _write
        address = _address
        command = ptr8(address)
        pages = _pages
        _cs(0)
        for page in range(8):
            if mask >> page & 1:
                command[0] = 0xB0 | page
                dc(0)
                write(address)
                dc(1)
                write(pages[page])
        _cs(1)
    return None


def set_contrast(step: int) -> None:
    """From -8 to 8, around the preset's own contrast."""
    glass = machine.mem32[_GLASS]
    stride, highest = (1, 63) if glass >> 16 else (16, 255)
    # An OLED at 0 may be dark, and then nobody could find the menu to undo it.
    send(bytes((0x81, min(max((glass >> 8 & 0xFF) + step * stride, 1), highest))))


def sleep(value: bool) -> None:
    # An LCD saves power only with all pixels on as well as the display off.
    asleep = b"\xae\xa5" if machine.mem32[_GLASS] >> 16 else b"\xae"
    send(asleep if value else b"\xa4\xaf")


def use(name: str) -> None:
    """Set the panel up as this preset, unless it is already. KeyError if there is none."""
    preset = crc32(name.encode()) >> 2 | 1
    if machine.mem32[_PRESET] != preset:
        machine.mem32[_PRESET] = 0
        machine.mem32[_GLASS] = load("drivers.panel_start").start(send, name)
        set_contrast(0)
        show(bytearray(1024), 0)  # its RAM starts as noise
        _slice(bytearray())  # lets go of that blank
        sleep(False)
        machine.mem32[_PRESET] = preset


def send(data: bytes) -> None:
    _dc(0)
    _cs(0)
    _write(data)
    _cs(1)


def _slice(data: bytearray) -> None:
    """Cut a buffer up once, so that a frame allocates nothing."""
    global _buffer
    offset = machine.mem32[_GLASS] & 0xFF
    _address[1], _address[2] = 0x10 | offset >> 4, offset & 15
    _pages.clear()
    for at in range(0, 1024, 128):
        _pages.append(memoryview(data)[at : at + 128])
    _buffer = data


_config = load("config")
# Deselect first: Ctrl-C may have left a transfer open.
_cs = machine.Pin(_config.WIRING["panel_cs"], machine.Pin.OUT, value=1)
_dc = machine.Pin(_config.WIRING["panel_dc"], machine.Pin.OUT)
_write = machine.SPI(_config.WIRING["panel_spi"], baudrate=4_000_000).write
value = crc32(repr((_config.PANEL, _config.GLASS)).encode()) >> 2
# The registers also outlive a hard reset, during which the panel's pins float.
if machine.reset_cause() != machine.SOFT_RESET or machine.mem32[_FLASHED] != value:
    machine.mem32[_PRESET] = 0
if not machine.mem32[_PRESET]:
    use(_config.PANEL)
machine.mem32[_FLASHED] = value
sleep(False)
del _config, value
