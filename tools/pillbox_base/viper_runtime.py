"""Viper's casts. `viper.lower` copies this code into each module that it rewrites.

On the web page, where it runs on MicroPython, those modules import it instead.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _viper_uint(value: "Any") -> int:
    if not isinstance(value, (int, bool)):  # in MicroPython a bool is no int
        raise TypeError("can't convert " + type(value).__name__ + " to int")
    return int(value) & 0xFFFFFFFF


def _viper_int(value: "Any") -> int:
    if _viper_type(value) is _viper_integer and -0x3FFFFFFF < value < 0x3FFFFFFF:
        return value
    return (_viper_uint(value) ^ 0x80000000) - 0x80000000


_viper_bool = bool
# A viper function may have locals of these names, and MicroPython is slow to find a built-in.
_viper_type = type
_viper_integer = int
_viper_id = id

# On MicroPython, the latest arrays that were found to hold words, by id. Finding out is slow.
_viper_word_arrays: "dict[int, Any]" = {}


def _viper_view(buffer: "Any", code: "Any", size: int) -> "Any":
    """A buffer as unsigned items of `size` bytes."""
    view = memoryview(buffer)
    if hasattr(view, "cast"):
        return view.cast("B")[: view.nbytes // size * size].cast(code)
    # MicroPython has neither cast() nor typecode, but an empty array prints its typecode.
    if type(buffer).__name__ == "array" and repr(buffer[:0]) == "array('" + code + "')":
        return buffer
    uctypes = __import__("uctypes")
    items = getattr(uctypes, "UINT" + str(8 * size)) | len(bytes(buffer)) // size
    return uctypes.struct(uctypes.addressof(buffer), {"items": (uctypes.ARRAY, items)}).items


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
    if _viper_id(buffer) in _viper_word_arrays or getattr(buffer, "typecode", "") == "I":
        return buffer
    view = _viper_view(buffer, "I", 4)
    if view is buffer:
        if len(_viper_word_arrays) >= 64:
            _viper_word_arrays.clear()
        _viper_word_arrays[_viper_id(buffer)] = buffer  # holding it keeps its id from being reused
    return view
