"""What became of each function that is marked."""

from typing import NamedTuple


class Outcome(NamedTuple):
    file: str
    name: str
    line: int
    last_line: int
    size: int = 0  # of its machine code, in bytes
    slow_lines: tuple[int, ...] = ()  # where types are looked at as it runs, or memory is taken
    reason: str = ""  # why it stays as bytecode, if it does
    reason_line: int = 0

    def holds(self, file: str, line: int) -> bool:
        return self.file == file and self.line <= line <= self.last_line

    def complaint(self) -> str:
        return f"{self.file}:{self.reason_line}: {self.name} stays as bytecode: {self.reason}"
