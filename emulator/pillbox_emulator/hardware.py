"""A whole console but its processor: the chip's peripherals, wired to the parts as the board says.

Each core's `machine` and `pyb` are thin wrappers on this and on `mcu`. Their methods raise the
ValueError and OSError that the real port would, which a core passes on to the console's code;
DeviceFault and PowerCut go to the core's caller.
"""

import random
from collections.abc import Callable

from pillbox_base.board import DEFAULT_PANEL, Board
from pillbox_base.errors import DeviceFault
from pillbox_emulator import mailbox
from pillbox_emulator.devices.battery import Battery
from pillbox_emulator.devices.buttons import Buttons
from pillbox_emulator.devices.buzzer import Buzzer
from pillbox_emulator.devices.card import Card
from pillbox_emulator.devices.card_spi import SpiCard
from pillbox_emulator.devices.clock import SECOND, Clock
from pillbox_emulator.devices.panel import Panel
from pillbox_emulator.devices.soft_spi import SoftSpi
from pillbox_emulator.devices.spi import SpiPins, SpiWires
from pillbox_emulator.devices.stm32 import Stm32
from pillbox_emulator.devices.stm32h7 import Stm32H7
from pillbox_emulator.devices.stm32u5 import Stm32U5

_CHIPS: dict[str, type[Stm32]] = {"u585": Stm32U5, "h743": Stm32H7}
_WORD = 0xFFFFFFFF


class Hardware:
    def __init__(self, board: Board, panel: str = DEFAULT_PANEL, listening: bool = False) -> None:
        wiring, pins = board.wiring, board.pins
        self.board = board
        self.clock = clock = Clock()
        self.battery = Battery()
        self.mcu = _CHIPS[board.chip["firmware"]](board, clock, self.battery, self._pwm)
        self.gpio = gpio = self.mcu.gpio
        self.spi = self.mcu.spi
        self.timers = self.mcu.timers
        self.dac = self.mcu.dac
        if listening:
            self.dac.listen()

        self.starts_cold = True  # whether a new core sees a power-on, or a hard reset
        self.after_reset: Callable[[], None] | None = None  # what it raises is for the caller
        noise = random.Random(0)
        self.mailbox = [noise.getrandbits(32) for _ in range(mailbox.REGISTERS)]
        self._mailbox_address: int = board.chip["mailbox"]

        self.buttons = Buttons(clock, gpio, [pins[name] for name in wiring["buttons"]])
        self.buzzer = Buzzer(clock)
        self.backlight = 0.0  # the duty, 0 to 1
        self.dozes = 0  # calls of lightsleep()

        self.panel = Panel(panel, clock)
        self.panel_bus = self.spi[wiring["panel_spi"]]
        self.panel_bus.part = self.panel
        gpio.connect(pins[wiring["panel_cs"]], self.panel.set_cs, resistor=1)
        gpio.connect(pins[wiring["panel_dc"]], self.panel.set_dc)
        gpio.connect(pins[wiring["panel_reset"]], self.panel.set_reset, resistor=1)

        self.card = Card(clock)
        spi_card = SpiCard(self.card, clock)
        card_pins = SpiPins(*(pins[wiring[f"card_{wire}"]] for wire in SpiPins._fields))
        self.card_bus = SpiWires(gpio, card_pins)
        self.card_bus.part, self.card_bus.miso_pulled_up = spi_card, True
        gpio.connect(pins[wiring["card_cs"]], spi_card.set_cs, resistor=1)

    def prepare_mailbox(self) -> None:
        """As a PC does to a board that has been on a while: clear it, to be filled, and reset."""
        self.mailbox[:] = [0] * mailbox.REGISTERS
        self.mailbox[mailbox.CHECK] = mailbox.VALID
        self.starts_cold = False
        self.mcu.rtc.started = True

    def soft_spi(self) -> SoftSpi:
        """machine.SoftSPI(), before it is given its pins."""
        return SoftSpi(self.mcu, (self.card_bus, self.panel_bus))

    def mem_read(self, address: int, size: int = 4) -> int:
        """machine.mem8, mem16 and mem32, outside the processor's own RAM and flash."""
        register = address - self._mailbox_address >> 2
        if 0 <= register < mailbox.REGISTERS:
            word = self.mailbox[register]
        else:
            word = self.mcu.read_register(address & ~3)
        return word if size == 4 else word >> 8 * (address & 3) & (1 << 8 * size) - 1

    def mem_write(self, address: int, value: int, size: int = 4) -> int | None:
        """Returns the mailbox register that was written, if any, since cores act on some."""
        if size != 4:
            raise DeviceFault(f"The register at {address:#010x} takes only whole words")
        register = address - self._mailbox_address >> 2
        if 0 <= register < mailbox.REGISTERS:
            self.mailbox[register] = value & _WORD
            return register
        self.mcu.write_register(address, value & _WORD)
        return None

    def lightsleep(self, milliseconds: int | None = None) -> None:
        """Without a time, this wakes after one frame, so that the caller can press a button."""
        self.mcu.check_lightsleep()
        if milliseconds is None and not any(pin.trigger for pin in self.gpio.pins.values()):
            raise DeviceFault("lightsleep() with nothing that could wake the chip")
        if self.buzzer.tone.hz:
            raise DeviceFault("lightsleep() stops the PWM, and could leave the buzzer's coil on")
        if self.dac.is_sounding:
            raise DeviceFault("lightsleep() stops the DAC in the middle of a sound")
        self.dozes += 1
        stopped = [timer for timer in self.timers.values() if timer.running]
        for timer in stopped:
            timer.set_running(False)
        duration = SECOND // 60 if milliseconds is None else milliseconds * SECOND // 1000
        self.clock.ticks_start -= self.clock.sleep(duration)  # the tick counters stand still
        for timer in stopped:
            timer.set_running(True)

    def soft_reset(self) -> None:
        """Pin modes and levels, clocks, the mailbox, the panel and the card stay as they are."""
        self.gpio.soft_reset()
        for bus in self.spi.values():
            bus.deinit()
        for timer in self.timers.values():
            timer.deinit()
        self.dac.deinit()
        if self.after_reset:
            self.after_reset()

    def hard_reset(self) -> None:
        self.soft_reset()
        self.gpio.hard_reset()
        self.mcu.reset()
        self.panel.float_reset()
        self.clock.ticks_start = -self.clock.now

    def _pwm(self, pin: int, hz: float, duty: float) -> None:
        pins, wiring = self.board.pins, self.board.wiring
        if pin == pins[wiring["buzzer"][0]]:
            self.buzzer.drive(hz, duty)
        elif pin == pins[wiring["backlight"][0]]:
            self.backlight = duty
