"""The parts of `machine` and `pyb` that the console uses, on the device models."""

from collections.abc import Callable
from functools import partial
from operator import index
from typing import Any, ClassVar

from pillbox_emulator import mailbox
from pillbox_emulator.cores.host.modules.io import as_bytes
from pillbox_emulator.cores.host.oserror import ConsoleOSError
from pillbox_emulator.cores.host.processor import HardReset, Processor, ResetCause
from pillbox_emulator.devices import dac, gpio
from pillbox_emulator.devices.stm32 import CORE_VREF

_IRQ_RISING, _IRQ_FALLING = 0x10110000, 0x10210000
_SPI_PINS = ("sck", "mosi", "miso")


class _Peripheral:
    _cpu: ClassVar[Processor]  # set on the subclass that each boot gets

    def _pin_number(self, pin: "str | Pin") -> int:
        return pin._number if isinstance(pin, Pin) else self._cpu.hardware.mcu.find_pin(pin)


class Pin(_Peripheral):
    IN, OUT, OPEN_DRAIN, ANALOG = gpio.IN, gpio.OUT, gpio.OPEN_DRAIN, gpio.ANALOG
    ALT, ALT_OPEN_DRAIN = gpio.ALT, gpio.ALT_OPEN_DRAIN
    PULL_UP, PULL_DOWN = gpio.PULL_UP, gpio.PULL_DOWN
    IRQ_RISING, IRQ_FALLING = _IRQ_RISING, _IRQ_FALLING

    def __init__(self, name: "str | Pin", /, *settings: Any, **named: Any) -> None:
        hardware = self._cpu.hardware
        self._number: int = self._pin_number(name)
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


class _Bus(_Peripheral):
    MSB, LSB = 0, 128
    _exchange: Callable[[bytes], bytes]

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
            reply = self._exchange(data)
        except OSError as error:
            raise ConsoleOSError(error.args[0]) from None
        self._cpu.take_interrupts()
        return reply


class SPI(_Bus):
    def __init__(self, bus: int, /, *settings: Any, **named: Any) -> None:
        self._bus = self._cpu.hardware.mcu.open_spi(bus)
        self._exchange = self._bus.transfer
        self.init(*settings, **named)

    def init(self, *settings: Any, **named: Any) -> None:
        if named.keys() & _SPI_PINS:
            raise ValueError("explicit choice of sck/mosi/miso is not implemented")
        self._bus.init(*settings, **named)

    def deinit(self) -> None:
        self._bus.deinit()


class SoftSPI(_Bus):
    def __init__(self, *settings: Any, **named: Any) -> None:
        self._bus = self._cpu.hardware.soft_spi()
        self._exchange = self._bus.transfer
        self.init(*settings, **named)

    def init(self, *settings: Any, **named: Any) -> None:
        pins = {wire: self._pin_number(named.pop(wire)) for wire in _SPI_PINS if wire in named}
        self._bus.choose_pins(**pins)
        self._bus.init(*settings, **named)

    def deinit(self) -> None:
        """As on the port, this leaves the pins as they are."""


class Timer(_Peripheral):
    PWM = 0

    def __init__(self, number: int, /, **settings: Any) -> None:
        self._timer = self._cpu.hardware.mcu.open_timer(number)
        if settings:
            self.init(**settings)

    def init(
        self,
        *,
        freq: float | None = None,
        prescaler: int = -1,
        period: int = -1,
        callback: Any = None,
    ) -> None:
        if freq is not None:
            self._timer.set_freq(freq)
        elif min(prescaler, period) >= 0:
            self._timer.set_counts(prescaler, period)
        else:
            raise TypeError("must specify either freq, period, or prescaler and period")
        self._timer.set_counter(0)
        self.callback(callback)

    def deinit(self) -> None:
        self.callback(None)
        self._timer.deinit()

    def callback(self, function: Any, /) -> None:
        if function is not None:
            if not callable(function):
                raise ValueError("callback must be None or a callable object")
            self._cpu.hardware.mcu.check_timer_callback(self._timer.number)
        handler = None if function is None else partial(function, self)
        self._cpu.set_timer_handler(self._timer, handler)

    def counter(self, count: int | None = None, /) -> int | None:
        if count is None:
            return self._timer.counter()
        self._timer.set_counter(count)
        return None

    def source_freq(self) -> int:
        return self._timer.source_hz

    def freq(self, hz: float | None = None, /) -> float | None:
        if hz is None:
            return self._timer.hz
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
            return self._timer.width(self._number)
        self._timer.set_width(self._number, width)
        return None

    def pulse_width_percent(self, percent: float | None = None, /) -> float | None:
        if percent is None:
            return self._timer.percent(self._number)
        self._timer.set_percent(self._number, percent)
        return None


class ADC(_Peripheral):
    CORE_VREF = CORE_VREF

    def __init__(self, source: Any, /) -> None:
        mcu = self._cpu.hardware.mcu
        number = CORE_VREF if source == CORE_VREF else self._pin_number(source)
        mcu.adc_open(number)
        self.read_u16 = partial(mcu.adc_read, number)


class PybADC(_Peripheral):
    def __init__(self, pin: str | Pin, /) -> None:
        mcu, number = self._cpu.hardware.mcu, self._pin_number(pin)
        mcu.pyb_adc_open(number)
        self.read = partial(mcu.pyb_adc_read, number)


class ADCAll(_Peripheral):
    def __init__(self, bits: int, channels: int = -1, /) -> None:
        self._cpu.hardware.mcu.adc_all_open(bits, channels)
        self.read_vref = self._cpu.hardware.mcu.adc_all_read_vref


class DAC(_Peripheral):
    NORMAL, CIRCULAR = dac.NORMAL, dac.CIRCULAR

    def __init__(self, number: int, /, *settings: Any, **named: Any) -> None:
        self._dac = self._cpu.hardware.mcu.open_dac(number)
        self.write, self.deinit = self._dac.write, self._dac.deinit
        if settings or named or not self._dac.is_clocked:
            self.init(*settings, **named)

    def init(self, bits: int = 8, *, buffering: object = None) -> None:
        self._cpu.hardware.mcu.init_dac(bits, None if buffering is None else bool(buffering))

    def write_timed(self, data: Any, freq: int, *, mode: int = NORMAL) -> None:
        self._dac.write_timed(self._cpu.heap.dac_buffer(data), index(freq), mode)


class USB_VCP:
    def isconnected(self) -> bool:
        return False

    def any(self) -> bool:
        return False


class Memory:
    def __init__(self, cpu: Processor, bits: int) -> None:
        self._cpu = cpu
        self._hardware = cpu.hardware
        self._size = bits // 8

    def __getitem__(self, address: int) -> int:
        if address % self._size:
            raise self._misaligned(address)
        value = self._hardware.mem_read(address, self._size)
        return value - (value >> 31 << 32)  # a word is read as signed

    def __setitem__(self, address: int, value: int) -> None:
        if address % self._size:
            raise self._misaligned(address)
        if self._hardware.mem_write(address, value, self._size) == mailbox.STATUS and value:
            self._cpu.has_reached_frame = True

    def _misaligned(self, address: int) -> ValueError:
        return ValueError(f"address {address:08x} is not aligned to {self._size} bytes")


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

    def freq(*hz: int) -> tuple[int, ...] | None:
        if not hz:
            return tuple(cpu.hardware.mcu.clocks)
        cpu.hardware.mcu.set_freq(*hz)
        return None

    return {
        **{kind.__name__: _bound(kind, cpu) for kind in (Pin, SPI, SoftSPI, ADC)},
        **{f"mem{bits}": Memory(cpu, bits) for bits in (8, 16, 32)},
        **{f.__name__: f for f in (lightsleep, disable_irq, enable_irq, soft_reset, reset, freq)},
        **{cause.name: cause.value for cause in ResetCause},
        "reset_cause": lambda: cpu.reset_cause.value,
        "idle": partial(cpu.wait_ticks, 1),
        "bootloader": cpu.hardware.mcu.bootloader,
        "unique_id": lambda: b"pillbox-host",
    }


def pyb_names(cpu: Processor) -> dict[str, Any]:
    mcu = cpu.hardware.mcu
    return {
        **{kind.__name__: _bound(kind, cpu) for kind in (Pin, Timer, ADCAll, DAC)},
        **({"rng": lambda: mcu.entropy() >> 2} if mcu.board.chip["has_rng"] else {}),
        "ADC": _bound(PybADC, cpu),
        "bootloader": mcu.bootloader,
        "USB_VCP": USB_VCP,
        "usb_mode": lambda *mode, **options: None if mode else "VCP",
        "repl_uart": lambda *uart: None,
    }


def _bound(kind: type[_Peripheral], cpu: Processor) -> Any:
    return type(kind.__name__, (kind,), {"_cpu": cpu})
