"""Unicorn's engine with one program in its flash: made quick, and used again by later consoles."""

import ctypes
import functools
import mmap
from collections import defaultdict, deque
from pathlib import Path
from typing import Any

import unicorn
from unicorn import arm_const
from unicorn.unicorn_py3.unicorn import Uc

from pillbox_base.errors import PillboxError
from pillbox_emulator.cores.chip.protocol import (
    FLASH_SIZE,
    FLASH_START,
    PROGRAM_START,
    RAM_SIZE,
    RAM_START,
    SHARED_SIZE,
    SHARED_START,
)

WFI = b"\x30\xbf"
RETURN = FLASH_START + FLASH_SIZE - 4  # holds a WFI, where calls end

_CORTEX_M33, _CORTEX_M7 = arm_const.UC_CPU_ARM_CORTEX_M33, arm_const.UC_CPU_ARM_CORTEX_M7
_THUMB_OUTSIDE_IT = 1 << 24

_spare: defaultdict[Path, deque["Engine"]] = defaultdict(lambda: deque(maxlen=2))


class Engine:
    """Translating the program is a fifth of a boot, and a used engine has done that already."""

    def __init__(self, program: Path) -> None:
        self.uc = _new_unicorn(_CORTEX_M7 if program.stem == "double" else _CORTEX_M33)
        self.counter = ctypes.c_size_t.from_address(_address(self.uc) + _counter_offset())
        self.regions: dict[int, tuple[int, memoryview]] = {}  # by their starts' top byte
        self.is_altered = False  # by a patch or a hook, which the next console must not meet
        self._program = program
        self._code_pages = _speed_up_stores(self.uc)
        _speed_up_translation(self.uc)
        self._map(FLASH_START, FLASH_SIZE, unicorn.UC_PROT_EXEC)
        self._fill_memory()
        self._first_registers = self.uc.context_save()

    @classmethod
    def take(cls, program: Path) -> "Engine":
        """One whose memory and registers are as new."""
        try:
            engine = _spare[program].pop()
        except IndexError:
            return cls(program)
        engine._renew()
        return engine

    def give_back(self) -> None:
        if not self.is_altered and not self.uc._hook_exception:
            _spare[self._program].append(self)

    def _renew(self) -> None:
        """The old RAM is not wiped but replaced, since its console may still be looked at."""
        if self._code_pages:
            self.uc.ctl_remove_cache(RAM_START, RAM_START + RAM_SIZE)
            self._code_pages.clear()
        self.uc.mem_unmap(RAM_START, RAM_SIZE)
        self.uc.mem_unmap(SHARED_START, SHARED_SIZE)
        self._fill_memory()
        self.uc.context_restore(self._first_registers)

    def _fill_memory(self) -> None:
        code = self._program.read_bytes().ljust(RETURN - PROGRAM_START, b"\0") + WFI
        start = PROGRAM_START - FLASH_START
        self.regions[FLASH_START >> 24][1][start : start + len(code)] = code
        self._map(RAM_START, RAM_SIZE, unicorn.UC_PROT_ALL)
        self._map(SHARED_START, SHARED_SIZE, unicorn.UC_PROT_WRITE)

    def _map(self, start: int, size: int, access: int) -> None:
        memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)  # not shared with a forked process
        pointer = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        self.uc.mem_map_ptr(start, size, access | unicorn.UC_PROT_READ, pointer)
        self.regions[start >> 24] = start, memoryview(memory)


def _new_unicorn(model: int = _CORTEX_M33) -> Uc:
    # With UC_MODE_MCLASS, Unicorn would ignore the model.
    uc = Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
    uc.ctl_set_cpu_model(model)
    uc.ctl_set_page_size(4096)  # its table has 256, which then hold all of RAM and the program
    uc.ctl_set_tcg_buffer_size(64 << 20)  # the default is 1 GiB for each console
    uc.ctl_exits_enabled(True)  # with no exits set, no address ends a run
    return uc


def _address(uc: Uc) -> int:
    return int(uc._uch.value or 0)


def _speed_up_stores(uc: Uc) -> set[int]:
    """Unicorn checks each store to an executable page for changed code, at nine times the cost.

    So a page of RAM counts as executable only once code has run from it. Gives the set of those.
    """
    code_pages: set[int] = set()

    def map_page(uc: Uc, page: int, access: int, entry: Any, _: None) -> bool:
        if access != unicorn.UC_MEM_FETCH:
            # For this hook Unicorn restores the state of an IT block, and would leave it set.
            uc.reg_write(arm_const.UC_ARM_REG_EPSR, _THUMB_OUTSIDE_IT)
        elif page >= RAM_START:
            code_pages.add(page)
        is_data = page >= RAM_START and page not in code_pages
        entry.paddr = page
        entry.perms = unicorn.UC_PROT_ALL & ~(unicorn.UC_PROT_EXEC if is_data else 0)
        return True

    uc.ctl_set_tlb_mode(unicorn.UC_TLB_VIRTUAL)
    uc.hook_add(unicorn.UC_HOOK_TLB_FILL, map_page)
    return code_pages


def _speed_up_translation(uc: Uc) -> None:
    """Unicorn searches all its page tables for each block of code that no memory hook covers.

    This hook changes nothing else: a store to flash is still a fault.
    """
    last = FLASH_START + FLASH_SIZE - 1
    uc.hook_add(unicorn.UC_HOOK_MEM_WRITE_PROT, lambda *_: False, begin=FLASH_START, end=last)


@functools.cache
def _counter_offset() -> int:
    """Where Unicorn's engine keeps its private count of instructions, just before their limit."""
    uc = _new_unicorn()
    uc.mem_map(0, 4096)
    uc.mem_write(0, b"\x00\xbf" * 6 + WFI + b"\xfe\xe7")  # six nops, a stop, an endless loop
    uc.emu_start(14 | 1, 0, count=12345)
    for offset in range(0, 4096, ctypes.sizeof(ctypes.c_size_t)):
        pair = (ctypes.c_size_t * 2).from_address(_address(uc) + offset)
        if tuple(pair) == (12346, 12345):
            uc.emu_start(1, 0, count=100)
            if tuple(pair) == (7, 100):
                return offset
    raise PillboxError("The chip core cannot count instructions on this version of Unicorn.")
