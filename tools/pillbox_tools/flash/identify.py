"""Recognises a board, and checks that its MicroPython can run the firmware."""

from typing import NamedTuple

from pillbox_base.board import Board, board_names, load_board
from pillbox_base.errors import PillboxError
from pillbox_tools.flash.advice import OLDEST_MICROPYTHON, micropython_steps
from pillbox_tools.flash.link import Link

_MPY_FORMAT = (6, 3)
_ARCHITECTURES = (7, 8)  # armv7emsp, and armv7emdp, which runs its code too


class Identity(NamedTuple):
    machine: str
    version: tuple[int, ...]
    mpy: int  # sys.implementation._mpy

    @property
    def release(self) -> str:
        return ".".join(map(str, self.version))


def identify(link: Link) -> Identity:
    link.run("import os, sys")
    machine = "os.uname().machine if hasattr(os, 'uname') else sys.platform"
    version, mpy = "sys.implementation.version[:3]", "getattr(sys.implementation, '_mpy', 0)"
    return Identity(*link.value(f"({machine}, {version}, {mpy})"))


def boards_for(identity: Identity, named: str | None) -> list[Board]:
    """The board files that fit. Consoles that are wired differently may share a chip."""
    boards = [load_board(name) for name in ([named] if named else board_names())]
    fitting = [board for board in boards if board.chip["machine"] == identity.machine]
    if not fitting:
        _refuse_a_former_board(identity.machine)
        known = "".join(f"\n  {board.name}: {board.chip['machine']}" for board in boards)
        raise PillboxError(
            f"This board calls itself {identity.machine!r}, which is not:{known}\n"
            "Its pins may differ, so nothing was written. Either it has another board's "
            "MicroPython, or it needs a board file: see docs/build/adding-a-board.md."
        )
    _check_micropython(identity, fitting[0])
    return fitting


def _refuse_a_former_board(machine: str) -> None:
    if "STM32F411" in machine:
        name, way = (
            "an STM32F411",
            "Swap the module for a Black Pill STM32U585, which has the same header, and wire it as "
            "boards/blackpill.md says: the panel's D/C and the backlight are not where 0.1.1 has "
            "them.",
        )
    elif machine.startswith("PYB"):
        name, way = "a pyboard", "Move to one of the boards in docs/build/building.md."
    else:
        return
    raise PillboxError(
        f"This board is {name}, which has too little memory for this Pillbox, so nothing was "
        f"written.\n{way} The card keeps its games and saves.\n"
        "Or stay on Pillbox 0.1.1, the last release for this board."
    )


def _check_micropython(identity: Identity, board: Board) -> None:
    if identity.version[:2] < OLDEST_MICROPYTHON:
        fault = "is too old"
    elif (identity.mpy & 255, identity.mpy >> 8 & 3) != _MPY_FORMAT:
        fault = "loads another .mpy format than the 6.3 of versions 1.28 and 1.29"
    elif identity.mpy >> 10 & 15 not in _ARCHITECTURES:
        fault = "cannot load the firmware's native code"
    else:
        return
    raise PillboxError(
        f"This board's MicroPython {identity.release} {fault}, so nothing was written.\n"
        f"{micropython_steps(board)}"
    )
