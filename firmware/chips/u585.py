"""The STM32U585: its registers, and the ways round the faults of MicroPython's port of it."""

from binascii import crc32
from time import sleep_ms, ticks_diff, ticks_us

import pyb
from machine import ADC, Pin, mem8, mem32
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

MAILBOX = const(0x28002000)  # in SRAM4, which MicroPython leaves alone

_MPU_CTRL = const(0xE000ED94)
_MPU_RNR = const(0xE000ED98)
_MPU_RBAR = const(0xE000ED9C)
_MPU_RLAR = const(0xE000EDA0)
_MPU_MAIR0 = const(0xE000EDC0)
_NOT_CACHED = const(0x44)
_FILES_BASE = const(0x08100003)  # /flash begins here: readable, writable, and never run
_FILES_LIMIT = const(0x0BFFFFE1)  # to the end of flash, with the region enabled
_ON_OVER_DEFAULT_MAP = const(5)

_FLASH_ACR = const(0x40022000)
_PREFETCH = const(1 << 8)
_ICACHE_CR = const(0x40030400)
_CACHE_ON = const(1)
_ICACHE_SR = const(0x40030404)
_CACHE_BUSY = const(1)

_PWR_UCPDR = const(0x4602082C)
_PULL_DOWNS_OFF = const(1)

_SPI_CFG2 = {1: 0x4001300C, 2: 0x4000380C, 3: 0x4600200C}
_KEEP_PINS = const(1 << 31)

_RCC_AHB2ENR1 = const(0x46020C8C)
_ADC_CLOCK_ON = const(1 << 10)
_ADC_ISR = const(0x42028000)
_REGULATOR_READY = const(1 << 12)
_ADC_CR = const(0x42028008)
_REGULATOR_ON = const(1 << 28)
_ADC_PCSEL = const(0x4202801C)  # a bit for each channel that is connected
_ADC_CCR = const(0x42028308)
_REFERENCE_ON = const(1 << 22)
_CLOCK_BY_4 = const(2 << 18)
_REFERENCE_CHANNEL = const(0)
_A0_CHANNEL = const(5)  # and so on, to A7
_B0_CHANNEL = const(15)  # and so on, to B2
_CALIBRATION = const(0x0BFA07A5)  # what the reference read at the factory: 14 bits, at 3,000 mV

_DAC_MCR = const(0x4602183C)
_BUS_OVER_80_MHZ = const(1 << 14)
_DMA_BYTES_LEFT = const(0x40020398)

_PATIENCE_US = const(2000)


def boot() -> None:
    """Free A15 and B15 of USB-C's pull-downs, and switch on the instruction cache and prefetch."""
    mem32[_PWR_UCPDR] |= _PULL_DOWNS_OFF
    if mem32[_ICACHE_CR] & _CACHE_ON:
        return
    # Nothing invalidates the cache after a write to /flash, so first keep /flash out of it.
    mem32[_MPU_MAIR0] = _NOT_CACHED
    mem32[_MPU_RNR] = 0
    mem32[_MPU_RBAR] = _FILES_BASE
    mem32[_MPU_RLAR] = _FILES_LIMIT
    mem32[_MPU_CTRL] = _ON_OVER_DEFAULT_MAP
    mem32[_FLASH_ACR] |= _PREFETCH
    _wait_for(_ICACHE_SR, _CACHE_BUSY, 0)
    mem32[_ICACHE_CR] |= _CACHE_ON


def hold_spi_pins(bus: int) -> None:
    """Keep the pins driven between transfers. Each `init()` of the bus undoes this."""
    mem32[_SPI_CFG2[bus]] |= _KEEP_PINS


def doze() -> None:
    """Idle for a frame. `lightsleep()` would wake at full speed on a voltage too low for it."""
    sleep_ms(16)


class Gauge:
    """The cells, behind a halving divider. Making any other `ADC` afterwards disconnects it."""

    def __init__(self, pin: str) -> None:
        # The port calibrates the converter without waiting for its regulator.
        mem32[_RCC_AHB2ENR1] |= _ADC_CLOCK_ON
        if not mem32[_ADC_CR] & _REGULATOR_ON:
            mem32[_ADC_CR] = 0  # out of deep power-down
            mem32[_ADC_CR] = _REGULATOR_ON
            _wait_for(_ADC_ISR, _REGULATOR_READY, _REGULATOR_READY)
        self._divider = ADC(Pin(pin))
        self._reference = ADC(ADC.CORE_VREF)
        # It also leaves the converter's clock too slow, and its inputs unconnected.
        channel = (_A0_CHANNEL if pin[0] == "A" else _B0_CHANNEL) + int(pin[1:])
        mem32[_ADC_CCR] = _REFERENCE_ON | _CLOCK_BY_4
        mem32[_ADC_PCSEL] = 1 << channel | 1 << _REFERENCE_CHANNEL
        # mem16 refuses an odd address.
        self._calibration: int = mem8[_CALIBRATION] | mem8[_CALIBRATION + 1] << 8

    def millivolts(self) -> int:
        """Measured against the internal reference, as the 3.3 V rail may sag."""
        divider, reference = self._divider.read_u16() >> 4, self._reference.read_u16() >> 4
        return divider * self._calibration // reference * 2 * 3000 // 16383

    def entropy(self) -> int:
        """30 bits from the converter's noise and the clock: this build has no generator."""
        value: int = ticks_us()
        for _ in range(32):
            value = crc32(self._reference.read_u16().to_bytes(2, "little"), value)
        return value >> 2


class Dac:
    """Plays a ring of 12-bit samples on A4, round and round, until the next reset."""

    def __init__(self, ring: "array[int]", rate: int) -> None:
        self._length = len(ring)
        dac = pyb.DAC(1, bits=12, buffering=True)
        mem32[_DAC_MCR] |= _BUS_OVER_80_MHZ  # the port leaves this out
        dac.write(ring[0])  # or the pin would drop to 0 V until the first sample arrives
        dac.write_timed(ring, rate, mode=pyb.DAC.CIRCULAR)

    def position(self) -> int:
        """The index of the sample that it will fetch next."""
        return self._length - (mem32[_DMA_BYTES_LEFT] & 0xFFFF) // 2

    def flush(self, at: int, count: int) -> None:
        """Call after changing these samples. This chip has no cache in the DMA's way."""


def _wait_for(register: int, mask: int, wanted: int) -> None:
    start = ticks_us()
    while mem32[register] & mask != wanted and ticks_diff(ticks_us(), start) < _PATIENCE_US:
        pass
