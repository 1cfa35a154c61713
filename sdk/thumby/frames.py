"""Steps the firmware's frame loop, on behalf of a game that has a loop of its own."""

from machine import Timer, reset
from micropython import const

from thumby.system import firmware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    Loop = Generator[None, bool | None, None]

# Only a game that is busy for this long depends on real time, which a replay cannot repeat exactly.
_PATIENCE_MS = const(1000)
_INTERRUPT_EVERY_MS = const(100)
LATE_FRAMES = const(6)  # at each interruption

ending: "BaseException | None" = None  # what has ended the firmware's loop: Quit, or Ctrl-C
_loop: "Loop"
_catch_up: "Callable[[], None]"
_watchdog: Timer
_is_games_turn = _is_watching = False


def start(loop: "Loop", catch_up: "Callable[[], None]") -> None:
    """`catch_up` interrupts a game that has let no frame be taken for a long time."""
    global _loop, _catch_up, _watchdog, _is_watching
    _loop, _catch_up, _watchdog, _is_watching = loop, catch_up, Timer(-1), True
    _watch_after(_PATIENCE_MS)


def stop() -> None:
    global _is_watching
    _is_watching = False  # a call may be on its way already
    _watchdog.deinit()


def note_games_turn() -> None:
    """The game's scene calls this in each of its frames."""
    global _is_games_turn
    _is_games_turn = True


def take() -> None:
    """Run one of the game's frames, after all those of any system screen that lies over it."""
    global _is_games_turn, ending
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
        finally:
            _watch_after(_PATIENCE_MS)


def _watch_after(ms: int) -> None:
    _watchdog.init(mode=Timer.ONE_SHOT, period=ms, callback=_watch)


def _watch(timer: Timer) -> None:
    global ending
    if not _is_watching:
        return
    if not firmware.depth:
        if ending:  # an exception cannot leave a timer's callback, and the game has not unwound
            reset()
        try:
            _catch_up()
        except (KeyboardInterrupt, SystemExit) as error:
            ending = error
        except (MemoryError, RuntimeError):
            pass  # the game has left no heap or no stack, and will soon hear of that itself
    _watch_after(_INTERRUPT_EVERY_MS)
