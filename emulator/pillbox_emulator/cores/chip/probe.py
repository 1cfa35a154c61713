"""Which Python functions the console is in, read from outside by port/probe.c."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pillbox_base.errors import ConsoleHalted
from pillbox_emulator.cores.chip.compiled_frames import Site, running_in_sdk, running_sites
from pillbox_emulator.cores.chip.cortex import LR, SP, Processor
from pillbox_emulator.cores.chip.protocol import SCRATCH_START

_THREE_WORDS = struct.Struct("<3I")
_INNERMOST_HANDLER = 20  # in `mp_state_ctx`
_COMPILED = 1  # in place of a frame's `ip`
_TAG_BITS, _INTERNED = 3, 2  # in the word that stands for an object


class Place(NamedTuple):
    file: str
    function: str
    line: int  # 0 in code that keeps no line numbers: native and viper

    @property
    def in_firmware(self) -> bool:
        return self.file.startswith("firmware/")

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}, in {self.function}"


class Probe:
    """It remembers places by address, so it is good only until the console next resets."""

    def __init__(self, cpu: Processor) -> None:
        self._cpu = cpu
        self._word = cpu.read_ram
        self._registers = cpu.engine.context_save()
        interpreter = cpu.symbols["mp_execute_bytecode"]
        self._interpreter_end = min(at for at in cpu.symbols.values() if at > interpreter)
        self._places: dict[tuple[int, ...], Place | None] = {}
        self._stacks: dict[tuple[tuple[int, ...], ...], tuple[Place, ...]] = {}

    def stack(self) -> tuple[Place, ...]:
        """Outermost first. Empty if the console's memory is too damaged to tell."""
        cpu = self._cpu
        try:
            with self._unnoticed():
                sp, lr = cpu.register(SP), cpu.register(LR)
                count = cpu.call("probe_stack", cpu.pc, sp, lr, self._interpreter_end)
                frames = bytes(cpu.view(SCRATCH_START, count * _THREE_WORDS.size))
                calls = tuple(self._with_sites(frames))
                if in_sdk := running_in_sdk(cpu, sp, self.handler_above(sp) or sp):
                    calls = (in_sdk, *calls)
                if calls not in self._stacks:
                    places = [self._place(call) for call in calls]
                    self._stacks[calls] = tuple(filter(None, reversed(places)))
                return self._stacks[calls]
        except ConsoleHalted:
            return ()

    def handler_above(self, sp: int) -> int:
        """Each call of bytecode or of a game's `@compiled` code keeps one, for exceptions."""
        handler = self._word(self._cpu.symbols["mp_state_ctx"] + _INNERMOST_HANDLER)
        while 0 < handler < sp and handler < self._word(handler):
            handler = self._word(handler)
        return handler if handler >= sp else 0

    def string(self, word: int) -> str:
        """The text of the console's object, or "" if that is not a `str`."""
        cpu = self._cpu
        if word % (1 << _TAG_BITS) == _INTERNED:
            with self._unnoticed():
                return self._text(cpu.call("qstr_str", word >> _TAG_BITS))
        if word and word % 4 == 0:
            kind, _hash, _length, text = cpu.view(word, 16).cast("I")
            if kind == cpu.symbols["mp_type_str"]:
                return self._text(text)
        return ""

    @contextmanager
    def _unnoticed(self) -> Iterator[None]:
        cpu = self._cpu
        pc, request = cpu.pc, cpu.words[0]
        cpu.engine.context_update(self._registers)
        try:
            yield
        finally:
            cpu.engine.context_restore(self._registers)
            cpu.pc, cpu.words[0] = pc, request

    def _with_sites(self, frames: bytes) -> Iterator[tuple[int, ...]]:
        for frame in _THREE_WORDS.iter_unpack(frames):
            yield from running_sites(self._cpu, frame[0]) if frame[2] == _COMPILED else [frame]

    def _place(self, frame: tuple[int, ...]) -> Place | None:
        if frame not in self._places:
            self._places[frame] = self._find_place(frame)
        return self._places[frame]

    def _find_place(self, frame: tuple[int, ...]) -> Place | None:
        if isinstance(frame, Site):
            file, name = (self._cpu.call("qstr_str", word >> _TAG_BITS) for word in frame[:2])
            line = frame.line
        elif self._cpu.call("probe_place", *frame):
            file, name, line = _THREE_WORDS.unpack_from(self._cpu.view(SCRATCH_START, 12))
        else:
            return None
        return Place(self._text(file), self._text(name), line)

    def _text(self, address: int) -> str:
        data = bytearray()
        while byte := self._cpu.view(address + len(data), 1)[0]:
            data.append(byte)
        # A ROM chooses its names, and they end up on a terminal.
        return "".join(filter(str.isprintable, data.decode(errors="replace")))
