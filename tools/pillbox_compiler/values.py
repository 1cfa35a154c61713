"""What the compiler knows of a value: its type, and the operands that hold it.

A value without its operands is a *shape*. Where paths meet, their values take a common one.
"""

import ast
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pillbox_compiler import layout
from pillbox_compiler.ir import LONG, WORD
from pillbox_compiler.program import Class

LARGEST = 2**62  # of an int that is held in registers
# A loop's variable is given the next of these bounds that holds it.
_LOWS = (0, -(2**16), -(2**31), -(2**34))
_HIGHS = (2**16, 2**31 - 1, 2**32 - 1, 2**34)


class Buffer(NamedTuple):
    typecode: str
    is_writable: bool = True
    length: int | None = None  # if it can never change


class ClassItself(NamedTuple):
    definition: Class


# Besides those and an instance of a final class: "int"; "str", which may be a subclass;
# or "object" for any that is not 0.
Known = Class | ClassItself | Buffer | str | None


@dataclass(frozen=True)
class Int:
    """Held in one word if the range allows, as a signed or as an unsigned number."""

    operand: str
    low: int
    high: int
    # For a sum or difference of two signed words: LLVM's operation, and their operands.
    made_by: tuple[str, str, str] | None = field(default=None, compare=False)

    @property
    def is_signed_word(self) -> bool:
        return self.low >= -(2**31) and self.high < 2**31

    @property
    def is_unsigned_word(self) -> bool:
        return self.low >= 0 and self.high < 2**32

    @property
    def type(self) -> str:
        return WORD if self.is_signed_word or self.is_unsigned_word else LONG

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high


@dataclass(frozen=True)
class Real:
    operand: str


@dataclass(frozen=True)
class Flag:
    operand: str


@dataclass(frozen=True)
class Boxed:
    """A MicroPython object."""

    operand: str
    known: Known = None


@dataclass(frozen=True)
class Mixed:
    """A MicroPython object, or else UNBOXED and a float."""

    operand: str
    real: str
    is_number: bool = False  # an int, a bool or a float
    is_likely_real: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Wide:
    """Arithmetic on ints that may be of any size. It is put off, as a mask may want only a word."""

    operator: type[ast.operator]
    left: "Value"
    right: "Value"
    size: int  # in operations


@dataclass(frozen=True)
class Record:
    """A tuple or dataclass that is put on the heap only if it must be, and only once."""

    definition: Class | None
    items: tuple["Value", ...]
    key: str  # the variable that holds its object, or 0


Held = Int | Real | Flag | Boxed | Mixed
Value = Held | Wide | Record

NONE = Boxed(str(layout.NONE))
BIG = Boxed("", "int")
MIXED = Mixed("", "")
NUMBER = Mixed("", "", is_number=True)


def is_integer(value: Value) -> bool:
    return isinstance(value, Int | Wide) or known(value) == "int"


def is_number(value: Value) -> bool:
    if isinstance(value, Mixed):
        return value.is_number
    return is_integer(value) or isinstance(value, Real | Flag)


def known(value: Value) -> Known:
    if isinstance(value, Record):
        return value.definition or "object"
    return value.known if isinstance(value, Boxed) else None


def shape(value: Value) -> Held:
    if isinstance(value, Wide):
        return BIG
    if isinstance(value, Record):
        return Boxed("", known(value))
    if isinstance(value, Mixed):
        return NUMBER if value.is_number else MIXED
    if isinstance(value, Int):
        return Int("", value.low, value.high)
    return replace(value, operand="")


def common(first: Held, second: Held) -> Held:
    if first == second:
        return first
    if isinstance(first, Int) and isinstance(second, Int):
        return Int("", min(first.low, second.low), max(first.high, second.high))
    if is_integer(first) and is_integer(second):
        return BIG
    if isinstance(first, Real | Mixed) or isinstance(second, Real | Mixed):
        return NUMBER if is_number(first) and is_number(second) else MIXED
    return Boxed("")


def widened(old: Held, new: Held) -> Held:
    """A common shape, from which few steps remain to the most general."""
    both = common(old, new)
    if not (isinstance(old, Int) and isinstance(both, Int)):
        return both
    lows = [old.low] if both.low == old.low else [n for n in _LOWS if n <= both.low]
    highs = [old.high] if both.high == old.high else [n for n in _HIGHS if n >= both.high]
    return Int("", lows[0], highs[0]) if lows and highs else BIG
