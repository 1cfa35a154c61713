"""Runs a pattern's program on UTF-8 or bytes. It backtracks by a stack of its own, on the heap."""

from array import array

from _re_letters import cases_of

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _re_letters import LetterSet

    from pillbox.machine_types import Int32Array

# The instructions, each followed by its operands. A jump counts from its own instruction.
FAIL = 0
BYTE = 1  # value
SET = 2  # set
RUN = 3  # set, least, most: takes as many as it can, and gives them back one by one
SPLIT = 4  # jump, which is taken if what follows fails
JUMP = 5  # jump
SAVE = 6  # register, for the position
PUT = 7  # register, value
DONE = 8
EDGE = 9  # one of the places below
BOUNDARY = 10  # the set of a word's characters, and whether a word must start or end here
SAME = 11  # the register of a group's start, and one of the ways to compare below
LOOP = 12  # register, least, most, jump out, is lazy. The next register is where a turn began
TURN = 13  # register, least
MARK = 14  # register, for the height of the stack
CUT = 15  # register: forgets the choices made since its mark
REWIND = 16  # register
BACK = 17  # characters

TEXT_START = 0
TEXT_END = 1
LAST_LINE_END = 2
LINE_START = 3
LINE_END = 4

EXACTLY = 0
ANY_CASE = 1
ANY_ASCII_CASE = 2

# Where a match may be.
ANYWHERE = 0
AT_START = 1
WHOLE = 2

_NEWLINE = 10
_ENTRY = 3  # words on the stack: (instruction, position, lowest position) or (~register, value, _)
_small_stack = array("i", bytes(4 * _ENTRY * 32))


@compiled
class Machine:
    """Registers 2n and 2n + 1 are group n's ends, in bytes. The code starts with a FAIL."""

    def __init__(self, code: list[int], sets: list[LetterSet], size: int, is_text: bool) -> None:
        self.code: Int32Array = array("i", code)
        self.sets = sets
        self.tables = b"".join([each.ascii_table() for each in sets])
        self.unset = [-1] * size
        self.is_text = is_text

    def find(self, data: bytes, start: int, end: int, where: int, not_ending_at: int) -> Any:
        """The registers of the first match, or None."""
        if start > end:
            return None
        code: Int32Array = self.code
        tables: bytes = self.tables
        is_text: bool = self.is_text
        registers: list[int] = self.unset.copy()
        stack: Int32Array = _small_stack
        room: int = len(stack) - 2 * _ENTRY
        top: int = 0
        step: int = 1
        at: int = start
        while True:
            if top > room:
                stack = stack + stack
                room = len(stack) - 2 * _ENTRY
            kind = code[step]
            first = code[step + 1]
            after: int = at  # or -1, if this instruction fails
            if kind == BYTE:
                after = at + 1 if at < end and data[at] == first else -1
                step += 2
            elif kind <= RUN and kind != FAIL:
                least: int = code[step + 2] if kind == RUN else 1
                most: int = code[step + 3] if kind == RUN else 1
                step += 4 if kind == RUN else 2
                count: int = 0
                lowest: int = at
                while count < most and after < end:
                    byte = data[after]
                    if byte < 128:
                        if not tables[first << 4 | byte >> 3] >> (byte & 7) & 1:
                            break
                        after += 1
                    elif self._holds(first, data, after):
                        after = _next(data, after, is_text)
                    else:
                        break
                    count += 1
                    if count == least:
                        lowest = after
                if count < least:
                    after = -1
                elif after > lowest:
                    top = _push(stack, top, step, _previous(data, after, is_text), lowest)
            elif kind == SPLIT:
                top = _push(stack, top, step + first, at, at)
                step += 2
            elif kind == JUMP:
                step += first
            elif kind == SAVE:
                top = _store(stack, top, registers, first, at)
                step += 2
            elif kind == PUT:
                top = _store(stack, top, registers, first, code[step + 2])
                step += 3
            elif kind == DONE:
                if at != not_ending_at and (where != WHOLE or at == end):
                    registers[0], registers[1] = start, at
                    return registers
                after = -1
            elif kind == EDGE:
                after = at if _is_at(first, data, at, end) else -1
                step += 2
            elif kind == BOUNDARY:
                before = at > 0 and self._holds(first, data, _previous(data, at, is_text))
                is_boundary = before != (at < end and self._holds(first, data, at))
                after = at if is_boundary == (code[step + 2] != 0) and end > 0 else -1
                step += 3
            elif kind == SAME:
                group = data[registers[first] : registers[first + 1]]
                is_set = registers[first + 1] >= 0
                after = _after_same(group, data, at, end, code[step + 2], is_text) if is_set else -1
                step += 3
            elif kind == LOOP:
                turns: int = registers[first]
                inside: int = step + 6
                outside: int = step + code[step + 4]
                if turns < code[step + 2]:
                    step = inside
                elif turns >= code[step + 3] or registers[first + 1] == at:
                    step = outside
                else:
                    is_lazy = code[step + 5] != 0
                    top = _push(stack, top, inside if is_lazy else outside, at, at)
                    step = outside if is_lazy else inside
            elif kind == TURN:
                turns = registers[first]
                top = _store(stack, top, registers, first, turns + 1)
                if turns >= code[step + 2]:
                    top = _store(stack, top, registers, first + 1, at)
                step += 3
            elif kind == MARK:
                top = _store(stack, top, registers, first, top)
                step += 2
            elif kind == CUT:
                for entry in range(registers[first], top, _ENTRY):
                    if stack[entry] >= 0:
                        _push(stack, entry, 0, 0, 0)
                step += 2
            elif kind == REWIND:
                after = registers[first]
                step += 2
            elif kind == BACK:
                for _ in range(first):
                    after = _previous(data, after, is_text) if after > 0 else -1
                step += 2
            else:
                after = -1
            at = after
            while at < 0:
                if top:
                    top -= _ENTRY
                    step = stack[top]
                    if step < 0:
                        registers[~step] = stack[top + 1]
                    else:
                        at = stack[top + 1]
                        if at > stack[top + 2]:
                            stack[top + 1] = _previous(data, at, is_text)
                            top += _ENTRY
                elif where == ANYWHERE and start < end:
                    at = start = _next(data, start, is_text)
                    step = 1
                else:
                    return None

    def _holds(self, index: int, data: bytes, at: int) -> bool:
        byte = data[at]
        if byte < 128:
            tables: bytes = self.tables
            return tables[index << 4 | byte >> 3] >> (byte & 7) & 1 != 0
        return self.sets[index].holds(_code_at(data, at, self.is_text))


@compiled
def _push(stack: Int32Array, top: int, step: int, at: int, lowest: int) -> int:
    stack[top], stack[top + 1], stack[top + 2] = step, at, lowest
    return top + _ENTRY


@compiled
def _store(stack: Int32Array, top: int, registers: list[int], index: int, value: int) -> int:
    """Sets a register, so that backtracking puts it back."""
    top = _push(stack, top, ~index, registers[index], 0)
    registers[index] = value
    return top


@compiled
def _next(data: bytes, at: int, is_text: bool) -> int:
    at += 1
    while is_text and at < len(data) and data[at] & 0xC0 == 0x80:
        at += 1
    return at


@compiled
def _previous(data: bytes, at: int, is_text: bool) -> int:
    at -= 1
    while is_text and data[at] & 0xC0 == 0x80:
        at -= 1
    return at


@compiled
def _is_at(place: int, data: bytes, at: int, end: int) -> bool:
    if place == TEXT_START or place == LINE_START:
        return at == 0 or (place == LINE_START and data[at - 1] == _NEWLINE)
    if at == end or place == TEXT_END:
        return at == end
    return data[at] == _NEWLINE and (place == LINE_END or at + 1 == end)


def _code_at(data: bytes, at: int, is_text: bool) -> int:
    lead = data[at]
    if lead < 128 or not is_text:
        return lead
    end = _next(data, at, True)
    code = lead & 0x7F >> end - at
    for byte in data[at + 1 : end]:
        code = code << 6 | byte & 0x3F
    return code


def _after_same(group: bytes, data: bytes, at: int, end: int, way: int, is_text: bool) -> int:
    """Where a repeat of the group's text ends, or -1."""
    if way == EXACTLY:
        return at + len(group) if at + len(group) <= end and data.startswith(group, at) else -1
    done = 0
    while done < len(group):
        forms = cases_of(_code_at(group, done, is_text), way == ANY_ASCII_CASE)
        if at == end or _code_at(data, at, is_text) not in forms:
            return -1
        done, at = _next(group, done, is_text), _next(data, at, is_text)
    return at
