"""What the launcher shows of one ROM: its cover, title, author and best score."""

import io

from micropython import const

from firmware.screens import widgets
from firmware.storage.errors import CardError, RomError
from firmware.storage.rom_index import open_rom
from pillbox import screen, ui
from pillbox._savedata import SaveData, key_of
from pillbox.buttons import KEY1
from pillbox.screen import TINY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.interface import Parts
    from firmware.storage.rom_reader import RomReader

THUMBY = b".thumby.rom"  # how the file name of such a game ends

_COVER = const(48)
_LARGEST_PICTURE_BYTES = const(16_384)
_TEXT_X = const(58)
_TEXT_WIDTH = const(64)
_LABEL_WIDTH = const(66)
_BEST_Y = const(46)
_HINT_Y = const(56)


class GamePage:
    """Until `read()`, it shows only the file's name."""

    def __init__(self, file_name: bytes) -> None:
        self.file_name = file_name
        self.is_read = self.is_playable = False
        plain = bytes(byte if 32 <= byte < 127 else ord("?") for byte in stem(file_name)[:40])
        self._title = widgets.fitted(plain.decode(), _TEXT_WIDTH, 2)
        self._note = ""
        self._cover: screen.Sprite | None = None
        # The build makes these of a title or an author that the fonts cannot spell.
        self._title_label: screen.Sprite | None = None
        self._author_label: screen.Sprite | None = None
        self._best: int | None = None

    def read(self, parts: "Parts") -> None:
        """Raises OSError if the card fails."""
        self.is_read = True
        try:
            rom = open_rom(parts.card, self.file_name, whole=False)
        except RomError as error:
            self._note = widgets.fitted(str(error), _TEXT_WIDTH, 4, TINY)
            return
        self.is_playable = True
        self._cover = _picture(rom, "cover.sprite", _COVER)
        self._title_label = _picture(rom, "title.sprite", _LABEL_WIDTH)
        self._author_label = _picture(rom, "author.sprite", _LABEL_WIDTH)
        self._title = widgets.fitted(rom.manifest["title"], _TEXT_WIDTH, 3) or self._title
        self._note = widgets.fitted(str(rom.manifest.get("author", "")), _TEXT_WIDTH, 1, TINY)
        self._best = _best_score(parts, rom.manifest)

    def draw(self) -> None:
        screen.rect(4, 11, _COVER + 2, _COVER + 2)
        screen.fill_rect(54, 12, 1, _COVER + 2)
        screen.fill_rect(5, 61, _COVER + 2, 1)
        if self._cover:
            screen.sprite(self._cover, 29 - self._cover.width // 2, 36 - self._cover.height // 2)
        elif self.is_read:
            letter = self._title[:1].upper() if self.is_playable else "?"
            screen.text("▶" if self._title_label else letter, 29, 22, scale=4, align="center")
        if self._title_label:
            screen.sprite(self._title_label, _TEXT_X, 12)
            below = 14 + self._title_label.height
        else:
            screen.text(self._title, _TEXT_X, 12)
            below = 14 + widgets.height(self._title)
        # The author gives way to a tall title and a best score.
        room = (_HINT_Y if self._best is None else _BEST_Y) - below
        if self._author_label:
            if self._author_label.height < room:
                screen.sprite(self._author_label, _TEXT_X, below)
        elif TINY.height <= room:
            screen.text(self._note, _TEXT_X, below, font=TINY)
        if self._best is not None:
            screen.text("BEST", _TEXT_X, _BEST_Y + 2, font=TINY)
            screen.number(self._best, _TEXT_X + 19, _BEST_Y)
        if self.is_playable:
            ui.hint(KEY1, "Play", _TEXT_X, _HINT_Y)


def is_thumby(file_name: bytes) -> bool:
    return file_name.lower().endswith(THUMBY)


def stem(file_name: bytes) -> bytes:
    return file_name[: -len(THUMBY) if is_thumby(file_name) else -4]


def _picture(rom: "RomReader", name: str, longest_side: int) -> "screen.Sprite | None":
    """The game may well run without it."""
    entry = rom.find(name)
    if not entry or entry[1] > _LARGEST_PICTURE_BYTES:
        return None
    try:
        picture = screen.Sprite.read(io.BytesIO(rom.content(entry)))
    except (MemoryError, ValueError):  # a damaged size may ask for more than there is
        return None
    return picture if max(picture.width, picture.height) <= longest_side else None


def _best_score(parts: "Parts", manifest: "dict[str, Any]") -> "int | None":
    """The field that the manifest names, or else that key of the save's value."""
    try:
        save, name = SaveData(*parts.store(manifest["save"]).read_chunks()), manifest["best"]
        value = None if key_of(name) in save.entries else save.value(None)
        is_in_value = isinstance(value, dict) and name in value
        return int(value[name] if is_in_value else save.field(name, None))  # type: ignore[index]
    except (CardError, LookupError, MemoryError, TypeError, ValueError):  # it may hold anything
        return None
