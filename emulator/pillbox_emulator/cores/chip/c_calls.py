"""Which of MicroPython's C functions are running, found from how each one begins."""

from bisect import bisect
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from unicorn.arm_const import UC_ARM_REG_R7

from pillbox_compiler import layout
from pillbox_emulator.cores.chip.cortex import ARGUMENTS, LR, SP, Processor
from pillbox_emulator.cores.chip.probe import Probe
from pillbox_emulator.cores.chip.protocol import FLASH_SIZE, FLASH_START, RAM_SIZE, RAM_START

INTERPRETER = "mp_execute_bytecode"
COMPILED = "(compiled)"  # `@compiled` code, or the machine code that it calls
MACHINE_CODE = "(machine code)"  # any other in the heap, such as a dict's

_MAKING = "mp_obj_instance_make_new"
# MicroPython's functions that call special methods, with the method for each operator's number.
_METHODS = {
    _MAKING: {0: "__init__"},
    "instance_unary_op": {layout.HASH: "__hash__"},
    "instance_binary_op": {
        layout.LESS: "__lt__",
        layout.MORE: "__gt__",
        layout.EQUAL: "__eq__",
        layout.LESS_EQUAL: "__le__",
        layout.MORE_EQUAL: "__ge__",
    },
}
# Offsets in MicroPython's structures.
_TYPE_NAME = 4  # the upper half of this word
_HANDLER_LR = 8

_LONGEST_PROLOGUE = 48  # bytes
_R7, _R14 = 1 << 7, 1 << 14


class _Frame(NamedTuple):
    """Distances are in bytes, down from where the caller's stack ends."""

    function: str
    size: int
    saved_lr: int | None
    saved_r7: int | None
    r7: int | None  # if the function keeps its frame's address there, as for `alloca`


class _MethodCall(NamedTuple):
    """As it began."""

    sp: int
    lr: int
    r7: int
    function: str
    kind: int  # the class's name, as an object
    method: str


class CCalls:
    """Make it before the chip has run."""

    def __init__(self, cpu: Processor, probe: Probe) -> None:
        self._cpu, self._probe = cpu, probe
        self._text = cache(probe.string)
        self._names = {address: name for name, address in cpu.symbols.items()}
        self._starts = sorted(self._names)
        self._frame = cache(self._frame_at)
        self._word = cpu.read_ram
        self._method_calls: dict[int, _MethodCall] = {}  # the latest at each depth of the stack
        for function in _METHODS:
            cpu.watch(function, partial(self._note_method_call, function))

    def running(self) -> Iterator[str]:
        """Innermost first. One that calls a special method is given as, say, `Point.__eq__`.

        It ends early if a function is just returning, or at machine code that no such call led to.
        """
        cpu = self._cpu
        pc, sp, lr, r7 = cpu.pc, *map(cpu.register, (SP, LR, UC_ARM_REG_R7))
        while True:
            if 0 <= pc - FLASH_START < FLASH_SIZE:
                frame = self._frame(pc)
                sp = sp + frame.size if frame.r7 is None else r7 + frame.r7
                call = self._method_calls.get(sp) if frame.function in _METHODS else None
                yield self._name_of(call) if call else frame.function
                lr = self._word(sp - frame.saved_lr) if frame.saved_lr else lr
                r7 = self._word(sp - frame.saved_r7) if frame.saved_r7 else r7
            elif _is_in_ram(pc):
                handler = self._probe.handler_above(sp)
                yield COMPILED if _is_in_ram(self._word(handler + _HANDLER_LR)) else MACHINE_CODE
                if not (call := self._method_call_between(sp, handler)):
                    return
                yield self._name_of(call)
                sp, lr, r7 = call.sp, call.lr, call.r7
            if not lr & 1:
                return
            pc, lr = lr - 3, 0  # within the call, which may be its function's last instruction

    def _note_method_call(self, function: str) -> None:
        first, second, sp, lr, r7 = map(self._cpu.register, (*ARGUMENTS[:2], SP, LR, UC_ARM_REG_R7))
        methods = _METHODS[function]
        if function == _MAKING:
            kind, method = first, methods[0]
        else:
            kind, method = self._word(second), methods.get(first, "__other__")
        name = self._word(kind + _TYPE_NAME) >> 16 << 3 | 2
        self._method_calls[sp] = _MethodCall(sp, lr, r7, function, name, method)

    def _name_of(self, call: _MethodCall) -> str:
        return f"{self._text(call.kind)}.{call.method}"

    def _method_call_between(self, low: int, high: int) -> _MethodCall | None:
        calls = (call for call in self._method_calls.values() if low < call.sp < high)
        return min((call for call in calls if self._is_running(call, low)), default=None)

    def _is_running(self, call: _MethodCall, sp: int) -> bool:
        """Its return address is then at the top of its frame, and one into it just below."""
        frame = self._frame(self._cpu.symbols[call.function] + _LONGEST_PROLOGUE)
        below = call.sp - frame.size - 4
        if below < sp or self._word(call.sp - 4) != call.lr:
            return False
        return self._names[self._start_before(self._word(below))] == call.function

    def _start_before(self, address: int) -> int:
        return self._starts[bisect(self._starts, address) - 1]

    def _frame_at(self, pc: int) -> _Frame:
        start = self._start_before(pc)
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


def _is_in_ram(address: int) -> bool:
    return 0 <= address - RAM_START < RAM_SIZE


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
