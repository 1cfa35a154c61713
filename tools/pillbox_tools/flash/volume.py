"""A FAT volume's files, wherever it is: in the console or mounted on the PC."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pillbox_base.errors import PillboxError


class Entry(NamedTuple):
    name: str
    size: int
    is_folder: bool


class Space(NamedTuple):
    free: int
    cluster: int

    def taken_by(self, sizes: Iterable[int]) -> int:
        return sum(size + -size % self.cluster for size in sizes)


class Volume(ABC):
    """Paths have `/` and start below the root. As on FAT, their letter case does not matter."""

    @abstractmethod
    def entries(self, folder: str) -> dict[str, Entry]:
        """By name in lower case. Empty if there is no such folder."""

    @abstractmethod
    def space(self) -> Space: ...

    @abstractmethod
    def make_folder(self, folder: str) -> None:
        """Unless it exists."""

    @abstractmethod
    def read(self, path: str, length: int) -> bytes:
        """Up to this many bytes from the start."""

    @abstractmethod
    def write(self, path: str, data: bytes, label: str = "", at: int | None = None) -> None:
        """`at` writes into an existing file. A `label` asks for a progress bar."""

    @abstractmethod
    def rearrange(self, steps: Sequence[tuple[str, str | None]]) -> None:
        """Rename each path to its partner, or remove it if that is None."""

    @abstractmethod
    def sha256(self, path: str, size: int) -> bytes: ...

    def remove(self, *paths: str) -> None:
        self.rearrange([(path, None) for path in paths])

    def holds(self, path: str, data: bytes) -> bool:
        return self.sha256(path, len(data)) == hashlib.sha256(data).digest()

    def verify(self, path: str, data: bytes, subject: str) -> None:
        if not self.holds(path, data):
            raise PillboxError(
                f"{subject} did not read back as it was written. Try again: if this keeps "
                "happening, the storage is failing."
            )
