"""Puts machine code into a `.mpy` file, in the place of the module's first function."""

import struct
from collections.abc import Sequence

from pillbox_compiler.layout import Floats
from pillbox_compiler.linker import Code

_ARCHITECTURES = {"single": 7, "double": 8}  # armv7emsp and armv7emdp
_REVISION = 3
_VIPER, _HAS_CHILDREN, _IS_RELOCATED = 2, 4, 0x10
_STR, _BYTES, _TUPLE = 5, 6, 10  # kinds of constant. Those below _STR have no content.
_ADD_BLOCK, _ADD_FUNCTION, _END = 0, 9, 0xFF


def with_code(mpy: bytes, code: Code, names: Sequence[str], floats: Floats) -> bytes:
    """`names` join the module's interned strings, and the code is told where each is among them."""
    file = _Reader(mpy)
    name_count, constant_count = file.number(), file.number()
    names_start = file.at
    places = {file.name(): at for at in range(name_count)}
    names_end = file.at
    for _ in range(constant_count):
        file.skip_constant()
    assert file.skip_function() == _HAS_CHILDREN
    file.number()
    child_start = file.at
    assert file.skip_function() == 0

    data = bytearray(code.data)
    encoded = [name.encode() for name in names]
    added = [name for name in encoded if name not in places]  # each costs the console a search
    places |= {name: at for at, name in enumerate(added, name_count)}
    for number, name in enumerate(encoded):
        struct.pack_into("<I", data, code.places["names"] + 8 * number, places[name])
    return b"".join(
        [
            bytes([*mpy[:2], _ARCHITECTURES[floats] << 2 | _REVISION, mpy[3]]),
            _number(name_count + len(added)) + _number(constant_count),
            mpy[names_start:names_end],
            *(_number(2 * len(name)) + name + b"\0" for name in added),
            mpy[names_end:child_start],
            _number(len(data) << 3 | _VIPER) + data + _number(_IS_RELOCATED),
            *(_relocation(at, _ADD_BLOCK) for at in code.own_addresses),
            *(_relocation(at, _ADD_FUNCTION + n) for at, n in code.micropython_addresses),
            bytes([_END]),
            mpy[file.at :],
        ]
    )


def _relocation(at: int, operation: int) -> bytes:
    return bytes([operation << 1 | 1]) + _number(at // 4 << 1)


def _number(number: int) -> bytes:
    groups = [number & 127]
    while number := number >> 7:
        groups.append(number & 127 | 128)
    return bytes(reversed(groups))


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self.at = 4

    def number(self) -> int:
        number, byte = 0, 128
        while byte & 128:
            byte = self._data[self.at]
            number = number << 7 | byte & 127
            self.at += 1
        return number

    def name(self) -> bytes | None:
        """None for one of MicroPython's own, which is given by number."""
        length = self.number()
        if length & 1:
            return None
        start, self.at = self.at, self.at + length // 2 + 1
        return self._data[start : self.at - 1]

    def skip_constant(self) -> None:
        kind = self.number()
        if kind == _TUPLE:
            for _ in range(self.number()):
                self.skip_constant()
        elif kind >= _STR:
            length = self.number()
            self.at += length + (kind in (_STR, _BYTES))

    def skip_function(self) -> int:
        """Gives its kind, which is 0 for bytecode, and whether it has children."""
        heading = self.number()
        self.at += heading >> 3
        return heading & 7
