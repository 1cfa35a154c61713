"""Plays one Playthrough in real time, with pause, step, fast-forward and rewind."""

import time
from collections.abc import Callable

from pillbox_emulator.cores.base import Usage
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.window.exchange import FRAME_SECONDS, Frame, Link
from pillbox_tools.rom.convert.source import HEAP_BYTES
from pillbox_tools.run.outputs import Outputs
from pillbox_tools.run.playthrough import CannotRewind, Playthrough

_FAST_FORWARD = 5
_REWIND_SPEED = 2
_REPEAT_AFTER = 15  # ticks: a tap on rewind while paused goes back just one frame
_LONGEST_CATCH_UP = 0.1
_KEEPING_SECONDS = 5  # before a game that is saving counts as stuck
_HEAP_EVERY = 60  # frames; each look takes a collection


class Player:
    """`check` is called during long work, and raises if that should be given up."""

    def __init__(
        self, playthrough: Playthrough, link: Link, outputs: Outputs, check: Callable[[], None]
    ) -> None:
        self.playthrough = playthrough
        self.halted = False
        self.busy_since: float | None = None  # while the game's code has the thread
        self._link = link
        self._outputs = outputs
        self._check = check
        self._newest = Frame()
        self._rewind_ticks = 0
        self._due = 0.0

    def boot(self) -> None:
        self._link.add(self._newest)
        self.busy_since = time.monotonic()
        try:
            self.playthrough.boot()
        finally:
            self.busy_since = None
        self._link.taps.forget()

    def keep_progress(self) -> None:
        """That of the frame that is shown, which a rewind may have changed."""
        if self._rewound:
            self._catch_up(may_cancel=False)
        if not self.halted:
            self.busy_since = time.monotonic() + _KEEPING_SECONDS
            try:
                self.playthrough.keep_progress()
            finally:
                self.busy_since = None

    def tick(self, last_frame: bool) -> None:
        """Does what the window's controls call for, and takes as long as that should."""
        link = self._link
        if link.take_rewind():
            self._go_back()
            self._idle(FRAME_SECONDS if link.paused else 1 / link.frame.fps)
            return
        self._rewind_ticks = 0
        stepping = link.take_step()
        if (link.paused and not stepping) or (self.halted and not self._rewound):
            self._idle()
            return
        if self._rewound:
            self._catch_up(may_cancel=True)
        if not self.halted:
            seconds = self._advance(must_draw=stepping or last_frame)
            self._wait(seconds / _FAST_FORWARD if link.fast_forward else seconds)

    @property
    def _rewound(self) -> bool:
        return self._link.frame is not self._newest

    def _advance(self, must_draw: bool) -> float:
        """Runs a frame, and gives the console time that it took."""
        link, playthrough = self._link, self.playthrough
        console = playthrough.console
        before, fps = console.core.usage(), console.fps
        self.busy_since = time.monotonic()
        try:
            played = playthrough.step(link.taps.next_frame(), "always" if must_draw else "auto")
        finally:
            self.busy_since = None
        playthrough.keep_saves()
        if link.fast_forward or played.sound is None:
            link.sound.hush()
        else:
            link.sound.stream(played.sound)
        self._outputs.add(playthrough, played)
        seconds = played.seconds or FRAME_SECONDS
        self._newest = self._describe(
            seconds, fps, before if playthrough.console is console else None
        )
        link.add(self._newest)
        return seconds

    def _describe(self, seconds: float, fps: int, before: Usage | None) -> Frame:
        console, number = self.playthrough.console, self.playthrough.frame
        hardware, panel = console.hardware, console.hardware.panel
        frame = Frame(number, console.picture(), seconds, fps=fps)
        if panel.controller.lcd:
            frame = frame._replace(backlight=hardware.backlight, contrast=panel.overdrive)
        if (after := console.core.usage()) is None:
            return frame
        used = self._newest.heap_used
        if number % _HEAP_EVERY == 0 or not used:
            used = console.core.game_heap() or used
        load = (after.busy_ns - (before or after).busy_ns) * fps / SECOND
        return frame._replace(load=load, heap_used=used, heap_size=HEAP_BYTES)

    def _go_back(self) -> None:
        """Only through the kept pictures. The game follows when it next has to run."""
        link = self._link
        self._rewind_ticks += 1
        if link.paused and 1 < self._rewind_ticks <= _REPEAT_AFTER:
            return
        limit = self.playthrough.rewind_limit
        earlier = [frame for frame in link.history()[:-1] if frame.number >= limit]
        if not self.playthrough.can_rewind:
            link.notify("Rewinding needs a card that is a folder")
        elif earlier:
            link.problem = None
            link.show(earlier[-1 if link.paused else -min(_REWIND_SPEED, len(earlier))])
        elif self.playthrough.saved_at == link.frame.number:
            link.notify("Rewinding stops here, or it would undo a save", 1.5)

    def _catch_up(self, may_cancel: bool) -> None:
        link, target = self._link, self._link.frame

        def progress(share: float) -> None:
            link.activity = f"Catching up: {share:.0%}"
            if may_cancel:
                link.activity += " (fast-forward cancels)"
                self._check()
                if link.fast_forward:
                    raise CannotRewind("Rewind cancelled")

        try:
            progress(0)
            self.playthrough.rewind(target.number, target.picture, progress)
        except CannotRewind as error:
            link.notify(str(error), 4, is_warning=True)
        else:
            self._newest, self.halted = target, False
        finally:
            link.activity = ""
            link.show(self._newest)
        link.taps.forget()

    def _idle(self, seconds: float = FRAME_SECONDS) -> None:
        self._link.sound.hush()
        if not self._link.paused:
            self._link.taps.forget()
        self._wait(seconds)

    def _wait(self, seconds: float) -> None:
        now = time.perf_counter()  # on Windows, monotonic() ticks in 16 ms before Python 3.13
        self._due = max(self._due, now - _LONGEST_CATCH_UP) + seconds
        # Sleeping, even for no time, lets the window's thread have the interpreter.
        time.sleep(max(self._due - now, 0))
