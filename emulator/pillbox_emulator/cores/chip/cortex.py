"""A Cortex-M33 or M7 under Unicorn: its memory, and running an exact number of instructions."""

import ctypes
import functools
import mmap
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import unicorn
from unicorn import arm_const
from unicorn.unicorn_py3.unicorn import Uc, UcError, uclib

from pillbox_emulator.cores.chip import protocol
from pillbox_emulator.errors import ConsoleHalted, PillboxError

PC, SP, LR = arm_const.UC_ARM_REG_PC, arm_const.UC_ARM_REG_SP, arm_const.UC_ARM_REG_LR
ARGUMENTS = tuple(range(arm_const.UC_ARM_REG_R0, arm_const.UC_ARM_REG_R0 + 4))
WFI = b"\x30\xbf"

_CORTEX_M33, _CORTEX_M7 = arm_const.UC_CPU_ARM_CORTEX_M33, arm_const.UC_CPU_ARM_CORTEX_M7
_RETURN = protocol.FLASH_START + protocol.FLASH_SIZE - 4  # holds a WFI, where calls end
_THUMB_OUTSIDE_IT = 1 << 24
_LONGEST_CALL = 500_000_000

_FAULTS = {
    unicorn.UC_ERR_READ_UNMAPPED: "read from an address where there is no memory",
    unicorn.UC_ERR_WRITE_UNMAPPED: "wrote to an address where there is no memory",
    unicorn.UC_ERR_FETCH_UNMAPPED: "jumped to an address where there is no memory",
    unicorn.UC_ERR_WRITE_PROT: "wrote to program flash",
    unicorn.UC_ERR_INSN_INVALID: "met an invalid instruction",
}


class Processor:
    """Runs one of the image's programs. A `wfi` instruction hands control back to the PC."""

    def __init__(self, image: Path, program: str) -> None:
        self.symbols = _read_symbols(image / f"{program}.symbols")
        self.engine = _new_engine(_CORTEX_M7 if program == "double" else _CORTEX_M33)
        _speed_up_stores(self.engine)
        _speed_up_translation(self.engine)
        self._regions: dict[int, memoryview] = {}
        self._map(protocol.FLASH_START, protocol.FLASH_SIZE, unicorn.UC_PROT_EXEC)
        self._map(protocol.RAM_START, protocol.RAM_SIZE, unicorn.UC_PROT_ALL)
        self._map(protocol.SHARED_START, protocol.SHARED_SIZE, unicorn.UC_PROT_WRITE)
        self.write(protocol.FLASH_START, (image / f"{program}.bin").read_bytes())
        self.write(_RETURN, WFI)
        self.shared = protocol.Shared.from_buffer(self._regions[protocol.SHARED_START >> 24])
        self.words = self.view(protocol.SHARED_START, ctypes.sizeof(self.shared)).cast("I")
        self.pc = 0
        self._after_ring = self.symbols["bell_resume"]
        self._handle = self.engine._uch
        self._counter = ctypes.c_size_t.from_address(_address(self.engine) + _counter_offset())

    def run(self, limit: int) -> tuple[int, bool]:
        """Returns how many instructions ran, and whether a `wfi` stopped them before the limit."""
        if error := uclib.uc_emu_start(self._handle, self.pc | 1, 0, 0, limit):
            if self.engine._hook_exception:
                raise self.engine._hook_exception
            self.pc = self.register(PC)
            problem = _FAULTS.get(error) or f"raised an exception ({UcError(error)})"
            raise ConsoleHalted(f"The processor faulted: the code at {self.pc:#010x} {problem}.")
        count = self._counter.value
        if count <= limit and self.words[0]:
            self.pc = self._after_ring
            return count, True
        self.pc = self.register(PC)
        if count <= limit:
            return count, True
        return count - 1, False  # Unicorn has counted the instruction that it stopped before

    def call(
        self,
        function: str,
        *args: int,
        on_ring: Callable[[], None] | None = None,
        stack: int = protocol.SHARED_START + protocol.SHARED_SIZE,
    ) -> int:
        """Runs a C function, by default on a stack of its own. The caller saves the registers."""
        for register, value in zip(ARGUMENTS, args, strict=False):
            self.engine.reg_write(register, value)
        self.engine.reg_write(SP, stack)
        self.engine.reg_write(LR, _RETURN | 1)
        self.pc = self.symbols[function]
        while True:
            self.words[0] = 0
            self.run(_LONGEST_CALL)
            if self.pc == _RETURN + len(WFI):
                return ctypes.c_int32(self.register(ARGUMENTS[0])).value
            if not (on_ring and self.words[0]):
                raise ConsoleHalted(f"The chip core's {function}() did not return.")
            on_ring()

    def register(self, number: int) -> int:
        return int(self.engine.reg_read(number))

    def view(self, address: int, size: int) -> memoryview:
        """Memory itself, not a copy. Use `patch` to change code that may have run."""
        region, start = self._regions.get(address >> 24), address & 0xFFFFFF
        if region is not None and start + size <= len(region):
            return region[start : start + size]
        if not size:
            return memoryview(bytearray())
        raise ConsoleHalted(f"The processor faulted: there is no memory at {address:#010x}.")

    def write(self, address: int, data: bytes) -> None:
        self.view(address, len(data))[:] = data

    def patch(self, address: int, code: bytes) -> None:
        self.write(address, code)
        self.engine.ctl_remove_cache(address, address + len(code))

    def watch(self, function: str, on_entry: Callable[[], None]) -> None:
        """Call before that function has ever run. `on_entry` may read, but must run nothing."""
        at = self.symbols[function]
        self.engine.hook_add(unicorn.UC_HOOK_BLOCK, lambda *_: on_entry(), begin=at, end=at)

    def _map(self, start: int, size: int, access: int) -> None:
        memory = mmap.mmap(-1, size)
        pointer = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        self.engine.mem_map_ptr(start, size, access | unicorn.UC_PROT_READ, pointer)
        self._regions[start >> 24] = memoryview(memory)


@contextmanager
def holding_back_ctrl_c() -> Iterator[list[int]]:
    """Delivers Ctrl-C after the block, since inside a hook of Unicorn's it would be lost.

    The block should end as soon as the list is not empty.
    """
    caught: list[int] = []
    if threading.current_thread() is not threading.main_thread():
        yield caught
        return
    previous = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield caught
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL if previous is None else previous)
        if caught:
            signal.raise_signal(signal.SIGINT)


def _new_engine(model: int = _CORTEX_M33) -> Uc:
    # With UC_MODE_MCLASS, Unicorn would ignore the model.
    engine = Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
    engine.ctl_set_cpu_model(model)
    engine.ctl_set_tcg_buffer_size(64 << 20)  # the default is 1 GiB for each console
    engine.ctl_exits_enabled(True)  # with no exits set, no address ends a run
    return engine


def _address(engine: Uc) -> int:
    return int(engine._uch.value or 0)


def _speed_up_stores(engine: Uc) -> None:
    """Unicorn checks each store to an executable page for changed code, at nine times the cost.

    So a page counts as executable only once code has run from it.
    """
    code_pages = set()
    handle, outside_it = engine._uch, ctypes.byref(ctypes.c_uint32(_THUMB_OUTSIDE_IT))

    def map_page(engine: Uc, page: int, access: int, entry: Any, _: None) -> bool:
        if access == unicorn.UC_MEM_FETCH:
            code_pages.add(page)
        else:
            # For this hook Unicorn restores the state of an IT block, and would leave it set.
            # It runs some 150 times a frame, and `engine.reg_write` would triple its cost.
            uclib.uc_reg_write(handle, arm_const.UC_ARM_REG_EPSR, outside_it)
        is_data = page >= protocol.RAM_START and page not in code_pages
        entry.paddr = page
        entry.perms = unicorn.UC_PROT_ALL & ~(unicorn.UC_PROT_EXEC if is_data else 0)
        return True

    engine.ctl_set_tlb_mode(unicorn.UC_TLB_VIRTUAL)
    engine.hook_add(unicorn.UC_HOOK_TLB_FILL, map_page)


def _speed_up_translation(engine: Uc) -> None:
    """Unicorn searches all its page tables for each block that it translates, to guard the code
    against stores, unless a hook covers it. This one leaves a store to flash the fault it is.
    """
    flash = {"begin": protocol.FLASH_START, "end": protocol.FLASH_START + protocol.FLASH_SIZE - 1}
    engine.hook_add(unicorn.UC_HOOK_MEM_WRITE_PROT, lambda *_: False, **flash)


@functools.cache
def _read_symbols(file: Path) -> dict[str, int]:
    rows = (line.split() for line in file.read_text(encoding="ascii").splitlines())
    return {name: int(address, 16) for address, _, name in rows}


@functools.cache
def _counter_offset() -> int:
    """Where Unicorn's engine keeps its private count of instructions, just before their limit."""
    engine = _new_engine()
    engine.mem_map(0, 4096)
    engine.mem_write(0, b"\x00\xbf" * 6 + WFI + b"\xfe\xe7")  # six nops, a stop, an endless loop
    engine.emu_start(14 | 1, 0, count=12345)
    for offset in range(0, 4096, ctypes.sizeof(ctypes.c_size_t)):
        pair = (ctypes.c_size_t * 2).from_address(_address(engine) + offset)
        if tuple(pair) == (12346, 12345):
            engine.emu_start(1, 0, count=100)
            if tuple(pair) == (7, 100):
                return offset
    raise PillboxError("The chip core cannot count instructions on this version of Unicorn.")
