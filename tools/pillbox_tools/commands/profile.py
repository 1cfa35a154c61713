"""`pillbox profile`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from pillbox_base.board import DEFAULT_BOARD
from pillbox_tools.output_files import OutputFile, check_output


def profile(
    game: str,
    /,
    *,
    frames: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    seed: int | None = None,
    input: Path | None = None,
    board: str = DEFAULT_BOARD,
    json: Annotated[bool, Parameter(negative=())] = False,
    speedscope: OutputFile = None,
) -> None:
    """Run a game on the chip core, and report its time by function and line, and its heap.

    What the game prints goes to standard error.

    Parameters
    ----------
    game
        A project folder, a .rom file or a bundled game's name.
    frames
        How many frames to measure. By default a recording's length, or 600.
    seed
        For `random`. By default the recording's, or 1.
    input
        A replay, or a typed list of frames and buttons, to play.
    board
        The console to emulate: blackpill or h743.
    json
        Print one JSON object in place of the tables.
    speedscope
        Also write flame graphs to this file, for speedscope.
    """
    import sys
    from json import dumps

    from pillbox_base.files import write_bytes
    from pillbox_emulator.replay import Replay
    from pillbox_tools.profiling import profile_game
    from pillbox_tools.profiling.measure import OutOfMemory
    from pillbox_tools.profiling.speedscope import as_speedscope
    from pillbox_tools.profiling.tables import as_json, heap_as_json, print_heap, print_report
    from pillbox_tools.rom import load_game, machine_code
    from pillbox_tools.terminal import printable

    if speedscope:
        check_output(speedscope, "profile", reading=input)
    rom = load_game(game, must_fit=False)
    try:
        result = profile_game(
            rom,
            frames,
            replay=Replay.load(input) if input else None,
            seed=seed,
            board=board,
            output=lambda text: print(printable(text), end="", file=sys.stderr),
        )
    except OutOfMemory as error:
        if json:
            print(dumps({"format": 1, "heap": heap_as_json(error.heap)}, indent=2))
        else:
            print_heap(error.heap)
        raise
    if speedscope:
        write_bytes(speedscope, dumps(as_speedscope(result, rom.file_name)).encode())
    outcomes = machine_code.outcomes(rom)
    if json:
        print(dumps(as_json(result, outcomes), indent=2))
    else:
        print_report(result, outcomes)
