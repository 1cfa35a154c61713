"""The STM32H743 on WeAct's board, under MicroPython 1.28."""

from pillbox_base.errors import ConsoleHalted, DeviceFault
from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.devices.spi import SpiBus
from pillbox_emulator.devices.stm32 import CORE_VREF, Clocks, Stm32

_USB_DSTS, _SUSPENDED, _FULL_SPEED = 0x40080808, 1, 3 << 1
_USB_FRAMES = 2048
_CLEAN_CACHE_LINE = 0xE000EF68
_CLOCK_CHANGE_NS = 5 * MILLISECOND
_CARD_SEARCH_NS = 2600 * MILLISECOND
_DIVIDERS = (1, 2, 4, 8, 16)


class Stm32H7(Stm32):
    CLOCKS_AT_RESET = Clocks(480_000_000, 240_000_000, 120_000_000, 120_000_000)  # and the limits
    SPI_SOURCE_HZ = 48_000_000
    SOFT_SPI_INSTRUCTIONS = 213
    WIDE_TIMERS = (2, 5)
    TIMER_PINS = {  # noqa: RUF012
        1: ("A8 E9", "A9 E11", "A10 E13", "A11 E14"),
        2: ("A0 A5 A15", "A1 B3", "A2 B10", "A3 B11"),
        3: ("A6 B4 C6", "A7 B5 C7", "B0 C8", "B1 C9"),
        4: ("B6 D12", "B7 D13", "B8 D14", "B9 D15"),
        5: ("A0", "A1", "A2", "A3"),
        8: ("C6", "C7", "C8", "C9"),
        12: ("B14", "B15"),
        13: ("A6",),
        14: ("A7",),
        15: ("A2 E5", "A3 E6"),
        16: ("B8",),
        17: ("B9",),
    }
    ADC_PINS = "A0 A1 A2 A3 A4 A5 A6 A7 B0 B1 C0 C1 C2 C3 C4 C5"
    BACKUP_ADDRESS = 0x58004050
    FLASH_READ_NS = 333  # it is a chip of its own, on an SPI bus at 24 MHz
    DMA_LEFT = 0x4002008C
    DMA_COUNTS_BYTES = False
    HAS_DATA_CACHE = True

    def read_register(self, address: int) -> int:
        if address != _USB_DSTS:
            return super().read_register(address)
        if not self.battery.on_usb:
            return _SUSPENDED
        return self.clock.now // MILLISECOND % _USB_FRAMES << 8 | _FULL_SPEED

    def write_register(self, address: int, value: int) -> None:
        if address == _CLEAN_CACHE_LINE:
            self.dac.clean_cache_line(value)
        else:
            super().write_register(address, value)

    def open_spi(self, number: int) -> SpiBus:
        if number == 1:
            raise ValueError("SPI(1) is reserved")
        if number == 3:
            raise DeviceFault("On this board SPI(3) takes the pins of the chip that holds /flash")
        return super().open_spi(number)

    def finds_boot_card(self, present: bool) -> bool:
        if not present:
            self.clock.advance(_CARD_SEARCH_NS)
        return present

    def check_lightsleep(self) -> None:
        if self.battery.on_usb:
            raise DeviceFault("lightsleep() stops USB, and the PC would lose the console's port")

    def set_freq(self, *hz: int) -> None:
        if len(hz) < len(Clocks._fields):
            raise DeviceFault("machine.freq() can put a bus out of its range unless given all four")
        clocks = cpu, ahb, apb1, apb2 = Clocks(*hz)
        if clocks == self.clocks:
            return
        if not all(0 < got <= most for got, most in zip(hz, self.CLOCKS_AT_RESET, strict=True)):
            raise DeviceFault(f"machine.freq(): the limits are {tuple(self.CLOCKS_AT_RESET)}")
        if not {cpu / ahb, ahb / apb1, ahb / apb2} <= set(_DIVIDERS):
            raise DeviceFault(f"machine.freq(): the chip divides its clocks only by {_DIVIDERS}")
        self.clock.advance(_CLOCK_CHANGE_NS)
        self._run_at(clocks, self.board.chip["cycles_per_instruction"])

    def bootloader(self) -> None:
        raise ConsoleHalted("The chip has left MicroPython for its DFU bootloader.")

    def adc_read(self, source: int) -> int:
        if source != CORE_VREF:
            raise DeviceFault("On the STM32H743 machine.ADC runs its converter too fast")
        # The reference is on another converter, and this one's channel is a pin.
        return self._convert_u16(self._millivolts_at(self.board.pins["A5"]))

    def pyb_adc_read(self, pin: int) -> int:
        return self._convert(self._millivolts_at(pin))
