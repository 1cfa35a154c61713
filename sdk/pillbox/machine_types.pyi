"""Annotations that tell `@compiled` more than Python's can. Import them under `TYPE_CHECKING`."""

from array import array
from typing import TypeAlias, TypeVar

uint32: TypeAlias = int  # from 0 to 2**32 - 1
uint24: TypeAlias = int  # from 0 to 2**24 - 1
int16: TypeAlias = int  # from -32768 to 32767
uint16: TypeAlias = int  # from 0 to 65535
uint8: TypeAlias = int  # from 0 to 255
Number: TypeAlias = int | float
AnyNumber = TypeVar("AnyNumber", int, float)  # `int | float`, where ints give an int

Int8Array: TypeAlias = array[int]  # array("b")
Uint8Array: TypeAlias = array[int]  # array("B")
Int16Array: TypeAlias = array[int]  # array("h")
Uint16Array: TypeAlias = array[int]  # array("H")
Int32Array: TypeAlias = array[int]  # array("i")
Uint32Array: TypeAlias = array[int]  # array("I")
Float32Array: TypeAlias = array[float]  # array("f")
