"""Floats as text and back, as the boards' MicroPython has them: see port/float_text.c."""

import ctypes
import math
from decimal import ROUND_DOWN, Decimal, localcontext

from pillbox_emulator.cores.chip.cortex import Processor

_DEFAULT_PRECISION = 6
_DIGITS_OF_ANY_FLOAT = 1100


class FloatText:
    """Each answer is a length. Where the right text would not fit, 1.25's own is left."""

    def __init__(self, cpu: Processor, floats: str) -> None:
        self._cpu = cpu
        self._type = ctypes.c_double if floats == "double" else ctypes.c_float

    def float_shortest(self, value_at: int, text_at: int, size: int) -> int:
        digits = self._shortest(self._value(value_at))
        text = repr(float(digits)).removesuffix(".0")
        if len(text) >= size:  # a single float near 1e15, which a board would write out
            text = digits
        return self._answer(text, text_at, size)

    def float_format(
        self, value_at: int, text_at: int, size: int, letter: int, precision: int, sign: int
    ) -> int:
        value, kind = self._value(value_at), chr(letter)
        precision = ctypes.c_int32(precision).value
        if precision < 0:
            precision = _DEFAULT_PRECISION
        if precision >= size:
            return self._answer(None, text_at, size)
        number: float | Decimal = value
        if value and math.isfinite(value):
            rounded = self._rounded(abs(value), kind.lower(), precision).copy_sign(Decimal(value))
            number = rounded if kind in "fF" else float(rounded)
        text = format(number, f"{chr(sign) if sign else ''}.{precision}{kind}")
        return self._answer(text, text_at, size)

    def float_read(self, value_at: int, text_at: int, length: int) -> None:
        try:
            value = float(bytes(self._cpu.view(text_at, length)))
        except ValueError:  # a form that only MicroPython takes, such as `1__0`
            return
        self._cpu.write(value_at, bytes(self._type(value)))

    def _shortest(self, value: float) -> str:
        """The fewest digits that read back as this value."""
        if self._type is ctypes.c_double:
            return repr(value)
        texts = (f"{value:.{digits}g}" for digits in range(1, 10))
        return next((text for text in texts if self._stored(text) == value), "nan")

    def _rounded(self, value: float, kind: str, precision: int) -> Decimal:
        """Whichever neighbour reads back nearer. If neither does, the upper, unless from a 0."""
        exact, shortest = Decimal(value), Decimal(self._shortest(value))
        after_first = precision if kind == "e" else max(precision - 1, 0)
        with localcontext(prec=_DIGITS_OF_ANY_FLOAT):
            unit = Decimal(1).scaleb(-precision if kind == "f" else exact.adjusted() - after_first)
            if shortest % unit == 0:
                return shortest
            lower = exact.quantize(unit, ROUND_DOWN)
            upper = lower + unit
            below, above = value - self._stored(lower), self._stored(upper) - value
            if below == above:
                return lower if lower / unit % 10 == 0 else upper
            return lower if below < above else upper

    def _stored(self, number: str | Decimal) -> float:
        return self._type(float(number)).value

    def _value(self, address: int) -> float:
        return self._type.from_buffer_copy(self._cpu.view(address, ctypes.sizeof(self._type))).value

    def _answer(self, text: str | None, address: int, size: int) -> int:
        if text and len(text) < size:
            self._cpu.write(address, text.encode() + b"\0")
        return bytes(self._cpu.view(address, size)).index(0)
