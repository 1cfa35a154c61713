"""Steps the firmware's frame loop, on behalf of a game that has a loop of its own."""

from machine import Timer, reset
from micropython import const

from thumby.system import firmware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    Loop = Generator[None, bool | None, None]

_WATCH_MS = const(100)
_WATCHES_TO_UNWIND = const(5)

ending: "BaseException | None" = None  # what has ended the firmware's loop: Quit, or Ctrl-C
_loop: "Loop"
_watchdog: Timer
_is_games_turn = _was_taken = False
_watches_since_ending = 0


def start(loop: "Loop", catch_up: "Callable[[], None]") -> None:
    """`catch_up` interrupts a game that has let no frame be taken for a tenth of a second."""
    global _loop, _watchdog
    _loop = loop
    _watchdog = Timer(-1, period=_WATCH_MS, callback=lambda timer: _watch(catch_up))


def stop() -> None:
    _watchdog.deinit()


def note_games_turn() -> None:
    """The game's scene calls this in each of its frames."""
    global _is_games_turn
    _is_games_turn = True


def take() -> None:
    """Run one of the game's frames, after all those of any system screen that lies over it."""
    global _is_games_turn, _was_taken, ending
    if ending:
        raise ending
    with firmware:
        _is_games_turn = False
        try:
            while not _is_games_turn:
                _loop.send(True)
        except BaseException as error:
            ending = error
            raise
        _was_taken = True


def _watch(catch_up: "Callable[[], None]") -> None:
    global _was_taken, _watches_since_ending, ending
    if ending:
        # An exception cannot leave a timer's callback, so only this ends a loop that calls nothing.
        _watches_since_ending += 1
        if _watches_since_ending == _WATCHES_TO_UNWIND:
            reset()
    elif not (_was_taken or firmware.depth):
        try:
            catch_up()
        except (KeyboardInterrupt, SystemExit) as error:
            ending = error
        except (MemoryError, RuntimeError):
            pass  # the game has left no heap or no stack, and will soon hear of that itself
    _was_taken = False
