"""The duties towards a card that outlasts the run, and that other windows may be using."""

import errno
import tempfile
import time
from pathlib import Path

from pillbox_base.rom import Rom
from pillbox_emulator import mailbox
from pillbox_emulator.cores.host.folder import fat_name
from pillbox_emulator.recording.starting_saves import folder_on
from pillbox_emulator.saves import FOLDER, MAX_FILE_BYTES
from pillbox_tools.claims import Claim
from pillbox_tools.run import cards
from pillbox_tools.terminal import tell

_ROOM_LASTS = 0.1  # seconds for which a look at the disk is trusted; a save is many blocks


class SharedCard:
    """For a folder. An image has a lock of its own, and fills up by itself."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._claim: Claim | None = None
        self._had_room_at = -_ROOM_LASTS
        self._trouble = ""

    @property
    def is_wanted(self) -> bool:
        """Whether another window is waiting to take the game over."""
        return bool(self._claim and self._claim.is_wanted)

    def claim(self, save: str) -> bool:
        """Become this save's one writer. False if it was so already."""
        if self._claim and self._claim.save == save:
            return False
        self.release()
        self._claim = Claim(self._folder, save)
        return True

    def release(self) -> None:
        claim, self._claim = self._claim, None
        if claim:
            claim.release()

    def find_rom(self, code: int) -> Rom | None:
        for file in folder_on(self._folder, "roms").glob("*"):
            if mailbox.launch_code(fat_name(file.name)) == code and file.is_file():
                return cards.read_rom(file)
        return None

    def check_room(self) -> None:
        """Fails a write to the card's model if the PC's disk could not take a save.

        The chip core plays on a copy, and would otherwise learn that only after the game.
        """
        if time.monotonic() < self._had_room_at + _ROOM_LASTS:
            return
        saves = folder_on(self._folder, FOLDER)
        try:
            with tempfile.TemporaryFile(dir=saves if saves.is_dir() else self._folder) as file:
                file.write(bytes(MAX_FILE_BYTES))
        except OSError as error:
            if self._trouble != (trouble := f"{self._folder}: cannot be written: {error.strerror}"):
                self._trouble = trouble
                tell(trouble)
            raise OSError(errno.EIO) from None
        self._had_room_at, self._trouble = time.monotonic(), ""
