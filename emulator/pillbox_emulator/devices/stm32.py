"""A microcontroller, less its processor, as MicroPython's stm32 port leaves it to a program.

This is what the two chips share; stm32u5.py and stm32h7.py have the rest. They follow the port,
faults included. A fault that gives a known wrong answer gives it here too, and one that would
hang the chip or put it out of its specification raises DeviceFault.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple

from pillbox_base.board import DAC_PIN, Board, pin_label
from pillbox_base.errors import DeviceFault
from pillbox_emulator.devices import dac, gpio
from pillbox_emulator.devices.battery import Battery
from pillbox_emulator.devices.clock import Clock
from pillbox_emulator.devices.rtc import BACKUP_REGISTERS, Rtc
from pillbox_emulator.devices.spi import SpiBus, SpiPins, SpiSettings
from pillbox_emulator.devices.timer import Timer

CORE_VREF = 256  # machine.ADC's name for the internal reference. Pins have smaller numbers
REFERENCE_MILLIVOLTS = 1210
FULL_SCALE = 4095

_SPI_CFG2 = {1: 0x4001300C, 2: 0x4000380C, 3: 0x4600200C}
_APB2_TIMERS = (1, 8, 15, 16, 17)


class Clocks(NamedTuple):
    cpu: int
    ahb: int
    apb1: int
    apb2: int


class Stm32(ABC):
    CLOCKS_AT_RESET: ClassVar[Clocks]
    SPI_SOURCE_HZ: ClassVar[int]
    SOFT_SPI_INSTRUCTIONS: ClassVar[int]  # for each byte
    WIDE_TIMERS: ClassVar[tuple[int, ...]]  # those of 32 bits
    TIMER_PINS: ClassVar[Mapping[int, tuple[str, ...]]]  # what each channel of a timer can reach
    ADC_PINS: ClassVar[str]
    BACKUP_ADDRESS: ClassVar[int]
    FLASH_READ_NS: ClassVar[int] = 0  # for each byte of /flash
    DMA_LEFT: ClassVar[int]  # the register that counts the DAC's transfer down
    DMA_COUNTS_BYTES: ClassVar[bool]  # or else samples
    HAS_DATA_CACHE: ClassVar[bool]

    def __init__(
        self,
        board: Board,
        clock: Clock,
        battery: Battery,
        on_pwm: Callable[[int, float, float], None],
    ) -> None:
        self.board = board
        self.clock = clock
        self.battery = battery
        self.gpio = gpio.Gpio(board)
        self.rtc = Rtc(clock)
        self.has_romfs = False  # whether an image was deployed. Only the H743's build looks
        self.spi = {
            bus: SpiBus(clock, self.gpio, SpiPins(*(board.pins[n] for n in on)), self.SPI_SOURCE_HZ)
            for bus, on in board.chip["spi"].items()
        }
        self.timers: dict[int, Timer] = {}
        for number in {*board.chip["timers"], dac.TIMER}:
            bits, pins = 32 if number in self.WIDE_TIMERS else 16, self.TIMER_PINS.get(number, ())
            self.timers[number] = Timer(clock, number, bits, pins, on_pwm)
        self.dac = dac.Dac(
            clock, self.timers[dac.TIMER], battery, self.DMA_COUNTS_BYTES, self.check_dac_start
        )
        self._bus_by_cfg2 = {_SPI_CFG2[number]: bus for number, bus in self.spi.items()}
        self._backup = range(self.BACKUP_ADDRESS, self.BACKUP_ADDRESS + 4 * BACKUP_REGISTERS)
        self.reset()

    def reset(self) -> None:
        """What only a hard reset undoes."""
        self.dac.reset()
        self._run_at(self.CLOCKS_AT_RESET, self.board.chip["cycles_per_instruction"])

    def read_register(self, address: int) -> int:
        """A whole word."""
        if address == self.DMA_LEFT:
            return self.dac.left()
        if address in self._bus_by_cfg2:
            return self._bus_by_cfg2[address].cfg2
        if address in self._backup:
            return self.rtc.backup[self._backup.index(address) // 4]
        raise _unknown_register(address)

    def write_register(self, address: int, value: int) -> None:
        if address in self._bus_by_cfg2:
            self._bus_by_cfg2[address].write_cfg2(value)
        elif address in self._backup:
            self.rtc.backup[self._backup.index(address) // 4] = value
        else:
            raise _unknown_register(address)

    def find_pin(self, name: str) -> int:
        if name not in self.board.pins:
            raise ValueError(f"Pin({name}) doesn't exist")
        return self.board.pins[name]

    def open_timer(self, number: int) -> Timer:
        if number not in self.timers:
            raise ValueError(f"Timer({number}) doesn't exist")
        return self.timers[number]

    def open_spi(self, number: int) -> SpiBus:
        """machine.SPI(number), before its `init`."""
        if number not in self.spi:
            raise ValueError(f"SPI({number}) doesn't exist")
        self.spi[number].settings = SpiSettings()
        return self.spi[number]

    def open_dac(self, number: int) -> dac.Dac:
        """pyb.DAC(number), before its `init`."""
        if number == 2:  # on the U585 the two channels would share one description of a transfer
            raise DeviceFault("DAC(2) is not modelled: use one channel only")
        if number != 1:
            raise ValueError(f"DAC({number}) doesn't exist")
        return self.dac

    def init_dac(self, bits: int, buffering: bool | None) -> None:
        self.gpio.init(self.board.pins[DAC_PIN], gpio.ANALOG)
        self.dac.init(bits, buffering)

    def entropy(self) -> int:
        """32 bits, for seeding `random`. With no generator the port takes them from the RTC."""
        if not self.board.chip["has_rng"]:
            self.rtc.start()
        return self.battery.noise.getrandbits(32)

    def read_flash(self, size: int) -> None:
        self.clock.advance(size * self.FLASH_READ_NS)

    def finds_boot_card(self, present: bool) -> bool:
        """Asked after each reset unless /flash/SKIPSD exists."""
        return False

    def check_timer_callback(self, number: int) -> None:
        """Raises if this timer must not have one."""
        if number == 5:
            raise DeviceFault("A callback on timer 5 makes the port follow a null pointer")

    def check_dac_start(self) -> None:  # noqa: B027
        """Raises if the DAC must not be switched on now."""

    @abstractmethod
    def check_lightsleep(self) -> None:
        """Raises if the chip must not stop now."""

    @abstractmethod
    def set_freq(self, *hz: int) -> None:
        """machine.freq(), with one to four arguments."""

    @abstractmethod
    def bootloader(self) -> None:
        """machine.bootloader(). It always raises."""

    def adc_open(self, source: int) -> None:
        """machine.ADC(source), of a pin or of CORE_VREF."""
        if source != CORE_VREF:
            self.pyb_adc_open(source)

    @abstractmethod
    def adc_read(self, source: int) -> int:
        """machine.ADC's read_u16()"""

    def pyb_adc_open(self, pin: int) -> None:
        if pin_label(pin) not in self.ADC_PINS.split():
            raise ValueError(f"Pin({pin_label(pin)}) doesn't have ADC capabilities")
        self.gpio.init(pin, gpio.ANALOG)

    @abstractmethod
    def pyb_adc_read(self, pin: int) -> int:
        """pyb.ADC's read(), in 12 bits."""

    def adc_all_open(self, bits: int, channels: int) -> None:
        if channels & 0xFFFF:
            raise DeviceFault("pyb.ADCAll: that mask makes analogue inputs of pins that are in use")

    def adc_all_read_vref(self) -> float:
        """The rail in volts, worked out from the internal reference."""
        return REFERENCE_MILLIVOLTS * FULL_SCALE / self._convert(REFERENCE_MILLIVOLTS) / 1000

    def _millivolts_at(self, source: int) -> float:
        if source == CORE_VREF:
            return REFERENCE_MILLIVOLTS
        if source == self.board.pins[self.board.wiring["battery"]]:
            return self.battery.divider_millivolts
        return self.battery.rail_millivolts / 3  # a floating input

    def _convert(self, millivolts: float) -> int:
        exact = round(FULL_SCALE * millivolts / self.battery.rail_millivolts)
        return min(max(exact + self.battery.noise.randint(-2, 2), 0), FULL_SCALE)

    def _convert_u16(self, millivolts: float) -> int:
        count = self._convert(millivolts)
        return count << 4 | count >> 8

    def _run_at(self, clocks: Clocks, cycles_per_instruction: float) -> None:
        self.clocks = clocks
        self.instruction_ps: int = round(cycles_per_instruction * 1e12 / clocks.cpu)
        for number, timer in self.timers.items():
            bus_hz = clocks.apb2 if number in _APB2_TIMERS else clocks.apb1
            timer.set_source(min(2 * bus_hz, clocks.ahb))


def _unknown_register(address: int) -> DeviceFault:
    return DeviceFault(f"The emulator has no model of the register at {address:#010x}")
