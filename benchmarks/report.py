"""One line of `make bench`."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None  # None where there is no target
