"""The methods of ints and floats that MicroPython lacks, or has only in part."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KINDS = (int, bool, float, complex)


def of(holder: Any, name: str) -> Any:
    """What to call that method on."""
    if isinstance(holder, KINDS):
        return _Number(holder if isinstance(holder, (float, complex)) else int(holder))
    return holder


def from_bytes(bytes: Any, byteorder: Any = "big", *, signed: bool = False) -> int:
    data = bytearray(bytes)
    value, span = int.from_bytes(data, byteorder), 1 << 8 * len(data)
    return value - span if signed and 2 * value >= span else value


class _Number:
    def __init__(self, value: Any) -> None:
        self._value = value

    def bit_length(self) -> int:
        return len(bin(self._value).lstrip("-0b"))

    def bit_count(self) -> int:
        return bin(self._value).count("1")

    def is_integer(self) -> Any:
        return self._value % 1 == 0

    def conjugate(self) -> Any:
        value = self._value
        return complex(value.real, -value.imag) if isinstance(value, complex) else value

    def as_integer_ratio(self) -> tuple[int, int]:
        value, denominator = self._value, 1
        while value != int(value):
            value *= 2
            denominator *= 2
        return int(value), denominator

    def to_bytes(self, length: int = 1, byteorder: Any = "big", *, signed: bool = False) -> Any:
        span = 1 << 8 * length
        least = -span // 2 if signed else 0
        if not least <= self._value < least + span:
            raise OverflowError("the int does not fit in %d bytes" % length)
        return (self._value % span).to_bytes(length, byteorder)
