"""What patterns and replacements share: flags, errors, and reading characters and escapes."""

NOFLAG = 0
IGNORECASE = 2
MULTILINE = 8
DOTALL = 16
UNICODE = 32
VERBOSE = 64
ASCII = 256

_CONTROLS = {b"a": 7, b"b": 8, b"t": 9, b"n": 10, b"v": 11, b"f": 12, b"r": 13, b"\\": 92}
_HEX_LENGTHS = {b"x": 2, b"u": 4, b"U": 8}
_OCTAL = b"01234567"
DIGITS = b"0123456789"


class error(Exception):
    def __init__(self, msg: str, pattern: object = None, pos: int | None = None) -> None:
        super().__init__(msg if pos is None else "%s at position %d" % (msg, pos))
        self.msg, self.pattern, self.pos = msg, pattern, pos


class Reader:
    """A character is its bytes, as MicroPython looks for each new string among its names."""

    def __init__(self, source: str | bytes) -> None:
        self.source = source
        self.is_text = isinstance(source, str)
        self.data = source.encode() if isinstance(source, str) else source
        self.at = 0

    def error(self, reason: str) -> error:
        read = self.data[: self.at]
        return error(reason, self.source, len(read.decode() if self.is_text else read))

    def has_more(self) -> bool:
        return self.at < len(self.data)

    def take(self) -> bytes:
        if not self.has_more():
            raise self.error("it ends too soon")
        start, lead = self.at, self.data[self.at]
        self.at += 1
        if self.is_text and lead >= 0xC0:
            self.at += 1 if lead < 0xE0 else 2 if lead < 0xF0 else 3
        return self.data[start : self.at]

    def skip(self, expected: bytes) -> bool:
        if not self.data.startswith(expected, self.at):
            return False
        self.at += len(expected)
        return True

    def take_run(self, allowed: bytes, most: int = 99) -> bytes:
        ahead = self.data[self.at : self.at + most]
        run = ahead[: len(ahead) - len(ahead.lstrip(allowed))]
        self.at += len(run)
        return run

    def take_until(self, closer: bytes) -> bytes:
        end = self.data.find(closer, self.at)
        if end < 0:
            raise self.error("%s is missing" % closer.decode())
        start, self.at = self.at, end + 1
        return self.data[start:end]

    def code_of(self, character: bytes) -> int:
        return character[0] if len(character) == 1 else ord(character.decode())

    def bytes_of(self, code: int) -> bytes:
        return chr(code).encode() if self.is_text and code > 127 else bytes((code,))

    def take_group_number(self) -> int:
        """After a backslash. It is 0, and takes nothing, unless the escape names a group."""
        ahead = self.data[self.at : self.at + 3]
        if ahead[:1] == b"0" or (len(ahead) == 3 and not ahead.strip(_OCTAL)):
            return 0
        return int(self.take_run(DIGITS, 2) or b"0")

    def take_escape(self, allows_hex: bool = True) -> int:
        """After a backslash: the code of the character that it stands for."""
        if octal := self.take_run(_OCTAL, 3):
            if int(octal, 8) > 255:
                raise self.error("an octal escape is at most \\377")
            return int(octal, 8)
        character = self.take()
        if character in _CONTROLS:
            return _CONTROLS[character]
        if allows_hex and character in _HEX_LENGTHS and (self.is_text or character == b"x"):
            digits = self.take_run(b"0123456789abcdefABCDEF", _HEX_LENGTHS[character])
            if len(digits) < _HEX_LENGTHS[character] or int(digits, 16) > 0x10FFFF:
                raise self.error("\\%s lacks its hex digits" % character.decode())
            return int(digits, 16)
        if character.isalpha() or character.isdigit():
            raise self.error("the escape \\%s is unknown" % character.decode())
        return self.code_of(character)


def replacement_parts(source: str | bytes, names: dict[str, int], groups: int) -> list[bytes | int]:
    """Literal pieces, and the numbers of groups."""
    reader = Reader(source)
    parts: list[bytes | int] = []
    while reader.data.find(b"\\", reader.at) >= 0:
        parts.append(reader.take_until(b"\\"))
        if reader.skip(b"g<"):
            name = reader.take_until(b">").decode()
            if not name.isdigit() and name not in names:
                raise IndexError("there is no group '%s'" % name)
            number = int(name) if name.isdigit() else names[name]
        elif not (number := reader.take_group_number()):
            start = reader.at
            piece = reader.bytes_of(reader.take_escape(allows_hex=False))
            is_plain = piece == reader.data[start : reader.at] and piece != b"\\"
            parts.append(b"\\" + piece if is_plain else piece)
            continue
        if number > groups:
            raise reader.error("there is no group %d" % number)
        parts.append(number)
    parts.append(reader.data[reader.at :])
    return parts
