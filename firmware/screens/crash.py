"""The screen that tells why a game stopped, or could not start."""

from micropython import const

from firmware import mailbox
from firmware.screens.system_screen import SystemScreen, restart_game
from firmware.storage import crash_log
from firmware.storage.errors import EROFS, CardError, RomError
from pillbox import _runtime, buttons, scene, screen
from pillbox.buttons import KEY1, KEY2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts
    from firmware.launch import Game
    from firmware.storage.game_save import GameSave
    from firmware.storage.rom_reader import RomReader

_WIDTH = const(124)
_LONGEST_PART = const(600)  # of the traceback, and of the message
_DEAF_FRAMES = const(30)  # the player may still be hammering the keys
_OUR_FOLDERS = const(("firmware", "pillbox", "stdlib"))
_SAVED_TYPES = (type(None), bool, int, float, str, list, tuple, dict)
_USE_SAVE = const("a game cannot write files. Keep its data with pillbox.save")


class Crash(SystemScreen):
    status = mailbox.CRASHED

    def __init__(
        self,
        parts: "Parts",
        error: BaseException,
        report: str,
        game: "Game | None",
        save: "GameSave | None",
    ) -> None:
        super().__init__(parts)
        _runtime.suspend_sound(True)
        self._place = ""
        self._heading = self._message = ""
        self._font = screen.FONT
        self._suspect: GameSave | None = None  # a save that the game may be unable to read
        if isinstance(error, (CardError, RomError)):
            self._refuse("This game cannot " + ("go on" if game else "start"), str(error))
        elif game and isinstance(error, (OSError, ImportError)) and not _is_readable(game.rom):
            # The error itself does not tell: import takes a failed read for a missing module.
            advice = "Put in the card with this game, and start the game again"
            self._refuse("Cannot read the card", advice)
        else:
            self._report(error, report, game.manifest["title"] if game else "Pillbox")
            if save and save.is_in_use() and not _is_mistake_in_a_name(error):
                self._suspect = save

    def update(self) -> None:
        if not scene.frame():
            self._lay_out()
        keyed = scene.frame() >= _DEAF_FRAMES and buttons.pressed(KEY1 | KEY2)
        if keyed and self._suspect and buttons.pressed(KEY2):
            from firmware.screens.erase_save import EraseSave

            scene.push(EraseSave(self.parts, self._suspect))
        elif keyed or mailbox.take(mailbox.CONTROL, mailbox.MENU_REQUEST):
            if self.parts.has_one_game:
                restart_game()
            else:
                scene.exit()

    def draw(self) -> None:
        if not scene.frame():
            return  # sleep came before it was laid out
        self._header(self._title)
        screen.text(self._heading, 2, 11)
        screen.text(self._message, 2, 21, font=self._font)
        is_long = screen.text_width(self._place) > _WIDTH
        screen.text(self._place, 2, 47, font=screen.TINY if is_long else None)
        if self._suspect:
            x = self._hint(KEY1, "Again" if self.parts.has_one_game else "Back", 2, 56)
            self._hint(KEY2, "Erase save", x, 56)
        else:
            self._hint(
                KEY1, "Start again" if self.parts.has_one_game else "Back to the games", 2, 56
            )

    def _lay_out(self) -> None:
        """Not before the log is written, as a full heap has room for one or the other at a time."""
        try:
            from firmware.screens.widgets import fitted, header
            from pillbox.ui import hint

            self._header, self._hint = header, hint
            self._heading = fitted(self._heading, _WIDTH, 1)
            self._message = fitted(self._message, _WIDTH, 4, self._font)
        except MemoryError:
            scene.exit()

    def _say(self, title: str, heading: str, message: str, font: screen.Font) -> None:
        self._title, self._heading, self._message, self._font = title, heading, message, font

    def _refuse(self, heading: str, reason: str) -> None:
        print(reason)
        self._say("Sorry!", heading, reason, screen.FONT)

    def _report(self, error: BaseException, report: str, title: str) -> None:
        places, summary = _split_traceback(report)
        if isinstance(error, OSError) and error.errno == EROFS:
            summary = "OSError: " + _USE_SAVE + "\n"
        print(places + summary, end="")
        summary = summary[:_LONGEST_PART].rstrip()
        kind, _, message = summary.partition(":")
        self._say("Oops! The game stopped", kind, message, screen.TINY)
        self._place = _authors_place(places)
        crash_log.add(self.parts.card, "%s\n%s%s" % (title, places[-_LONGEST_PART:], summary))


def _is_readable(rom: "RomReader") -> bool:
    """Whether its card is in the slot, and sound."""
    try:
        if not rom.card.failed:
            rom.card.mount()
            return rom.find("manifest.json") is not None
    except (CardError, OSError):
        pass
    return False


def _is_mistake_in_a_name(error: BaseException) -> bool:
    """No save causes one. But a save of another shape may hold, say, an int in place of a dict."""
    words = str(error).split("'") if isinstance(error, AttributeError) else ()
    if len(words) == 5 and words[1] in [kind.__name__ for kind in _SAVED_TYPES]:
        return not any(hasattr(kind, words[3]) for kind in _SAVED_TYPES)
    return isinstance(error, (NameError, AttributeError, ImportError))


def _split_traceback(text: str) -> "tuple[str, str]":
    """The lines that name places, and the rest, which may be any text."""
    end = 0
    while text.startswith("Traceback (", end) or text.startswith('  File "', end):
        end = text.find("\n", end) + 1
    return text[:end], text[end:]


def _authors_place(places: str) -> str:
    """The last place in the game's own code is the one to mend."""
    for line in reversed(places.split("\n")):
        fields = line.split('"')
        if len(fields) == 3:
            folders = fields[1].split("/")
            if len(folders) == 1 or folders[0] not in _OUR_FOLDERS:
                return folders[-1][-20:] + "," + fields[2].split(",")[1]
    return ""
