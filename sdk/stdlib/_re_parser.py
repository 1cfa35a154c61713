"""Turns a pattern into a program for `_re_machine`. It does not recurse, to spare the stack."""

import _re_machine as op
from _re_letters import LetterSet
from _re_syntax import ASCII, DIGITS, DOTALL, IGNORECASE, MULTILINE, UNICODE, VERBOSE, Reader
from ucollections import OrderedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _re_letters import Ranges

    Piece = tuple[list[int], int, int]  # code, and the fewest and most characters that it takes

_ENDLESS = 0x3FFFFFFF
_REPEATS = {b"*": (0, _ENDLESS), b"+": (1, _ENDLESS), b"?": (0, 1)}
_FLAGS = dict(zip(b"imsuxa", (IGNORECASE, MULTILINE, DOTALL, UNICODE, VERBOSE, ASCII)))
_CLASSES = b"dDsSwW"
_CAPTURES, _PLAIN = b"(", b":"
_OPENERS = (_PLAIN, b"=", b"!", b"<=", b"<!", b">")


class _Group:
    """One that is open."""

    def __init__(self, kind: bytes, flags: int, number: int = 0) -> None:
        self.kind, self.flags, self.number = kind, flags, number
        self.choices: list[Piece] = []
        self.pieces: list[Piece] = []  # of the choice that is being read
        self.may_repeat = False  # the last of those


class Parser:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self._reader = reader = Reader(source)
        self._sets: list[LetterSet] = []
        self._widths: dict[int, tuple[int, int]] = {}  # of the groups that are closed
        self._open = [_Group(_PLAIN, flags)]
        # The groups' registers come first, and there are no more groups than brackets.
        self.last_group_register = 2 + 2 * reader.data.count(b"(")
        self._registers = self.last_group_register + 1
        self.groups = 0
        self.names: dict[str, int] = OrderedDict()
        while reader.has_more():
            self._read(reader.take(), self._open[-1])
        if len(self._open) > 1:
            raise reader.error(") is missing")
        self.flags = self._open[0].flags
        if reader.is_text and not self.flags & ASCII:
            self.flags |= UNICODE
        code = [op.FAIL] + _either(self._open[0])[0] + [op.DONE, 0]
        self.machine = op.Machine(code, self._sets, self._registers, reader.is_text)

    def _read(self, character: bytes, group: _Group) -> None:
        reader, flags = self._reader, group.flags
        if flags & VERBOSE and character in b"# \t\n\r\v\f":
            while character == b"#" and reader.has_more() and reader.take() != b"\n":
                pass
        elif character not in b"\\[.^$|()*+?{":
            self._add(self._literal(reader.code_of(character)))
        elif character == b"\\":
            self._read_escape()
        elif character == b"[":
            self._add(self._read_set())
        elif character == b".":
            self._add(self._set(() if flags & DOTALL else ((10, 10),), b"", True, 0))
        elif character == b"^":
            self._add_test([op.EDGE, op.LINE_START if flags & MULTILINE else op.TEXT_START])
        elif character == b"$":
            self._add_test([op.EDGE, op.LINE_END if flags & MULTILINE else op.LAST_LINE_END])
        elif character == b"|":
            group.choices.append(_joined(group.pieces))
            group.pieces, group.may_repeat = [], False
        elif character == b"(":
            self._open_group(flags)
        elif character == b")":
            if len(self._open) == 1:
                raise reader.error("this ) closes nothing")
            self._add(self._closed(self._open.pop()))
        elif limits := _REPEATS.get(character) or self._read_limits():
            if not group.may_repeat:
                raise reader.error("there is nothing to repeat")
            group.pieces.append(self._repeated(group.pieces.pop(), *limits))
            group.may_repeat = False
        else:
            self._add(self._literal(ord("{")))

    def _add(self, piece: Piece) -> None:
        self._open[-1].pieces.append(piece)
        self._open[-1].may_repeat = True

    def _add_test(self, code: list[int]) -> None:
        self._add((code, 0, 0))
        self._open[-1].may_repeat = False

    def _is_ascii(self) -> bool:
        return bool(self._open[-1].flags & ASCII) or not self._reader.is_text

    def _two_registers(self) -> int:
        self._registers += 2
        return self._registers - 2

    def _literal(self, code: int) -> Piece:
        if self._open[-1].flags & IGNORECASE:
            return self._set(((code, code),), b"", False, IGNORECASE)
        steps = []
        for byte in self._reader.bytes_of(code):
            steps += [op.BYTE, byte]
        return steps, 1, 1

    def _set(self, ranges: Ranges, classes: bytes, is_negated: bool, flags: int) -> Piece:
        ignores_case = bool(flags & IGNORECASE)
        self._sets.append(LetterSet(ranges, classes, is_negated, ignores_case, self._is_ascii()))
        return [op.SET, len(self._sets) - 1], 1, 1

    def _read_set(self) -> Piece:
        reader = self._reader
        is_negated = reader.skip(b"^")
        ranges: list[tuple[int, int]] = []
        classes = b""
        while not ((ranges or classes) and reader.skip(b"]")):
            first = last = self._read_member()
            if not reader.data.startswith(b"-]", reader.at) and reader.skip(b"-"):
                last = self._read_member()
                if isinstance(first, bytes) or isinstance(last, bytes) or last < first:
                    raise reader.error("this range is impossible")
            if isinstance(first, bytes):
                classes += first
            else:
                ranges.append((first, last))  # type: ignore[arg-type]
        return self._set(ranges, classes, is_negated, self._open[-1].flags)

    def _read_member(self) -> bytes | int:
        """The letter of a class, or a character's code."""
        reader = self._reader
        if reader.skip(b"\\"):
            return reader.take_run(_CLASSES, 1) or reader.take_escape()
        return reader.code_of(reader.take())

    def _read_escape(self) -> None:
        reader = self._reader
        if name := reader.take_run(_CLASSES, 1):
            self._add(self._set((), name, False, 0))
        elif name := reader.take_run(b"bB", 1):
            self._add_test([op.BOUNDARY, self._set((), b"w", False, 0)[0][1], int(name == b"b")])
        elif name := reader.take_run(b"AZz", 1):
            self._add_test([op.EDGE, op.TEXT_START if name == b"A" else op.TEXT_END])
        elif number := reader.take_group_number():
            self._add(self._same_as(number))
        else:
            self._add(self._literal(reader.take_escape()))

    def _same_as(self, number: int) -> Piece:
        if number not in self._widths:
            raise self._reader.error("no such group has ended")
        way = op.EXACTLY
        if self._open[-1].flags & IGNORECASE:
            way = op.ANY_ASCII_CASE if self._is_ascii() else op.ANY_CASE
        fewest, most = self._widths[number]
        return [op.SAME, 2 * number, way], fewest, most

    def _read_limits(self) -> tuple[int, int] | None:
        """After a `{`, which stands for itself if no limits follow."""
        reader, start = self._reader, self._reader.at
        least = reader.take_run(DIGITS)
        most = reader.take_run(DIGITS) if reader.skip(b",") else least
        if reader.at == start or not reader.skip(b"}"):
            reader.at = start
            return None
        if least and most and int(least) > int(most):
            raise reader.error("the least number of repeats is over the most")
        return int(least or b"0"), min(int(most), _ENDLESS) if most else _ENDLESS

    def _repeated(self, piece: Piece, least: int, most: int) -> Piece:
        body, shortest, longest = piece
        manner = self._reader.take_run(b"?+", 1)
        is_lazy = manner == b"?"
        if len(body) == 2 and body[0] == op.BYTE and not is_lazy:
            body = self._set(((body[1], body[1]),), b"", False, 0)[0]
        if len(body) == 2 and body[0] == op.SET and not is_lazy:
            code = [op.RUN, body[1], least, most]
        elif shortest and least <= 1 and most == _ENDLESS:  # it needs no count
            head = [op.SPLIT, 4, op.JUMP, len(body) + 4] if is_lazy else [op.SPLIT, len(body) + 4]
            code = head + body + [op.JUMP, -len(head) - len(body)]
            if least:
                code = [op.JUMP, len(head) + 2] + code
        else:
            count = self._two_registers()
            body = [op.TURN, count, least] + body
            code = [op.PUT, count, 0, op.PUT, count + 1, -1]
            code += [op.LOOP, count, least, most, len(body) + 8, int(is_lazy)]
            code += body + [op.JUMP, -len(body) - 6]
        if manner == b"+":
            code = self._atomic(code)
        return code, shortest * least, longest * most

    def _atomic(self, code: list[int]) -> list[int]:
        height = self._two_registers()
        return [op.MARK, height] + code + [op.CUT, height]

    def _open_group(self, flags: int) -> None:
        reader = self._reader
        if reader.skip(b"?P<"):
            name = reader.take_until(b">").decode()
            if not name or name[0].isdigit() or name in self.names:
                raise reader.error("a group cannot be named '%s'" % name)
            self.names[name] = self.groups + 1
        elif reader.skip(b"?"):
            self._open_special_group(flags)
            return
        self.groups += 1
        self._open.append(_Group(_CAPTURES, flags, self.groups))

    def _open_special_group(self, flags: int) -> None:
        reader = self._reader
        for kind in _OPENERS:
            if reader.skip(kind):
                self._open.append(_Group(kind, flags))
                return
        if reader.skip(b"P="):
            self._add(self._same_as(self.names.get(reader.take_until(b")").decode(), 0)))
        elif reader.skip(b"#"):
            reader.take_until(b")")
        else:
            added = self._read_flags()
            removed = self._read_flags() if reader.skip(b"-") else 0
            group = self._open[-1]
            if added & UNICODE:
                removed |= flags & ASCII
            if (added or removed) and reader.skip(b":"):
                self._open.append(_Group(_PLAIN, (flags | added) & ~removed))
            elif not added or removed or not reader.skip(b")"):
                raise reader.error("this kind of group is unknown")
            elif len(self._open) > 1 or group.pieces or group.choices:
                raise reader.error("flags must stand at the start")
            else:
                group.flags |= added

    def _read_flags(self) -> int:
        return sum({_FLAGS[letter] for letter in self._reader.take_run(bytes(tuple(_FLAGS)))})

    def _closed(self, group: _Group) -> Piece:
        code, fewest, most = _either(group)
        kind, number = group.kind, group.number
        if kind == _CAPTURES:
            self._widths[number] = fewest, most
            code = [op.SAVE, 2 * number] + code + [op.SAVE, 2 * number + 1]
            return code + [op.PUT, self.last_group_register, number], fewest, most
        if kind == _PLAIN or kind == b">":
            return code if kind == _PLAIN else self._atomic(code), fewest, most
        if kind.startswith(b"<"):
            if fewest != most:
                raise self._reader.error("a look-behind must have one length")
            code = [op.BACK, most] + code
        if kind.endswith(b"!"):
            return self._atomic([op.SPLIT, len(code) + 5] + code) + [op.FAIL], 0, 0
        start = self._two_registers()
        return [op.SAVE, start] + self._atomic(code) + [op.REWIND, start], 0, 0


def _joined(pieces: list[Piece]) -> Piece:
    code: list[int] = []
    fewest = most = 0
    for piece in pieces:
        code += piece[0]
        fewest += piece[1]
        most += piece[2]
    return code, fewest, most


def _either(group: _Group) -> Piece:
    code, fewest, most = _joined(group.pieces)
    for earlier, its_fewest, its_most in reversed(group.choices):
        code = [op.SPLIT, len(earlier) + 4] + earlier + [op.JUMP, len(code) + 2] + code
        fewest, most = min(fewest, its_fewest), max(most, its_most)
    return code, fewest, most
