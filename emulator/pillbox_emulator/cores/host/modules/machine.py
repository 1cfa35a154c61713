"""The parts of `machine` and `pyb` that the console uses, on the device models."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from pillbox_emulator import mailbox
from pillbox_emulator.cores.host.modules.io import as_bytes
from pillbox_emulator.cores.host.oserror import ConsoleOSError
from pillbox_emulator.cores.host.processor import HardReset, Processor, ResetCause
from pillbox_emulator.devices import battery, gpio
from pillbox_emulator.devices.card import BLOCK

_IRQ_RISING, _IRQ_FALLING = 0x10110000, 0x10210000
_BLOCK_COUNT, _BLOCK_SIZE = 4, 5


class _Peripheral:
    _cpu: ClassVar[Processor]  # set on the subclass that each boot gets


class Pin(_Peripheral):
    IN, OUT, OPEN_DRAIN, ANALOG = gpio.IN, gpio.OUT, gpio.OPEN_DRAIN, gpio.ANALOG
    ALT, ALT_OPEN_DRAIN = gpio.ALT, gpio.ALT_OPEN_DRAIN
    PULL_UP, PULL_DOWN = gpio.PULL_UP, gpio.PULL_DOWN
    IRQ_RISING, IRQ_FALLING = _IRQ_RISING, _IRQ_FALLING

    def __init__(self, name: "str | Pin", /, *settings: Any, **named: Any) -> None:
        hardware = self._cpu.hardware
        if not isinstance(name, Pin) and name not in hardware.board.pins:
            raise ValueError(f"Pin({name}) doesn't exist")
        self._number: int = name._number if isinstance(name, Pin) else hardware.board.pins[name]
        self._gpio = hardware.gpio
        self._state = hardware.gpio.pins[self._number]
        self.on = self.high = partial(hardware.gpio.write, self._number, 1)
        self.off = self.low = partial(hardware.gpio.write, self._number, 0)
        if settings or named:
            self.init(*settings, **named)

    def init(
        self, mode: int, pull: int | None = None, *, value: object = None, alt: int = -1
    ) -> None:
        level = None if value is None else int(bool(value))
        self._gpio.init(self._number, mode, pull or gpio.PULL_NONE, level)

    def value(self, level: object = None, /) -> int | None:
        if level is None:
            return self._state.level
        self._gpio.write(self._number, 1 if level else 0)
        return None

    __call__ = value

    def irq(
        self,
        handler: Callable[["Pin"], object] | None = None,
        trigger: int = _IRQ_RISING | _IRQ_FALLING,
        hard: bool = False,
    ) -> None:
        edges = trigger >> 20 & (gpio.RISING | gpio.FALLING)
        try:
            self._gpio.irq(self._number, edges if handler else 0)
        except OSError as error:
            raise ConsoleOSError(error.strerror) from None
        if handler:
            self._cpu.handlers[self._number] = partial(handler, self)


class SPI(_Peripheral):
    MSB, LSB = 0, 128

    def __init__(self, bus: int, /, *settings: Any, **named: Any) -> None:
        if bus not in self._cpu.hardware.spi:
            raise ValueError(f"SPI({bus}) doesn't exist")
        self._bus = self._cpu.hardware.spi[bus]
        self._due = self._cpu.hardware.gpio.pending
        self.init(*settings, **named)

    def init(self, baudrate: int = 500_000, **named: Any) -> None:
        if named.keys() & {"sck", "mosi", "miso"}:
            raise ValueError("explicit choice of sck/mosi/miso is not implemented")
        self._bus.init(baudrate, **named)

    def deinit(self) -> None:
        self._bus.deinit()

    def write(self, data: Any, /) -> None:
        self._transfer(as_bytes(data))

    def read(self, count: int, fill: int = 0, /) -> bytes:
        return self._transfer(bytes([fill & 0xFF]) * count)

    def readinto(self, buffer: Any, fill: int = 0, /) -> None:
        view = memoryview(buffer).cast("B")
        view[:] = self.read(len(view), fill)

    def write_readinto(self, data: Any, buffer: Any, /) -> None:
        sent, view = as_bytes(data), memoryview(buffer).cast("B")
        if len(sent) != len(view):
            raise ValueError("buffers must be the same length")
        view[:] = self._transfer(sent)

    def _transfer(self, data: bytes) -> bytes:
        try:
            reply = self._bus.transfer(data)
        except OSError as error:
            raise ConsoleOSError(error.args[0]) from None
        if self._due:
            self._cpu.take_interrupts()
        return reply


class Timer(_Peripheral):
    PWM = 0

    def __init__(self, number: int, /, **settings: Any) -> None:
        if number not in self._cpu.hardware.timers:
            raise ValueError(f"Timer({number}) doesn't exist")
        self._timer = self._cpu.hardware.timers[number]
        if settings:
            self.init(**settings)

    def init(self, *, freq: float | None = None, prescaler: int = -1, period: int = -1) -> None:
        if freq is not None:
            self._timer.set_freq(freq)
        elif min(prescaler, period) >= 0:
            self._timer.set_counts(prescaler, period)
        else:
            raise TypeError("must specify either freq, period, or prescaler and period")

    def deinit(self) -> None:
        self._timer.deinit()

    def source_freq(self) -> int:
        return self._timer.source_hz

    def freq(self, hz: float | None = None, /) -> float | None:
        if hz is None:
            return int(self._timer.hz) if self._timer.hz.is_integer() else self._timer.hz
        self._timer.set_freq(hz)
        return None

    def prescaler(self, value: int | None = None, /) -> int | None:
        if value is None:
            return self._timer.prescaler
        self._timer.set_counts(value, self._timer.period)
        return None

    def period(self, value: int | None = None, /) -> int | None:
        if value is None:
            return self._timer.period
        self._timer.set_counts(self._timer.prescaler, value)
        return None

    def channel(
        self,
        number: int,
        mode: int = PWM,
        *,
        pin: Pin | None = None,
        pulse_width: int = 0,
        pulse_width_percent: float | None = None,
    ) -> "TimerChannel":
        self._timer.channel(number, pin._number if pin else None)
        if pin:
            pin.init(gpio.ALT)
        channel = TimerChannel(self, number)
        channel.pulse_width(pulse_width)
        channel.pulse_width_percent(pulse_width_percent)
        return channel


class TimerChannel:
    def __init__(self, timer: Timer, number: int) -> None:
        self._timer = timer._timer
        self._number = number

    def pulse_width(self, width: int | None = None, /) -> int | None:
        if width is None:
            return self._timer.widths.get(self._number, 0)
        self._timer.set_width(self._number, width)
        return None

    def pulse_width_percent(self, percent: float | None = None, /) -> float | None:
        if percent is None:
            return min(100.0, 100 * (self.pulse_width() or 0) / (self._timer.period + 1))
        self._timer.set_percent(self._number, percent)
        return None


class ADC(_Peripheral):
    CORE_VREF = battery.CORE_VREF

    def __init__(self, source: int | str | Pin, /) -> None:
        hardware = self._cpu.hardware
        if isinstance(source, int):
            self.read_u16 = partial(hardware.adc_channel, source)
        else:
            pin = _bound(Pin, self._cpu)(source, gpio.ANALOG)
            self.read_u16 = partial(hardware.adc_pin, pin._number)


class SDCard(_Peripheral):
    """The pyboard's own slot."""

    def __init__(self) -> None:
        self._card = self._cpu.hardware.card
        self._started = -1

    def present(self) -> bool:
        return self._card.storage is not None

    def power(self, on: bool, /) -> bool:
        self._started = self._card.insertions if on and self.present() else -1
        return not on or self.present()

    def info(self) -> tuple[int, int, int] | None:
        storage = self._card.storage
        return (storage.blocks * BLOCK, BLOCK, 1) if storage else None

    def readblocks(self, first: int, buffer: Any, /) -> bool:
        view = memoryview(buffer).cast("B")

        def read() -> None:
            view[:] = self._card.read_blocks(first, len(view) // BLOCK)

        return self._succeeds(read)

    def writeblocks(self, first: int, data: Any, /) -> bool:
        return self._succeeds(partial(self._card.write_blocks, first, as_bytes(data)))

    def ioctl(self, operation: int, argument: int, /) -> int:
        if operation in (_BLOCK_COUNT, _BLOCK_SIZE):
            blocks = self._card.storage.blocks if self._card.storage else 0
            return blocks if operation == _BLOCK_COUNT else BLOCK
        return -1 if operation in (1, 2) and not self.power(operation == 1) else 0

    def _succeeds(self, transfer: Callable[[], None]) -> bool:
        if self._started != self._card.insertions:
            return False
        try:
            transfer()
        except OSError:
            return False
        return True


class USB_VCP:
    def isconnected(self) -> bool:
        return False

    def any(self) -> bool:
        return False


class Memory:
    def __init__(self, cpu: Processor, bits: int) -> None:
        self._cpu = cpu
        self._hardware = cpu.hardware
        self._mask = (1 << bits) - 1

    def __getitem__(self, address: int) -> int:
        value = self._hardware.mem_read(address) & self._mask
        return value - (value >> 31 << 32)  # a word is read as signed

    def __setitem__(self, address: int, value: int) -> None:
        if self._hardware.mem_write(address, value & self._mask) == mailbox.STATUS:
            self._cpu.beaten = True


def machine_names(cpu: Processor) -> dict[str, Any]:
    def lightsleep(milliseconds: int | None = None, /) -> None:
        cpu.hardware.lightsleep(milliseconds)
        cpu.take_interrupts()

    def disable_irq() -> bool:
        were_on, cpu.interrupts_on = cpu.interrupts_on, False
        return were_on

    def enable_irq(state: bool = True, /) -> None:
        cpu.interrupts_on = bool(state)
        cpu.take_interrupts()

    def soft_reset() -> None:
        raise SystemExit

    def reset() -> None:
        raise HardReset

    chip = cpu.hardware.board.chip
    return {
        **{kind.__name__: _bound(kind, cpu) for kind in (Pin, SPI, ADC)},
        **{f"mem{bits}": Memory(cpu, bits) for bits in (8, 16, 32)},
        **{f.__name__: f for f in (lightsleep, disable_irq, enable_irq, soft_reset, reset)},
        **{cause.name: cause.value for cause in ResetCause},
        "reset_cause": lambda: cpu.reset_cause.value,
        "idle": lambda: cpu.wait_us(1000),
        "freq": lambda: (chip["cpu_hz"], chip["cpu_hz"], *chip["apb_hz"]),
        "unique_id": lambda: b"pillbox-host",
    }


def pyb_names(cpu: Processor) -> dict[str, Any]:
    has_slot = cpu.hardware.board.wiring["card_spi"] is None
    kinds = (Pin, Timer, SDCard) if has_slot else (Pin, Timer)
    return {
        **{kind.__name__: _bound(kind, cpu) for kind in kinds},
        "USB_VCP": USB_VCP,
        "usb_mode": lambda *mode, **options: None if mode else "VCP",
        "repl_uart": lambda *uart: None,
    }


def _bound(kind: type[_Peripheral], cpu: Processor) -> Any:
    return type(kind.__name__, (kind,), {"_cpu": cpu})
