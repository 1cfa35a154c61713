"""What surrounds a game: it starts it, watches over it, and opens the system screens.

Each screen is imported when it is first wanted, or every launch would wait for them all.
"""

import io
import sys

from micropython import alloc_emergency_exception_buf, const

from firmware import for_starting, mailbox
from firmware.mailbox import MENU_REQUEST
from firmware.screens.notice import Notice
from firmware.screens.system_screen import SystemScreen
from firmware.storage.errors import FLAT_MILLIVOLTS
from firmware.storage.game_save import GameSave
from pillbox import _runtime, buttons, scene, sound
from pillbox._runtime import running_scenes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.interface import Parts, ToPages
    from firmware.launch import Game

ERRORS = (Exception, SystemExit)  # made once: in an `except`, this would need heap
IDLE_SECONDS = 180

_SECOND = const(60)  # ticks
_SECONDS_BETWEEN_WARNINGS = const(120)
_LOW_MILLIVOLTS = const(2200)
_NEARLY_FLAT_MILLIVOLTS = const(2100)
_SECONDS_BETWEEN_KEEPS = const(10)
_RESERVE_BYTES = const(14_336)
_BOTH_KEYS = buttons.KEY1 | buttons.KEY2


class Shell:
    @for_starting
    def __init__(self, parts: "Parts", to_pages: "ToPages") -> None:
        alloc_emergency_exception_buf(100)  # so that a full heap still gives a file and line
        self.game_ticks = 1  # in each of the game's frames
        self._parts = parts
        self._game: Game | None = None
        self._save: GameSave | None = None
        self.notice = Notice(to_pages)
        self._top: object = None  # the scene that `_status` was worked out for
        self._status = mailbox.OFF
        # For the menu or the crash screen, when a game has taken all the rest.
        self._reserve: bytearray | None = bytearray(_RESERVE_BYTES)
        self._chord_ticks = self._clock_ticks = self._idle_seconds = self._hush_seconds = 0
        self._keep_seconds = 0
        self._was_low = False
        _runtime.attach_sound(parts.buzzer, parts.jack and parts.jack.mixer)
        from firmware import settings

        if mailbox.read(mailbox.LAUNCH):
            settings.resume(parts)
        else:
            settings.restore(parts)

    @for_starting
    def start(self) -> None:
        """Enter the first scene: that of the game named in the mailbox, or else the launcher."""
        mailbox.take(mailbox.CONTROL, MENU_REQUEST)
        code = mailbox.take(mailbox.LAUNCH)
        down = self._parts.keypad.poll()
        try:
            if code:
                self._start_game(code)
            else:
                self._start_launcher(down)
        except ERRORS as error:
            self.fail(error)
        _runtime.ignore_buttons(self._parts.keypad.poll())

    def status(self) -> int:
        """Whose the next frame is. OFF once the last scene has left and any notice has gone."""
        if not running_scenes:
            self._catch_up()
            self._save = None
            return mailbox.SYSTEM if self.notice.ticks_left else mailbox.OFF
        top = running_scenes[-1].scene
        if top is not self._top:
            self._top = top
            self._status = top.status if isinstance(top, SystemScreen) else mailbox.GAME
        return self._status

    def to_pages(self, pages: bytearray) -> int:
        """Put the picture in the panel's layout, under the notice. Gives the pages that changed."""
        try:
            return self.notice.to_pages(pages)
        except MemoryError:
            self._reserve = None
            return self.notice.to_pages(pages)

    def end_frame(self, down: int, ticks: int, control: int) -> None:
        chord = 0
        if down:
            self._idle_seconds = 0
            if down & _BOTH_KEYS == _BOTH_KEYS:
                chord = self._chord_ticks + ticks
        self._chord_ticks = chord
        if chord == _SECOND or control & MENU_REQUEST:
            self._answer_menu_request()
        if self.notice.ticks_left:
            self.notice.ticks_left = max(self.notice.ticks_left - ticks, 0)
            if not running_scenes:
                sound.stop()
        self._clock_ticks = clock = (self._clock_ticks + ticks) % _SECOND
        if clock < ticks:
            self._each_second()

    def keep(self) -> None:
        """Save what quitting would, as play may be about to end. It may also go on."""
        try:
            _runtime.keep_scenes()
        except ERRORS as error:
            self.fail(error)
        self._catch_up()

    def fail(self, error: BaseException) -> None:
        """Deal with an exception that a scene let through."""
        self._reserve = self._top = None
        _runtime.scene_changes.clear()
        if isinstance(error, SystemExit):
            try:
                scene.exit()
                _runtime.apply_scene_changes()
            except ERRORS as later:
                self.fail(later)
            return
        running_scenes.clear()  # with no `leave()`
        self.notice.ticks_left = 0
        try:
            report = _traceback_of(error)  # first, as a second MemoryError would overwrite it
            from firmware.screens.crash import Crash

            self._open(Crash(self._parts, error, report, self._game, self._save))
        except MemoryError:
            running_scenes.clear()  # with no scene left, the console starts afresh

    @for_starting
    def _start_game(self, code: int) -> None:
        self._prepare_game(code)
        mailbox.write(mailbox.STARTING, 1)
        _runtime.enter_first_scene(__import__("main"))

    @for_starting
    def _prepare_game(self, code: int) -> None:
        """Apart, so that nothing refers to `launch` while the game loads."""
        from firmware import launch

        self._game = launch.prepare(self._parts, code)
        manifest = self._game.manifest
        self.game_ticks = 2 if manifest.get("fps") == 30 else 1
        _runtime.fps = _SECOND // self.game_ticks
        mailbox.write(mailbox.GAME_FPS, _runtime.fps)
        self._save = GameSave(self._parts, manifest["save"], self.notice.cannot_save)
        launch.drop_starting_code()

    @for_starting
    def _start_launcher(self, down: int) -> None:
        from firmware.screens.launcher import Launcher

        self._open(Launcher(self._parts, self.notice))
        if down and mailbox.read(mailbox.STATUS) == mailbox.OFF:  # held from power-on
            from firmware.screens.panel_setup import PanelSetup

            self._open(PanelSetup(self._parts, self.notice))

    def _answer_menu_request(self) -> None:
        status = self.status()
        if status not in (mailbox.LAUNCHER, mailbox.GAME):
            return  # the screen on top answers it
        by_keys = status == mailbox.GAME and self._chord_ticks == _SECOND
        if mailbox.take(mailbox.CONTROL, MENU_REQUEST) or by_keys:
            self._with_reserve(Shell._open_menu)

    def _with_reserve(self, open_screen: "Callable[[Shell], None]") -> None:
        """It takes the plain function, as a bound method would need heap."""
        try:
            open_screen(self)
        except MemoryError:
            self._reserve = None
            open_screen(self)

    def _open_menu(self) -> None:
        from firmware.screens.system_menu import SystemMenu

        self._open(SystemMenu(self._parts, self.notice, self._status == mailbox.GAME))

    def _open_sleep(self) -> None:
        from firmware.screens.sleep import Sleep

        self._open(Sleep(self._parts))

    def _each_second(self) -> None:
        if self._game and self._game.interrupted:
            raise KeyboardInterrupt
        if self._save:
            self._save.keep_switches()
        millivolts = self._parts.battery.millivolts()
        self._idle_seconds = self._idle_seconds + 1 if millivolts else 0  # never asleep on USB
        self._hush_seconds -= 1
        is_low = 0 < millivolts < _LOW_MILLIVOLTS
        if self._idle_seconds == IDLE_SECONDS:
            self.keep()
            self._with_reserve(Shell._open_sleep)
        elif is_low and self._hush_seconds < 0 and not self.notice.ticks_left:
            self._hush_seconds = _SECONDS_BETWEEN_WARNINGS
            self.notice.show("Battery low", "Change it soon")
        if is_low:
            self._keep_while_it_can(millivolts)

    def _keep_while_it_can(self, millivolts: int) -> None:
        """Once as the battery gets low, and then again and again through its last minutes."""
        self._keep_seconds -= 1
        is_due = self._keep_seconds <= 0 and millivolts < _NEARLY_FLAT_MILLIVOLTS
        if millivolts >= FLAT_MILLIVOLTS and (is_due or not self._was_low):
            self._was_low = True
            self._keep_seconds = _SECONDS_BETWEEN_KEEPS if is_due else 0
            self.keep()

    def _catch_up(self) -> None:
        if self._save:
            self._save.keep_switches()
            self._save.catch_up()

    def _open(self, screen: "scene.Scene") -> None:
        scene.push(screen)
        _runtime.apply_scene_changes()


def _traceback_of(error: BaseException) -> str:
    stream = io.StringIO()
    sys.print_exception(error, stream)
    return str(stream.getvalue())
