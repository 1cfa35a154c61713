"""Which characters a set in a pattern holds. Beyond ASCII, only the commoner scripts are known."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Ranges = Sequence[tuple[int, int]]

_DIGITS = ((0x30, 0x39),)
_ASCII_SPACES = ((0x09, 0x0D), (0x20, 0x20))
_ASCII_WORD = ((0x30, 0x39), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A))
# fmt: off
_SPACES = (
    (0x09, 0x0D), (0x1C, 0x20), (0x85, 0x85), (0xA0, 0xA0), (0x1680, 0x1680), (0x2000, 0x200A),
    (0x2028, 0x2029), (0x202F, 0x202F), (0x205F, 0x205F), (0x3000, 0x3000),
)
_WORD = _ASCII_WORD + (
    (0xAA, 0xAA), (0xB2, 0xB3), (0xB5, 0xB5), (0xB9, 0xBA), (0xBC, 0xBE),
    (0xC0, 0xD6), (0xD8, 0xF6), (0xF8, 0x17F),  # Latin
    (0x386, 0x386), (0x388, 0x38A), (0x38C, 0x38C), (0x38E, 0x3A1), (0x3A3, 0x3CE),  # Greek
    (0x400, 0x45F),  # Cyrillic
    (0x3041, 0x3096), (0x30A1, 0x30FA), (0x30FC, 0x30FC), (0x4E00, 0x9FFF), (0xAC00, 0xD7A3),
)
# With punctuation, signs, arrows, boxes and emoji, none of which is a letter or a digit.
_KNOWN = _WORD + (
    (0x00, 0xFF), (0x2000, 0x206F), (0x20A0, 0x20CF), (0x2190, 0x245F), (0x2500, 0x2775),
    (0x2794, 0x2BFF), (0x3000, 0x3004), (0xFE0F, 0xFE0F), (0x1F300, 0x1FAFF),
)
# The first and last of a run of capitals, and how far on their small letters are.
_CAPITALS = (
    (0x41, 0x5A, 32), (0xC0, 0xD6, 32), (0xD8, 0xDE, 32), (0x386, 0x386, 38), (0x388, 0x38A, 37),
    (0x38C, 0x38C, 64), (0x38E, 0x38F, 63), (0x391, 0x3AB, 32), (0x400, 0x40F, 80),
    (0x410, 0x42F, 32),
)
# fmt: on
# Here each capital is followed by its small letter.
_ALTERNATING = ((0x100, 0x137), (0x139, 0x148), (0x14A, 0x177), (0x179, 0x17E))
_IRREGULAR = (
    (0x49, 0x69, 0x130, 0x131),  # I, with and without a dot
    (0x53, 0x73, 0x17F),  # S, and the long s
    (0xFF, 0x178),  # Y with two dots
    (0xB5, 0x39C, 0x3BC),  # mu
    (0x3A3, 0x3C2, 0x3C3),  # sigma
)
_ALL = (1 << 128) - 1
_ALPHABET = (1 << 26) - 1


class LetterSet:
    """`classes` has the letters of escapes such as `\\d`."""

    def __init__(
        self, ranges: Ranges, classes: bytes, is_negated: bool, ignores_case: bool, is_ascii: bool
    ) -> None:
        self._ranges, self._classes, self._is_negated = ranges, classes, is_negated
        self._ignores_case, self._is_ascii = ignores_case, is_ascii

    def ascii_table(self) -> bytes:
        """A bit for each of the first 128 characters."""
        bits = _bits(self._ranges)
        if self._ignores_case:
            for same in () if self._is_ascii else _IRREGULAR[:2]:
                if any(_within(code, self._ranges) for code in same):
                    bits |= 1 << same[0]
            letters = (bits >> 0x41 | bits >> 0x61) & _ALPHABET
            bits |= letters << 0x41 | letters << 0x61
        for name in self._classes:
            members = _bits(self._members(name))
            bits |= members if _is_small(name) else members ^ _ALL
        return (bits ^ _ALL if self._is_negated else bits).to_bytes(16, "little")

    def holds(self, code: int) -> bool:
        forms = cases_of(code, self._is_ascii) if self._ignores_case and self._ranges else (code,)
        for form in forms:
            if _within(form, self._ranges):
                return not self._is_negated
        for name in self._classes:
            if not self._is_ascii and name | 32 != ord("s"):
                _require_known(code)
            if _within(code, self._members(name)) == _is_small(name):
                return not self._is_negated
        return self._is_negated

    def _members(self, name: int) -> Ranges:
        if name | 32 == ord("d"):
            return _DIGITS
        if name | 32 == ord("s"):
            return _ASCII_SPACES if self._is_ascii else _SPACES
        return _ASCII_WORD if self._is_ascii else _WORD


def cases_of(code: int, is_ascii: bool) -> Sequence[int]:
    """The characters that are the same as this one, if case is ignored."""
    if not is_ascii:
        _require_known(code)
        for same in _IRREGULAR:
            if code in same:
                return same
        for first, last in _ALTERNATING:
            if first <= code <= last:
                return code, first + ((code - first) ^ 1)
    for first, last, distance in _CAPITALS[:1] if is_ascii else _CAPITALS:
        if first <= code <= last:
            return code, code + distance
        if first <= code - distance <= last:
            return code, code - distance
    return (code,)


def _require_known(code: int) -> None:
    if not _within(code, _KNOWN):
        raise NotImplementedError("re does not know if U+%04X is a letter. Give it re.ASCII" % code)


def _is_small(name: int) -> bool:
    return name >= ord("a")


def _within(code: int, ranges: Ranges) -> bool:
    for first, last in ranges:  # noqa: SIM110
        if first <= code <= last:
            return True
    return False


def _bits(ranges: Ranges) -> int:
    bits = 0
    for first, last in ranges:
        if first < 128:
            bits |= (2 << min(last, 127)) - (1 << first)
    return bits
