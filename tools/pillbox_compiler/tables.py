"""The data that one module's machine code refers to: names, constants and traceback sites."""

from collections.abc import Hashable
from typing import NamedTuple, TypeVar

from pillbox_compiler import ir

_Key = TypeVar("_Key", bound=Hashable)


class Site(NamedTuple):
    line: int
    file: str
    function: str
    caller: int  # the site that this function was inlined at, or 0


class Tables:
    def __init__(self) -> None:
        self.names: dict[str, int] = {}
        self.constants: dict[str, int] = {}  # as Python's text, for MicroPython to read
        self._sites: dict[Site, int] = {}
        self._fixed: dict[tuple[str, str], int] = {}

    def name(self, text: str) -> str:
        """The address of an interned string, and of its place in a map."""
        return ir.address_of("names", 8 * _number(self.names, text))

    def constant(self, text: str) -> str:
        return ir.address_of("objects", 4 * self.constant_number(text))

    def constant_number(self, text: str) -> int:
        return _number(self.constants, text)

    def fixed(self, module: str, name: str) -> str:
        """The address of a word for a fixed name's value. It is 0 until that is first read."""
        return ir.address_of("fixed", 4 * _number(self._fixed, (module, name)))

    def site(self, site: Site) -> int:
        self.name(site.file)
        self.name(site.function)
        return 1 + _number(self._sites, site)

    def definitions(self, entries: list[str]) -> list[str]:
        """In the order of `layout.py`."""
        halves = [0, 0, 0, 0]
        for line, file, function, caller in self._sites:
            halves += [line, self.names[file], self.names[function], caller]
        sites = ", ".join(f"i16 {ir.integer(each, 'i16')}" for each in halves)
        rows = {"names": 2 * len(self.names), "objects": len(self.constants)}
        rows["fixed"] = len(self._fixed)
        unit = f"i32 0, ptr @names, i32 {len(self.names)}, ptr @objects, ptr @sites"
        unit += ", ptr @entries, ptr @entries"
        entry = "{ptr, i32, ptr, i32, [4 x i8]}"
        listed = ", ".join(f"{entry} {each}" for each in entries)
        return [
            *(f"@{name} = global [{n} x i32] zeroinitializer, align 4" for name, n in rows.items()),
            f"@sites = constant [{len(halves)} x i16] [{sites}], align 2",
            f"@entries = global [{len(entries)} x {entry}] [{listed}], align 4",
            f"@unit = global {{i32, ptr, i32, ptr, ptr, ptr, ptr}} {{{unit}}}, align 4",
        ]


def _number(table: dict[_Key, int], key: _Key) -> int:
    return table.setdefault(key, len(table))
