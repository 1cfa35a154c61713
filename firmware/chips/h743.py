"""The STM32H743: its registers, and the ways round the faults of MicroPython's port of it."""

from time import sleep_ms

import machine
import pyb
import vfs
from machine import mem32
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

MAILBOX = const(0x20000000)  # in the DTCM, which MicroPython leaves alone

_SPI_CFG2 = {2: 0x4000380C}
_KEEP_PINS = const(1 << 31)

_USB_DSTS = const(0x40080808)
_USB_FRAME_NUMBER = const(0x3FFF << 8)  # a PC steps it every millisecond

_DMA_SAMPLES_LEFT = const(0x4002008C)
_CLEAN_CACHE_LINE = const(0xE000EF68)
_LINE_BYTES = const(32)

_INTERNAL_CHANNELS = const(0x70000)  # any other would make an analogue input of a button's pin


def boot() -> None:
    """Slow down from 480 MHz, which would take three times the current, and free /rom."""
    # Given only the first of these, the port can put a bus out of its specification.
    machine.freq(192_000_000, 96_000_000, 48_000_000, 48_000_000)  # type: ignore[call-overload]
    try:
        vfs.umount("/rom")  # where the port puts a ROMFS image, if someone has deployed one
    except OSError:
        pass


def hold_spi_pins(bus: int) -> None:
    """Keep the pins driven between transfers. Each `init()` of the bus undoes this."""
    mem32[_SPI_CFG2[bus]] |= _KEEP_PINS


def doze() -> None:
    """Stop the chip until a button moves. That would cut USB, so with a PC, idle for a frame."""
    frame = mem32[_USB_DSTS] & _USB_FRAME_NUMBER
    sleep_ms(3)
    if mem32[_USB_DSTS] & _USB_FRAME_NUMBER == frame:
        machine.lightsleep()
    else:
        sleep_ms(13)


class Gauge:
    """The cells, behind a halving divider."""

    def __init__(self, pin: str) -> None:
        # machine.ADC runs too fast for a pin, and seeks the reference on the wrong converter.
        self._divider = pyb.ADC(pyb.Pin(pin))
        self._internal = pyb.ADCAll(12, _INTERNAL_CHANNELS)

    def millivolts(self) -> int:
        """Scaled by the 3.3 V rail as it is now, since it may sag."""
        rail = int(self._internal.read_vref() * 1000)
        return self._divider.read() * rail * 2 // 4095

    def entropy(self) -> int:
        """30 bits from the chip's generator."""
        return pyb.rng()


class Dac:
    """Plays a ring of 12-bit samples on A4, round and round, until the next reset."""

    def __init__(self, ring: "array[int]", rate: int) -> None:
        from uctypes import addressof

        self._length = len(ring)
        self._address: int = addressof(ring)
        dac = pyb.DAC(1, bits=12, buffering=True)
        dac.write(ring[0])  # or the pin would drop to 0 V until the first sample arrives
        dac.write_timed(ring, rate, mode=pyb.DAC.CIRCULAR)

    def position(self) -> int:
        """The index of the sample that it will fetch next."""
        return self._length - mem32[_DMA_SAMPLES_LEFT]

    def flush(self, at: int, count: int) -> None:
        """Call after changing these samples, which the DMA cannot see in the processor's cache."""
        over = at + count - self._length
        if over > 0:
            self.flush(0, over)
            count -= over
        words, start = mem32, self._address + 2 * at
        for line in range(start & -_LINE_BYTES, start + 2 * count, _LINE_BYTES):
            words[_CLEAN_CACHE_LINE] = line
