"""Compiles /flash for every board, into the build cache."""

from pillbox_base import mpy, sources
from pillbox_base.board import board_names, load_board

if __name__ == "__main__":
    for board in map(load_board, board_names()):
        mpy.compiled(sources.flash_sources(board), board.chip["floats"])
