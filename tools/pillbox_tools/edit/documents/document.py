"""What every open asset has.

A document is a reading of some bytes, and never changes. Each of its operations gives the new
content of the files concerned, from which the next document is read.
"""

from collections.abc import Callable

from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.rom.convert.source import Settings, Source

Configure = Callable[[Settings], Changes]  # gives rom.toml with these settings for the asset


class Document:
    def __init__(self, source: Source, read_only: str = "") -> None:
        self.source = source
        self.path = source.path
        self.read_only = read_only  # why, and which program to use instead
