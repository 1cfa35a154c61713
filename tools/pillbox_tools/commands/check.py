"""`pillbox check`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from pillbox_base.board import load_board
from pillbox_base.errors import PillboxError


def check(
    game: str,
    /,
    *,
    input: Path | None = None,
    frames: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    seed: int | None = None,
    board: str | None = None,
    trust: Annotated[bool, Parameter(negative=())] = False,
    replays: Path | None = None,
) -> None:
    """Say whether a game is fit for the console.

    On both boards it must build, fit the heap, hold the frame rate, survive random input, save
    and start again from that, change nothing in draw(), and show the host core's pixels. Each
    failure comes with a replay, and gives exit status 1.

    Parameters
    ----------
    game
        A project folder, a .rom file or a bundled game's name.
    input
        A replay, or a typed list of frames and buttons, to play before the random input.
    frames
        How many frames to play in all. By default those of --input, and 3,600 more.
    seed
        For `random` and the random input. By default the recording's, or 1.
    board
        Check on this console alone: blackpill or h743.
    trust
        Let a .rom file run on the host core too, where it can reach your files.
    replays
        The folder for the replays of failures. By default checks/ in your data folder.
    """
    import sys

    from pillbox_base import paths
    from pillbox_emulator.replay import Replay
    from pillbox_tools.check.findings import Clause, failed, passed
    from pillbox_tools.check.printing import Report
    from pillbox_tools.check.verdict import check_game
    from pillbox_tools.rom import load_game, machine_code

    boards = [load_board(board).name] if board else []
    given = Replay.load(input) if input else None
    report = Report(game, board, trust, replays or paths.data_folder() / "checks")
    try:
        rom = load_game(game)
    except PillboxError as error:
        report.add(failed(Clause.BUILD, str(error), None))
    else:
        lines = [f"{rom.file_name} has {len(rom.data):,} bytes.", *machine_code.complaints(rom)]
        report.add(passed(Clause.BUILD, "\n".join(lines)))
        for finding in check_game(rom, given, frames, seed, trust, boards):
            report.add(finding, Path(rom.file_name).stem)
    report.conclude()
    if not report.fit:
        sys.exit(1)
