"""Which of MicroPython's C functions are running, found from how each one begins."""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from unicorn.arm_const import UC_ARM_REG_R7

from pillbox_emulator.cores.chip.cortex import LR, SP, Processor
from pillbox_emulator.cores.chip.protocol import FLASH_SIZE, FLASH_START, RAM_SIZE, RAM_START

INTERPRETER = "mp_execute_bytecode"
MACHINE_CODE = "(machine code)"  # in the heap: viper, `@compiled` or its runtime

_LONGEST_PROLOGUE = 48  # bytes
_R7, _R14 = 1 << 7, 1 << 14


class _Frame(NamedTuple):
    """Distances are in bytes, down from where the caller's stack ends."""

    function: str
    size: int
    saved_lr: int | None
    saved_r7: int | None
    r7: int | None  # if the function keeps its frame's address there, as for `alloca`


class CCalls:
    def __init__(self, cpu: Processor) -> None:
        self._cpu = cpu
        self._names = {address: name for name, address in cpu.symbols.items()}
        self._starts = sorted(self._names)
        self._frames: dict[int, _Frame] = {}  # by the address that the function has reached
        self._ram = cpu.view(RAM_START, RAM_SIZE).cast("I")

    def running(self) -> Iterator[str]:
        """Innermost first. It ends at machine code, or early as a function returns."""
        cpu = self._cpu
        pc, sp, r7 = cpu.pc, cpu.register(SP), cpu.register(UC_ARM_REG_R7)
        lr = cpu.register(LR)
        while 0 <= pc - FLASH_START < FLASH_SIZE:
            frame = self._frames.get(pc) or self._frames.setdefault(pc, self._frame_at(pc))
            yield frame.function
            sp = sp + frame.size if frame.r7 is None else r7 + frame.r7
            if frame.saved_lr:
                lr = self._word(sp - frame.saved_lr)
            if frame.saved_r7:
                r7 = self._word(sp - frame.saved_r7)
            if not lr & 1:
                return
            pc, lr = lr - 3, 0  # within the call, which may be its function's last instruction
        if 0 <= pc - RAM_START < RAM_SIZE:
            yield MACHINE_CODE

    def _word(self, address: int) -> int:
        return self._ram[(address - RAM_START) // 4] if 0 <= address - RAM_START < RAM_SIZE else 0

    def _frame_at(self, pc: int) -> _Frame:
        start = self._starts[bisect(self._starts, pc) - 1]
        size, saved_lr, saved_r7, r7 = 0, None, None, None
        for code in self._instructions(start, min(pc, start + _LONGEST_PROLOGUE)):
            if registers := _pushed(code):
                if registers & _R14:
                    saved_lr = size + 4
                if registers & _R7:
                    saved_r7 = size + 4 * (registers >> 7).bit_count()
                size += 4 * registers.bit_count()
            elif code & 0xFFFFFF00 == 0xAF00:  # add r7, sp, #n
                r7 = size - 4 * (code & 0xFF)
            elif _leaves(code):
                break
            else:
                size += _reserved(code)
        keeps_frame = self._names[start] == "fun_bc_call"  # others use r7 for anything
        return _Frame(self._names[start], size, saved_lr, saved_r7, r7 if keeps_frame else None)

    def _instructions(self, address: int, end: int) -> Iterator[int]:
        while address < end:
            first, second = self._cpu.view(address, 4).cast("H")
            is_wide = first >= 0xE800
            yield first << 16 | second if is_wide else first
            address += 4 if is_wide else 2


def _pushed(code: int) -> int:
    """A bit for each register."""
    if code & 0xFFFFFE00 == 0xB400:
        return code & 0xFF | (code & 0x100) << 6
    return code & 0xFFFF if code >> 16 == 0xE92D else 0


def _reserved(code: int) -> int:
    """Bytes of stack, for `sub sp` and `vpush`."""
    if code & 0xFFFFFF80 == 0xB080:
        return 4 * (code & 0x7F)
    return 4 * (code & 0xFF) if code >> 16 == 0xED2D else 0


def _leaves(code: int) -> bool:
    """Whether it calls or jumps, by when the prologue is over."""
    return code & 0xF8008000 == 0xF0008000 and bool(code & 0x1000)
