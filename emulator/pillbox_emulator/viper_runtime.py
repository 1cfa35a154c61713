"""Viper's casts. `viper.lower` copies this code into each module that it rewrites.

It runs on CPython and on MicroPython's WebAssembly build, so it imports nothing.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _viper_uint(value: "Any") -> int:
    if not isinstance(value, (int, bool)):  # in MicroPython a bool is no int
        raise TypeError("can't convert " + type(value).__name__ + " to int")
    return int(value) & 0xFFFFFFFF


def _viper_int(value: "Any") -> int:
    return (_viper_uint(value) ^ 0x80000000) - 0x80000000


_viper_bool = bool


class _ViperView:
    """A buffer seen as unsigned items of `size` bytes, where memoryview has no cast()."""

    def __init__(self, buffer: "Any", size: int) -> None:
        uctypes = __import__("uctypes")
        self.buffer = buffer
        self.size = size
        self.bytes = uctypes.bytearray_at(uctypes.addressof(buffer), len(bytes(buffer)))

    def __getitem__(self, index: int) -> int:
        return int.from_bytes(self.bytes[index * self.size : (index + 1) * self.size], "little")

    def __setitem__(self, index: int, value: int) -> None:
        self.bytes[index * self.size : (index + 1) * self.size] = value.to_bytes(
            self.size, "little"
        )


def _viper_view(buffer: "Any", code: "Any", size: int) -> "Any":
    if isinstance(buffer, _ViperView):
        buffer = buffer.buffer
    view = memoryview(buffer)
    if hasattr(view, "cast"):
        return view.cast("B")[: view.nbytes // size * size].cast(code)
    # Without cast() there is no typecode either, but the text of an empty slice has it.
    return buffer if repr(buffer[:0]) == "array('" + code + "')" else _ViperView(buffer, size)


def _viper_ptr8(buffer: "Any") -> "Any":
    kind = type(buffer)
    if kind is bytes or kind is bytearray:
        return buffer
    if kind is str:
        return buffer.encode() + b"\0"
    return _viper_view(buffer, "B", 1)


def _viper_ptr16(buffer: "Any") -> "Any":
    return buffer if getattr(buffer, "typecode", "") == "H" else _viper_view(buffer, "H", 2)


def _viper_ptr32(buffer: "Any") -> "Any":
    return buffer if getattr(buffer, "typecode", "") == "I" else _viper_view(buffer, "I", 4)
