"""Notes who made each object in the heap, and so tells what each module and asset holds."""

import re
from collections import Counter

from pillbox_emulator.cores.chip.chip import HEAP_BLOCK, Chip, free_bytes
from pillbox_emulator.cores.chip.cortex import ARGUMENTS
from pillbox_emulator.cores.chip.probe import Place, Probe
from pillbox_tools.profiling.results import HeapUse, Holding, Stack, is_game
from pillbox_tools.rom.language import carried

_OTHER = "(firmware)"
_ASSET_LOADER = "pillbox/assets.py"
_ASSET = re.compile(r"/rom/(assets/.*|raw-data/.*)")
_MODULE = re.compile(r"(?:/rom|/flash/system[^/]*)/(.*)\.m?py")
# The heap's table has four blocks to a byte. An object is a head, 1, and its tails, 2.
_UNPACKED = [bytes(byte >> shift & 3 for shift in (0, 2, 4, 6)) for byte in range(256)]
_OBJECT = re.compile(rb"\x01\x02*")


class Ledger:
    """Make it before the chip has run, and give `free_at_start` as the game begins to load."""

    def __init__(self, chip: Chip, probe: Probe) -> None:
        self.free_at_start = 0
        self.frame: int | None = None
        self.fullest = HeapUse()
        self.opened: int | None = None  # the path of a file that was just opened, as an object
        self._chip = chip
        self._probe = probe
        self._most_used = 0
        self._makers: dict[int, str] = {}  # by address
        self._maker = _OTHER
        self._asset = _OTHER
        self._importing: tuple[str, Stack] | None = None  # a module, and who asked for it
        chip.cpu.watch("mp_vfs_open", self._on_open)
        # MicroPython has just collected, in vain, and all that filled the heap is still there.
        chip.cpu.watch("m_malloc_fail", lambda: self._weigh(chip.heap_table()))

    def note_allocation(self, stack: Stack | None) -> None:
        """Call at `allocation_site`. Without a stack, it goes with the one before."""
        if stack is not None:
            self._maker = self._maker_of(tuple(place for place in stack if not place.in_firmware))
        self._makers[self._chip.cpu.register(ARGUMENTS[0])] = self._maker

    def weigh(self) -> None:
        if table := self._chip.heap_table_if_collected():
            self._weigh(table)

    def _on_open(self) -> None:
        cpu = self._chip.cpu
        if cpu.register(ARGUMENTS[0]):
            self.opened = cpu.view(cpu.register(ARGUMENTS[1]), 4).cast("I")[0]

    def _maker_of(self, stack: Stack) -> str:
        if self.opened is not None:
            path, self.opened = self._probe.string(self.opened), None
            if asset := _ASSET.fullmatch(path):
                self._asset = asset[1]
            elif module := _MODULE.fullmatch(path):
                self._importing = carried.shown_as(f"{module[1]}.py"), stack
        if self._importing and self._importing[1] == stack:
            return self._importing[0]
        self._importing = None
        for place in reversed(stack):
            if is_game(place) or place.function == "<module>":
                return place.file
            if place.file == _ASSET_LOADER:
                return self._asset
        return _OTHER

    def _weigh(self, table: bytes) -> None:
        used = self.free_at_start - free_bytes(table)
        if used <= self._most_used:
            return
        start = self._chip.heap_start()
        sizes: Counter[str] = Counter()
        for found in _OBJECT.finditer(b"".join(_UNPACKED[byte] for byte in table)):
            maker = self._makers.get(start + found.start() * HEAP_BLOCK, _OTHER)
            sizes[maker] += len(found[0]) * HEAP_BLOCK
        sizes[_OTHER] = used - (sizes.total() - sizes[_OTHER])  # less what was there at the start
        holdings = (_holding(name, size) for name, size in sizes.most_common() if size > 0)
        self.fullest, self._most_used = HeapUse(self.frame, tuple(holdings)), used


def _holding(name: str, size: int) -> Holding:
    if name == _OTHER:
        return Holding(name, "other", size)
    if not name.endswith(".py"):
        return Holding(name, "asset", size)
    return Holding(name, "module" if is_game(Place(name, "", 0)) else "sdk", size)
