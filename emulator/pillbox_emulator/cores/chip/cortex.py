"""A Cortex-M33 or M7 under Unicorn: its memory, and running an exact number of instructions."""

import ctypes
import functools
import signal
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import unicorn
from unicorn import arm_const
from unicorn.unicorn_py3.unicorn import Uc, UcError, uclib

from pillbox_base.errors import ConsoleHalted
from pillbox_emulator.cores.chip import protocol
from pillbox_emulator.cores.chip.engine import RETURN, Engine
from pillbox_emulator.cores.chip.engine import WFI as WFI

PC, SP, LR = arm_const.UC_ARM_REG_PC, arm_const.UC_ARM_REG_SP, arm_const.UC_ARM_REG_LR
ARGUMENTS = tuple(range(arm_const.UC_ARM_REG_R0, arm_const.UC_ARM_REG_R0 + 4))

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
        self._engine = Engine.take(image / f"{program}.bin")
        self._give_back = weakref.finalize(self, self._engine.give_back)
        self._regions = dict(self._engine.regions)
        self.words = self.view(protocol.SHARED_START, ctypes.sizeof(protocol.Shared)).cast("I")
        self.shared = protocol.Shared.from_buffer(self.words)
        self._ram = self.view(protocol.RAM_START, protocol.RAM_SIZE)
        self.pc = 0
        self._after_request = self.symbols["after_request"]
        self._counter = self._engine.counter

    @property
    def engine(self) -> Uc:
        if not self._give_back.alive:
            raise ConsoleHalted("The console was switched off.")
        return self._engine.uc

    def close(self) -> None:
        """Its memory can still be read, but it runs no more."""
        self._give_back()

    def run(self, limit: int) -> tuple[int, bool]:
        """Returns how many instructions ran, and whether a `wfi` stopped them before the limit."""
        if error := uclib.uc_emu_start(self.engine._uch, self.pc | 1, 0, 0, limit):
            if self.engine._hook_exception:
                raise self.engine._hook_exception
            self.pc = self.register(PC)
            problem = _FAULTS.get(error) or f"raised an exception ({UcError(error)})"
            raise ConsoleHalted(f"The processor faulted: the code at {self.pc:#010x} {problem}.")
        count = self._counter.value
        if count <= limit and self.words[0]:
            self.pc = self._after_request
            return count, True
        self.pc = self.register(PC)
        if count <= limit:
            return count, True
        return count - 1, False  # Unicorn has counted the instruction that it stopped before

    def call(
        self,
        function: str,
        *args: int,
        on_request: Callable[[], None] | None = None,
        stack: int = protocol.SHARED_START + protocol.SHARED_SIZE,
    ) -> int:
        """Runs a C function, by default on a stack of its own. The caller saves the registers."""
        for register, value in zip(ARGUMENTS, args, strict=False):
            self.engine.reg_write(register, value)
        self.engine.reg_write(SP, stack)
        self.engine.reg_write(LR, RETURN | 1)
        self.pc = self.symbols[function]
        while True:
            self.words[0] = 0
            self.run(_LONGEST_CALL)
            if self.pc == RETURN + len(WFI):
                return ctypes.c_int32(self.register(ARGUMENTS[0])).value
            if not (on_request and self.words[0]):
                raise ConsoleHalted(f"The chip core's {function}() did not return.")
            on_request()

    def register(self, number: int) -> int:
        return int(self.engine.reg_read(number))

    def view(self, address: int, size: int) -> memoryview:
        """Memory itself, not a copy. Use `patch` to change code that may have run."""
        if address >> 24 in self._regions:
            start, region = self._regions[address >> 24]
            if start <= address <= start + len(region) - size:
                return region[address - start : address - start + size]
        if not size:
            return memoryview(bytearray())
        raise ConsoleHalted(f"The processor faulted: there is no memory at {address:#010x}.")

    def read_ram(self, address: int, size: int = 4) -> int:
        """0 outside RAM, so that it can follow what may be no pointer."""
        start = address - protocol.RAM_START
        return int.from_bytes(self._ram[start : start + size], "little") if start >= 0 else 0

    def write(self, address: int, data: bytes) -> None:
        self.view(address, len(data))[:] = data

    def patch(self, address: int, code: bytes) -> None:
        self.engine.ctl_remove_cache(address, address + len(code))
        self._engine.is_altered = True
        self.write(address, code)

    def watch(self, function: str, on_entry: Callable[[], None]) -> None:
        """`on_entry` may read, but must run nothing."""
        at = self.symbols[function]
        self.engine.ctl_flush_tb()  # or code that was translated earlier would pass the hook by
        self._engine.is_altered = True
        self.engine.hook_add(unicorn.UC_HOOK_BLOCK, lambda *_: on_entry(), begin=at, end=at)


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


@functools.cache
def _read_symbols(file: Path) -> dict[str, int]:
    rows = (line.split() for line in file.read_text(encoding="ascii").splitlines())
    return {name: int(address, 16) for address, _, name in rows}
