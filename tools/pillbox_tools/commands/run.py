"""`pillbox run`"""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from pillbox_base.board import DEFAULT_BOARD, DEFAULT_PANEL
from pillbox_tools.output_files import OutputFile

Flag = Annotated[bool, Parameter(negative=())]


def run(
    game: str | None = None,
    /,
    *,
    core: Literal["host", "chip"] | None = None,
    board: str = DEFAULT_BOARD,
    panel: str = DEFAULT_PANEL,
    card: Path | None = None,
    seed: int | None = None,
    input: Path | None = None,
    record: OutputFile = None,
    watch: Flag = False,
    headless: Flag = False,
    frames: Annotated[int | None, Parameter(validator=validators.Number(gte=0))] = None,
    screenshot: OutputFile = None,
    gif: OutputFile = None,
    wav: OutputFile = None,
    buzzer: Flag = False,
    port: str | None = None,
) -> None:
    """Play a game in the emulator.

    Running a project folder is like running any Python program: it can reach your files.

    Parameters
    ----------
    game
        A project folder, a Thumby game's folder, a .rom file or a bundled game's name.
        Without it, the launcher.
    core
        By default, host for projects and bundled games, and chip for anything else.
    board
        The console to emulate: blackpill or h743.
    panel
        Its display: st7565r, st7567, ssd1306, ssd1309 or sh1106.
    card
        A folder, or a FAT image, to use as the SD card.
    seed
        Makes `random` give the same numbers on every run.
    input
        A replay, or a typed list of frames and buttons, to play.
    record
        Write a replay of the run to this file.
    watch
        Start the game again whenever one of its files is saved, and say what it would cost.
    headless
        Open no window, and run as fast as possible.
    frames
        Stop after this many frames.
    screenshot
        Write the last picture to this PNG file.
    gif
        Write the whole run to this animated GIF.
    wav
        Write the run's sound to this WAV file.
    buzzer
        Play or record the buzzer, and not the headphone jack's four voices.
    port
        Install and play the game on the real console at this serial port, and show its output.
    """
    if port is not None:
        named: dict[str, object] = {"core": core, "card": card, "seed": seed, "input": input}
        named |= {"record": record, "screenshot": screenshot, "gif": gif, "wav": wav}
        named |= {"watch": watch or None, "board": board if board != DEFAULT_BOARD else None}
        named |= {"panel": panel if panel != DEFAULT_PANEL else None, "buzzer": buzzer or None}
        _run_on_board(port, game, frames, [name for name in named if named[name] is not None])
        return

    from bdb import BdbQuit
    from contextlib import suppress

    from pillbox_emulator.replay import Replay
    from pillbox_tools.run.options import Options
    from pillbox_tools.run.start import start

    options = Options(
        game=game,
        core=core,
        board=board,
        panel=panel,
        card=card,
        seed=seed,
        input=input,
        script=Replay.load(input) if input else None,
        record=record,
        watch=watch,
        headless=headless,
        frames=frames,
        screenshot=screenshot,
        gif=gif,
        wav=wav,
        buzzer=buzzer,
    )
    with suppress(BdbQuit):  # `quit` at a breakpoint
        start(options)


def _run_on_board(port: str, game: str | None, frames: int | None, unfit: list[str]) -> None:
    from pillbox_base.errors import PillboxError
    from pillbox_tools.flash.playing import play
    from pillbox_tools.rom import load_game

    if unfit:
        raise PillboxError(f"--{unfit[0]} is for the emulator, and does not go with --port.")
    if game is None:
        raise PillboxError("Name the game to play on the console.")
    play(port, load_game(game), frames)
