"""The methods of strings that MicroPython lacks, or has only in part."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KINDS = (str, bytes, bytearray)
_FOR_BYTES = ("rsplit", "split")


def of(holder: Any, name: str) -> Any:
    """What to call that method on."""
    if holder.__class__ is str:
        return _Text(holder)
    if isinstance(holder, str):  # a subclass may have its own
        return holder if type(getattr(type(holder), name, None)) is type(of) else _Text(holder[:])
    return _Text(holder) if name in _FOR_BYTES and isinstance(holder, KINDS) else holder


def make_table(old: Any, new: str = "", dropped: str = "") -> dict[int, Any]:
    """`str.maketrans`."""
    if not isinstance(old, str):
        return {ord(key) if isinstance(key, str) else key: old[key] for key in old}
    if len(old) != len(new):
        raise ValueError("the first two strings must be of one length")
    table: dict[int, Any] = {ord(a): ord(b) for a, b in zip(old, new)}
    table.update((ord(letter), None) for letter in dropped)
    return table


def _is_letter(character: str) -> bool:
    """MicroPython knows only those of ASCII. These are Europe's others."""
    return character.isalpha() or ("\xc0" <= character < "\u0590" and character not in "\xd7\xf7")


class _Text:
    def __init__(self, text: Any) -> None:
        self._text = text

    def capitalize(self) -> Any:
        return self._text[:1].upper() + self._text[1:].lower()

    def casefold(self) -> Any:
        return self._text.lower()

    def swapcase(self) -> str:
        return "".join([each.lower() if each.isupper() else each.upper() for each in self._text])

    def title(self) -> str:
        """In bytes, since it takes thousands of instructions to make each string."""
        data, is_in_word = bytearray(self._text.lower().encode()), False
        for index, byte in enumerate(data):
            is_small = 0x61 <= byte <= 0x7A
            if is_small and not is_in_word:
                data[index] = byte - 0x20
            if not 0x80 <= byte < 0xC0:  # it starts a character
                is_in_word = is_small or 0xC3 <= byte <= 0xD5
        return data.decode()

    def istitle(self) -> bool:
        return any(map(_is_letter, self._text)) and self.title() == self._text

    def isalnum(self) -> bool:
        return bool(self._text) and all(each.isdigit() or _is_letter(each) for each in self._text)

    def isascii(self) -> bool:
        return len(self._text.encode()) == len(self._text)

    def isdecimal(self) -> Any:
        return self._text.isdigit()

    isnumeric = isdecimal

    def isidentifier(self) -> bool:
        return not self._text[:1].isdigit() and _Text(self._text.replace("_", "a")).isalnum()

    def isprintable(self) -> bool:
        return not any(each < " " or "\x7f" <= each <= "\xa0" for each in self._text)

    def removeprefix(self, prefix: str) -> Any:
        text = self._text
        return text[len(prefix) :] if text.startswith(prefix) else text

    def removesuffix(self, suffix: str) -> Any:
        text = self._text
        return text[: len(text) - len(suffix)] if text.endswith(suffix) else text

    def ljust(self, width: int, fill: str = " ") -> Any:
        return self._text + fill * (width - len(self._text))

    def rjust(self, width: int, fill: str = " ") -> Any:
        return fill * (width - len(self._text)) + self._text

    def center(self, width: int, fill: str = " ") -> Any:
        spare = max(width - len(self._text), 0)
        left = spare // 2 + (spare & width & 1)
        return fill * left + self._text + fill * (spare - left)

    def zfill(self, width: int) -> Any:
        text = self._text
        start = 1 if text[:1] in ("+", "-") else 0
        return text[:start] + "0" * (width - len(text)) + text[start:]

    def expandtabs(self, tabsize: int = 8) -> str:
        pieces, column = [], 0
        for each in self._text:
            if each == "\t":
                each = " " * (tabsize - column % tabsize) if tabsize > 0 else ""
            pieces.append(each)
            column = 0 if each in ("\n", "\r") else column + len(each)
        return "".join(pieces)

    def translate(self, table: Any) -> str:
        pieces = []
        for each in self._text:
            try:
                new = table[ord(each)]
            except LookupError:
                new = each
            pieces.append(chr(new) if isinstance(new, int) else new or "")
        return "".join(pieces)

    def strip(self, characters: str | None) -> Any:
        return self._stripped(characters, str.strip)

    def lstrip(self, characters: str | None) -> Any:
        return self._stripped(characters, str.lstrip)

    def rstrip(self, characters: str | None) -> Any:
        return self._stripped(characters, str.rstrip)

    def _stripped(self, characters: str | None, strip: Any) -> Any:
        """MicroPython takes off bytes, which may be parts of other characters."""
        text = self._text
        if characters is None:
            return strip(text)
        if len(characters.encode()) == len(characters):
            return strip(text, characters)
        marks = "".join([" " if each in characters else "x" for each in text])
        length = len(strip(marks))
        start = marks.find(strip(marks))
        return text[start : start + length]

    def split(self, sep: Any = None, maxsplit: int = -1) -> Any:
        return self._text.split(sep, maxsplit)

    def rsplit(self, sep: Any = None, maxsplit: int = -1) -> Any:
        text = self._text
        if maxsplit < 0:
            return text.split(sep)
        if sep is not None:
            return text.rsplit(sep, maxsplit)
        words = text.split()
        if len(words) <= maxsplit:
            return words
        kept = words[len(words) - maxsplit :]
        for word in reversed(kept):
            text = text.rstrip()[: -len(word)]
        return [text.rstrip()] + kept
