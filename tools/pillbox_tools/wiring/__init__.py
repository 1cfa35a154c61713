"""Draws each board's wiring diagram and writes its parts list, from the board's file."""

from pillbox_base.board import Board
from pillbox_tools.wiring.circuits import draw_console
from pillbox_tools.wiring.parts_list import parts_page
from pillbox_tools.wiring.pins import check_wiring


def documents(board: Board) -> dict[str, bytes]:
    """By file name. They belong beside the board's file."""
    check_wiring(board)
    sheet = draw_console(board)
    return {
        f"{board.name}.svg": sheet.svg(),
        f"{board.name}.md": parts_page(board, sheet.parts).encode(),
    }
