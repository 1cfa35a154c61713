"""A whole console that its caller steps a frame at a time. Every front end is built on this."""

import secrets
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Literal, Self

from pillbox_base import sources
from pillbox_base.board import DEFAULT_BOARD, DEFAULT_PANEL, load_board
from pillbox_base.errors import ConsoleHalted, PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator import mailbox
from pillbox_emulator.cores.base import Core, Setup
from pillbox_emulator.devices import buttons
from pillbox_emulator.hardware import Hardware
from pillbox_emulator.mailbox import Control, Status
from pillbox_emulator.picture import Picture

CoreName = Literal["host", "chip"]
Draw = Literal["auto", "always", "never"]

MENU = 64  # held like a button: opens or closes the system menu on the frame when it goes down

_DRAW_BITS = {"auto": 0, "always": int(Control.DRAW_ALL), "never": int(Control.DRAW_NONE)}
_SEEDED, _MENU_REQUEST = int(Control.SEEDED), int(Control.MENU)


def make_core(name: CoreName, hardware: Hardware, setup: Setup) -> Core:
    # Imported late, because each core is slow to load and a run needs only one.
    if name == "chip":
        from pillbox_emulator.cores.chip import ChipCore

        return ChipCore(hardware, setup)
    from pillbox_emulator.cores.host import HostCore

    return HostCore(hardware, setup)


class Console:
    """Powers on at `boot()` or the first `step()`; until then `hardware` can be prepared.

    `game` starts at once; without it the launcher does. `roms` also appear on the card.
    `card` is a folder or an image: None gives an empty temporary one, and False an empty slot.
    `seed` None picks one; False leaves it to the firmware, as on a board.
    `output` takes what the console prints; without it, that collects in `self.output`.
    `listening` keeps the jack's samples for `hardware.dac.take()`.
    """

    def __init__(
        self,
        game: Rom | None = None,
        *,
        core: CoreName = "host",
        board: str = DEFAULT_BOARD,
        panel: str = DEFAULT_PANEL,
        card: Path | Literal[False] | None = None,
        roms: Sequence[Rom] = (),
        seed: int | Literal[False] | None = None,
        output: Callable[[str], None] | None = None,
        trusted: Callable[[Path], bool] = lambda path: False,
        flash: Mapping[str, sources.Source] | None = None,
        listening: bool = False,
    ) -> None:
        self.seed = secrets.randbelow(1 << 30) if seed is None else seed
        if not 0 <= self.seed <= mailbox.MAX_SEED:
            raise PillboxError(f"The seed must be from 0 to {mailbox.MAX_SEED}, not {seed}.")
        self.game = game
        self.core_name = core
        self.hardware = Hardware(load_board(board), panel.lower(), listening)
        self.frame = 0  # the number of the next frame to run
        self.dropped_draw = False  # whether the last frame, being late, left out its draw()
        self._printed: list[str] = []
        self._booted = False
        self._held = 0

        registers = self.hardware.mailbox
        if game is not None or self.seed is not False:
            self.hardware.prepare_mailbox()
        if game is not None:
            registers[mailbox.LAUNCH] = mailbox.launch_code(game.file_name)
            roms = [game, *(r for r in roms if r.file_name.lower() != game.file_name.lower())]
        if self.seed is not False:
            registers[mailbox.SEED], registers[mailbox.CONTROL] = self.seed, _SEEDED

        with ExitStack() as cleanup:
            if card is None:
                card = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="pillbox-")))
            self.card = card or None
            wired = self.hardware.board
            if core == "host" and not listening:  # the chip core mixes anyway, to count its cost
                wired = replace(wired, wiring=wired.wiring | {"jack": None})
            flash = flash or sources.flash_sources(wired, panel.lower())
            setup = Setup(flash, output or self._printed.append, self.card, roms, trusted=trusted)
            self.core = make_core(core, self.hardware, setup)
            cleanup.callback(self.core.close)
            self._cleanup = cleanup.pop_all()

    def boot(self) -> Self:
        """Run up to the start of frame 0. A game's main.py has then been imported."""
        if not self._booted:
            self._booted = True
            self._run_to_frame()
        return self

    def step(self, held: int = 0, frames: int = 1, draw: Draw = "always") -> None:
        """Run frames with these buttons down. With "auto", late frames drop draws as on a board."""
        self.boot()
        registers = self.hardware.mailbox
        control = registers[mailbox.CONTROL] & (_SEEDED | _MENU_REQUEST) | _DRAW_BITS[draw]
        if held != self._held:
            if held & ~self._held & MENU:
                control |= _MENU_REQUEST
            self._hold(held)
        registers[mailbox.CONTROL] = control
        for _ in range(frames):
            registers[mailbox.LATE] = 0
            self._run_to_frame()
            self.frame += 1
        self.dropped_draw = draw == "auto" and bool(registers[mailbox.LATE])

    def keep(self) -> None:
        """Save what quitting would, as before the power goes. No frame runs, and play may go on."""
        if self._booted:
            self.hardware.mailbox[mailbox.CONTROL] |= int(Control.KEEP)
            self._run_to_frame()

    @property
    def status(self) -> Status:
        """What the next frame belongs to."""
        return Status(self.hardware.mailbox[mailbox.STATUS]) if self._booted else Status.OFF

    @property
    def fps(self) -> int:
        """The rate that the next frame is meant to keep. Only a game's own can be other than 60."""
        return self.hardware.mailbox[mailbox.GAME_FPS] if self.status == Status.GAME else 60

    @property
    def output(self) -> str:
        return "".join(self._printed)

    def picture(self) -> Picture:
        return self.hardware.panel.picture()

    def close(self) -> None:
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _hold(self, held: int) -> None:
        self._held = held
        held &= buttons.ALL
        # Frames that catch up follow each other faster than a finger moves, and the firmware would
        # take such a change for bounce. Waiting keeps a replay exact whatever the timing.
        while wait := self.hardware.buttons.too_soon(held):
            self.hardware.clock.sleep(wait)
        self.hardware.buttons.hold(held)

    def _run_to_frame(self) -> None:
        if not self.core.run_to_frame():
            raise ConsoleHalted(f"The firmware stopped.\n{self.output[-2000:]}".rstrip())


def run_script(script: str, core: CoreName, board: str = DEFAULT_BOARD) -> tuple[str, Core]:
    """Run a script beside the SDK with no firmware. Gives what it printed, and the spent core."""
    printed: list[str] = []
    setup = Setup(sources.script_sources(script, load_board(board)), printed.append, script=True)
    running = make_core(core, Hardware(load_board(board)), setup)
    try:
        while running.run_to_frame():
            pass
    finally:
        running.close()
    return "".join(printed), running
