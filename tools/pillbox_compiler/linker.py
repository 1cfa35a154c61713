"""Lays an object file out as one block, which can be loaded at any address."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pillbox_compiler import layout

MOST_BYTES = 250_000  # imports name their words in 16 bits

_PROGRAM_BITS, _SYMBOLS, _ZEROS, _RELOCATIONS = 1, 2, 8, 9
_IS_LOADED = 2
_ABSOLUTE, _CALL, _JUMP = 2, 10, 30
_JUMP_THROUGH_NEXT_WORD = bytes.fromhex("dff800f0")  # ldr.w pc, [pc]
_JUMP_ON = bytes.fromhex("fff7febf")  # b.w, with the addend that an object file would have


class LinkError(Exception):
    pass


@dataclass
class Code:
    data: bytearray
    own_addresses: list[int] = field(default_factory=list)  # offsets that the block's is added to
    micropython_addresses: list[tuple[int, int]] = field(default_factory=list)  # with the function
    sizes: dict[str, int] = field(default_factory=dict)  # of the symbols
    places: dict[str, int] = field(default_factory=dict)
    elsewhere: list[tuple[int, str]] = field(default_factory=list)  # words for others' places


class _Section(NamedTuple):
    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int
    alignment: int
    entry_size: int


class _Symbol(NamedTuple):
    name: str
    place: int | None  # None unless its section has been placed
    size: int
    is_imported: bool


def link(elf: bytes, imports: Mapping[str, int], function_table: Mapping[str, int]) -> Code:
    """The block starts at `start`, and its header points to `unit`, where it has those."""
    return _Linker(elf, imports, function_table).code


def join(blocks: Sequence[Code]) -> None:
    """Tells each where the code that it calls stands in the others."""
    places = {name: place for block in blocks for name, place in block.places.items()}
    for block in blocks:
        for at, name in block.elsewhere:
            struct.pack_into("<I", block.data, at, places[name])


def _is_loaded(section: _Section) -> bool:
    return bool(section.flags & _IS_LOADED) and section.type in (_PROGRAM_BITS, _ZEROS)


class _Linker:
    def __init__(self, elf: bytes, numbers: Mapping[str, int], table: Mapping[str, int]) -> None:
        self.code = Code(bytearray(_JUMP_ON.ljust(layout.CODE_HEADER, b"\0")))
        self._elf, self._numbers, self._table = elf, numbers, table
        self._imports: list[tuple[int, int]] = []
        self._veneers: dict[str, int] = {}
        (start,), (count,) = struct.unpack_from("<I", elf, 32), struct.unpack_from("<H", elf, 48)
        headers = struct.iter_unpack("<10I", elf[start : start + 40 * count])
        self._sections = [_Section(*header) for header in headers]
        self._places: dict[int, int] = {}
        self._place_sections(once=False)
        self._add_veneers()
        self._place_sections(once=True)
        symbols = self._symbols()
        for section, offset, kind, number in self._relocations():
            self._relocate(self._places[section] + offset, kind, symbols[number])
        for symbol in symbols:
            self.code.sizes[symbol.name] = symbol.size
            if symbol.place is not None:
                self.code.places[symbol.name] = symbol.place
            if symbol.name == "start":
                self._relocate(0, _JUMP, symbol)
            elif symbol.name == "unit":
                self._relocate(layout.CODE_UNIT, _ABSOLUTE, symbol)
        if len(self.code.data) > MOST_BYTES:
            raise LinkError(f"the module's machine code would be over {MOST_BYTES:,} bytes")
        listed = b"".join(struct.pack("<HH", at // 4, export) for at, export in self._imports)
        place = self._append(listed)
        struct.pack_into("<II", self.code.data, layout.CODE_IMPORTS, place, len(self._imports))

    def _content(self, section: _Section) -> bytes:
        return self._elf[section.offset : section.offset + section.size]

    def _append(self, content: bytes, alignment: int = 4) -> int:
        data = self.code.data
        data += bytes(-len(data) % alignment) + content
        return len(data) - len(content)

    def _place_sections(self, once: bool) -> None:
        (at,) = struct.unpack_from("<H", self._elf, 50)
        names = self._content(self._sections[at])
        for number, section in enumerate(self._sections):
            is_once = names.startswith(f"{layout.ONCE_SECTION}\0".encode(), section.name)
            if _is_loaded(section) and is_once == once:
                content = bytes(section.size) if section.type == _ZEROS else self._content(section)
                self._places[number] = self._append(content, max(4, section.alignment))

    def _add_veneers(self) -> None:
        """A branch cannot reach from the heap to the flash, so it goes by way of one."""
        symbols = self._symbols()
        for _, _, kind, number in self._relocations():
            name = symbols[number].name
            if kind in (_CALL, _JUMP) and symbols[number].is_imported and name not in self._veneers:
                self._veneers[name] = self._append(_JUMP_THROUGH_NEXT_WORD + bytes(4))
                self._import(self._veneers[name] + 4, name)

    def _symbols(self) -> list[_Symbol]:
        [table] = [section for section in self._sections if section.type == _SYMBOLS]
        names = self._content(self._sections[table.link])
        return [
            _Symbol(
                names[at : names.index(0, at)].decode(),
                self._places[section] + value if section in self._places else None,
                size,
                not section,
            )
            for at, value, size, _, section in struct.iter_unpack("<IIIHH", self._content(table))
        ]

    def _relocations(self) -> Iterator[tuple[int, int, int, int]]:
        """Each one's section, offset, kind and symbol."""
        for section in self._sections:
            if section.type == _RELOCATIONS and _is_loaded(self._sections[section.info]):
                for offset, info in struct.iter_unpack("<II", self._content(section)):
                    yield section.info, offset, info & 255, info >> 8

    def _relocate(self, at: int, kind: int, symbol: _Symbol) -> None:
        if kind == _ABSOLUTE and symbol.place is None:
            self._import(at, symbol.name)
        elif kind == _ABSOLUTE and symbol.place is not None:
            (addend,) = struct.unpack_from("<i", self.code.data, at)
            struct.pack_into("<i", self.code.data, at, addend + symbol.place)
            self.code.own_addresses.append(at)
        elif kind in (_CALL, _JUMP):
            target = self._veneers[symbol.name] if symbol.place is None else symbol.place & ~1
            self._branch(at, target)
        else:
            raise LinkError(f"LLVM made a relocation of type {kind}")

    def _import(self, at: int, name: str) -> None:
        if name.startswith("mp."):
            self.code.micropython_addresses.append((at, self._table[name.removeprefix("mp.")]))
        elif name in self._numbers:
            self._imports.append((at, self._numbers[name]))
            if self._numbers[name] & layout.IMPORTS_CODE:
                self.code.elsewhere.append((at, name))
        else:
            raise LinkError(f"LLVM called {name}, which the console lacks")

    def _branch(self, at: int, target: int) -> None:
        first, second = struct.unpack_from("<HH", self.code.data, at)
        if first & 0x7FF != 0x7FF or second & 0x2FFF != 0x2FFE:
            raise LinkError("LLVM made a branch to the middle of a symbol")
        # Within 4 MB, the two J bits are set and the sign fills the rest.
        halves = target - at - 4 >> 1
        first = first & 0xF800 | halves >> 11 & 0x7FF
        struct.pack_into("<HH", self.code.data, at, first, second & 0xF800 | halves & 0x7FF)
