"""A whole console but its processor: the chip's peripherals, wired to the parts as the board says.

Each core's `machine` and `pyb` are thin wrappers on this. Its methods raise the ValueError and
OSError that the real port would, which a core passes on to the console's code; DeviceFault and
PowerCut go to the core's caller.
"""

from pillbox_emulator import mailbox
from pillbox_emulator.devices import battery
from pillbox_emulator.devices.buttons import Buttons
from pillbox_emulator.devices.buzzer import Buzzer
from pillbox_emulator.devices.card import Card
from pillbox_emulator.devices.card_spi import SpiCard
from pillbox_emulator.devices.clock import SECOND, Clock
from pillbox_emulator.devices.gpio import Gpio
from pillbox_emulator.devices.panel import Panel
from pillbox_emulator.devices.spi import SpiBus
from pillbox_emulator.devices.timer import Timer
from pillbox_emulator.errors import DeviceFault
from pillbox_emulator.system.board import DEFAULT_PANEL, Board

_FAST_TIMERS = (1, 8, 9, 10, 11)  # on APB2


class Hardware:
    def __init__(self, board: Board, panel: str = DEFAULT_PANEL) -> None:
        wiring, pins = board.wiring, board.pins
        slow_hz, fast_hz = board.chip["apb_hz"]
        self.board = board
        self.clock = clock = Clock()
        self.gpio = gpio = Gpio(board)
        self.registers = [0] * mailbox.REGISTERS
        self.spi = {
            bus: SpiBus(clock, gpio, [pins[n] for n in names], fast_hz if bus == 1 else slow_hz)
            for bus, names in board.chip["spi"].items()
        }
        self.timers = {
            number: Timer(number, 2 * (fast_hz if number in _FAST_TIMERS else slow_hz), self._pwm)
            for number in board.chip["timers"]
        }
        for number in board.chip.get("pinless_timers", ()):
            self.timers[number].reaches_pins = False

        self.buttons = Buttons(clock, gpio, [pins[name] for name in wiring["buttons"]])
        self.buzzer = Buzzer(clock)
        self.backlight = 0.0  # the duty, 0 to 1
        self.battery = battery.Battery()
        self.dozes = 0

        self.panel = Panel(panel, clock)
        self.spi[wiring["panel_spi"]].part = self.panel
        gpio.connect(pins[wiring["panel_cs"]], self.panel.set_cs, resistor=1)
        gpio.connect(pins[wiring["panel_dc"]], self.panel.set_dc)
        gpio.connect(pins[wiring["panel_reset"]], self.panel.set_reset, resistor=1)

        self.card = Card(clock)  # pyb.SDCard uses this directly
        if wiring["card_spi"] is not None:
            spi_card = SpiCard(self.card, clock)
            bus = self.spi[wiring["card_spi"]]
            bus.part, bus.miso_pulled_up = spi_card, True
            gpio.connect(pins[wiring["card_cs"]], spi_card.set_cs, resistor=1)

    @property
    def starts_cold(self) -> bool:
        """Whether a new core sees a power-on. A PC that fills the mailbox then resets."""
        return not any(self.registers)

    def adc_pin(self, pin: int) -> int:
        """ADC(pin).read_u16()"""
        if pin == self.board.pins[self.board.wiring["battery"]]:
            return self.battery.read_divider()
        return self.battery.read_floating()

    def adc_channel(self, channel: int) -> int:
        """ADC(channel).read_u16()"""
        if channel == battery.CORE_VREF:
            return self.battery.read_reference()
        return self.battery.read_floating()

    def mem_read(self, address: int) -> int:
        """machine.mem16 and mem32, outside RAM and program flash."""
        if address == battery.VREF_CALIBRATION_ADDRESS:
            return battery.VREF_CALIBRATION
        return self.registers[self._register(address)]

    def mem_write(self, address: int, value: int) -> int:
        """Returns the mailbox register that was written, since cores act on some."""
        register = self._register(address)
        self.registers[register] = value & 0xFFFFFFFF
        return register

    def lightsleep(self, milliseconds: int | None = None) -> None:
        """Without a time, this wakes after one frame, so that the caller can press a button."""
        if milliseconds is None and not any(pin.trigger for pin in self.gpio.pins.values()):
            raise DeviceFault("lightsleep() with nothing that could wake the chip")
        if self.buzzer.tone.hz:
            raise DeviceFault("lightsleep() stops the PWM, and could leave the buzzer's coil on")
        self.dozes += 1
        duration = SECOND // 60 if milliseconds is None else milliseconds * SECOND // 1000
        self.clock.ticks_start -= self.clock.sleep(duration)  # the tick counters stand still

    def soft_reset(self) -> None:
        """Pin modes and levels, the backup registers, the panel and the card stay as they are."""
        self.gpio.soft_reset()
        for bus in self.spi.values():
            bus.deinit()
        for timer in self.timers.values():
            timer.deinit()

    def hard_reset(self) -> None:
        self.soft_reset()
        self.gpio.hard_reset()
        self.panel.float_reset()
        self.clock.ticks_start = -self.clock.now

    def _register(self, address: int) -> int:
        register, misaligned = divmod(address - mailbox.ADDRESS, 4)
        if misaligned or not 0 <= register < mailbox.REGISTERS:
            raise DeviceFault(f"The emulator has no model of the register at {address:#010x}")
        return register

    def _pwm(self, pin: int, hz: float, duty: float) -> None:
        pins, wiring = self.board.pins, self.board.wiring
        if pin == pins[wiring["buzzer"][0]]:
            self.buzzer.drive(hz, duty)
        elif pin == pins[wiring["backlight"][0]]:
            self.backlight = duty
