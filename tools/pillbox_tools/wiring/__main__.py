"""`python -m pillbox_tools.wiring` brings the documents in boards/ up to date."""

import sys

from pillbox_base import files, paths
from pillbox_base.board import board_names, load_board
from pillbox_base.errors import PillboxError
from pillbox_tools.wiring import documents

try:
    for board in board_names():
        for name, content in documents(load_board(board)).items():
            files.write_bytes(paths.BOARDS / name, content)
            print(f"Wrote boards/{name}")
except PillboxError as error:
    sys.exit(str(error))
