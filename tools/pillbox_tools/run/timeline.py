"""A playthrough's latest frames, and moving along them: play, pause, step, fast-forward, rewind."""

from collections import deque
from itertools import islice

from pillbox_emulator.cores.base import Usage
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.window.exchange import FRAME_SECONDS, RECENT_FRAMES, Exchange, Frame
from pillbox_tools.rom.convert.source import HEAP_BYTES
from pillbox_tools.run.hang_guard import HangGuard
from pillbox_tools.run.inputs import Inputs
from pillbox_tools.run.outputs import Outputs
from pillbox_tools.run.playthrough import CannotRewind, Playthrough

_KEPT_FRAMES = 3600
_FAST_FORWARD = 5
_REWIND_SPEED = 2
_REPEAT_AFTER = 15  # ticks: a tap on rewind while paused goes back just one frame
_KEEPING_SECONDS = 5  # before a game that is saving counts as stuck
_HEAP_EVERY = 60  # frames; each look takes a collection


class Timeline:
    """Rewinding only goes through the kept pictures. The game follows when it next has to run."""

    def __init__(
        self,
        playthrough: Playthrough,
        inputs: Inputs,
        exchange: Exchange,
        outputs: Outputs,
        guard: HangGuard,
    ) -> None:
        self.playthrough = playthrough
        self._inputs = inputs
        self._exchange = exchange
        self._outputs = outputs
        self._guard = guard
        self._frames = deque([Frame()], maxlen=_KEPT_FRAMES)
        self._rewound = 0  # by how many frames
        self._rewind_ticks = 0
        # These two tell of the newest frame.
        self._problem = ""
        self._is_halted = False

    @property
    def shown(self) -> Frame:
        return self._frames[-1 - self._rewound]

    @property
    def recent(self) -> tuple[Frame, ...]:
        backwards = islice(reversed(self._frames), self._rewound, self._rewound + RECENT_FRAMES)
        return tuple(backwards)[::-1]

    @property
    def problem(self) -> str:
        return "" if self._rewound else self._problem

    def show_problem(self, problem: str) -> None:
        self._problem = problem

    def halt(self, problem: str) -> None:
        """No further frame runs, unless a rewind goes back to before this."""
        self._problem, self._is_halted = problem, True

    def boot(self) -> None:
        with self._guard.watching(self.playthrough):
            self.playthrough.boot()
        self._inputs.skip_taps()

    def keep_progress(self) -> None:
        """That of the frame that is shown."""
        if self._rewound:
            self._catch_up(may_cancel=False)
        if not self._is_halted:
            with self._guard.watching(self.playthrough, _KEEPING_SECONDS):
                self.playthrough.keep_progress()

    def tick(self) -> float:
        """Does what the window's controls call for, and gives the seconds that this should take."""
        inputs = self._inputs
        inputs.read()
        if inputs.take_rewind():
            self._go_back()
            self._stand_still()
            return FRAME_SECONDS if inputs.paused else 1 / self.shown.fps
        self._rewind_ticks = 0
        stepping = inputs.take_step()
        should_run = stepping or not inputs.paused
        if should_run and self._rewound:
            self._catch_up(may_cancel=True)
        if self._is_halted or not should_run:
            self._stand_still()
            return FRAME_SECONDS
        seconds = self._advance(must_draw=stepping)
        return seconds / _FAST_FORWARD if inputs.fast_forward else seconds

    def _stand_still(self) -> None:
        self._exchange.sound.hush()
        if not self._inputs.paused:
            self._inputs.skip_taps()

    def _advance(self, must_draw: bool) -> float:
        """Runs a frame, and gives the console time that it took."""
        playthrough, console = self.playthrough, self.playthrough.console
        before, fps = console.core.usage(), console.fps
        is_last = playthrough.frame + 1 == playthrough.options.frames
        with self._guard.watching(playthrough):
            held = self._inputs.take_buttons()
            played = playthrough.step(held, "always" if must_draw or is_last else "auto")
        playthrough.keep_saves()
        if self._inputs.fast_forward or played.sound is None:
            self._exchange.sound.hush()
        else:
            self._exchange.sound.stream(played.sound)
        self._outputs.add(playthrough, played)
        seconds = played.seconds or FRAME_SECONDS
        if playthrough.console is not console:
            before = None
        self._frames.append(self._describe(seconds, fps, before))
        return seconds

    def _describe(self, seconds: float, fps: int, before: Usage | None) -> Frame:
        console, number = self.playthrough.console, self.playthrough.frame
        hardware, panel = console.hardware, console.hardware.panel
        frame = Frame(number, console.picture(), seconds, fps=fps)
        if panel.controller.lcd:
            frame = frame._replace(backlight=hardware.backlight, contrast=panel.overdrive)
        if (after := console.core.usage()) is None:
            return frame
        used = self.shown.heap_used
        if number % _HEAP_EVERY == 0 or not used:
            used = console.core.game_heap() or used
        load = (after.busy_ns - (before or after).busy_ns) * fps / SECOND
        return frame._replace(load=load, heap_used=used, heap_size=HEAP_BYTES)

    def _go_back(self) -> None:
        paused, playthrough = self._inputs.paused, self.playthrough
        self._rewind_ticks += 1
        if paused and 1 < self._rewind_ticks <= _REPEAT_AFTER:
            return
        room = self.shown.number - max(playthrough.rewind_limit, self._frames[0].number)
        if not playthrough.can_rewind:
            self._exchange.notify("Rewinding needs a card that is a folder")
        elif room > 0:
            self._rewound += 1 if paused else min(_REWIND_SPEED, room)
        elif playthrough.saved_at == self.shown.number:
            self._exchange.notify("Rewinding stops here, or it would undo a save", 1.5)

    def _catch_up(self, may_cancel: bool) -> None:
        """Brings the game to the frame that is shown or, failing that, the other way round."""
        exchange = self._exchange

        def progress(share: float) -> None:
            activity = f"Catching up: {share:.0%}"
            if may_cancel:
                activity += " (fast-forward cancels)"
                self._inputs.read()
                if self._inputs.fast_forward or exchange.has_request:
                    raise CannotRewind("Rewind cancelled")
            exchange.publish(exchange.snapshot._replace(activity=activity))

        try:
            progress(0)
            self.playthrough.rewind(self.shown.number, self.shown.picture, progress)
        except CannotRewind as error:
            exchange.notify(str(error), 4, is_warning=True)
        else:
            for _ in range(self._rewound):
                self._frames.pop()
            self._problem, self._is_halted = "", False
        finally:
            self._rewound = 0
        self._inputs.skip_taps()
