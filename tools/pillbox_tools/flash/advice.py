"""The steps that put MicroPython on a board."""

from pillbox_base.board import Board, board_names, load_board

OLDEST_MICROPYTHON = (1, 28)


def micropython_steps(board: Board | None = None) -> str:
    boards = [board] if board else [load_board(name) for name in board_names()]
    pages = "".join(
        f"\n       {each.title}: https://micropython.org/download/{each.chip['micropython']}/"
        for each in boards
    )
    oldest = ".".join(map(str, OLDEST_MICROPYTHON))
    return (
        "To put MicroPython on it:\n"
        f"  1. Download the .dfu file of version {oldest} or newer.{pages}\n"
        "  2. Install dfu-util (apt install dfu-util, or brew install dfu-util).\n"
        "     On Windows it also needs the WinUSB driver for the device of the next step.\n"
        "  3. Plug the board in. Hold its BOOT0 button (B0 on the H743) while you press and\n"
        "     release its reset button. `dfu-util --list` must now show 0483:df11.\n"
        "  4. Run: dfu-util --alt 0 -D FILE.dfu\n"
        "  5. Press reset, wait for its drive to appear, eject that, and run `pillbox flash`."
    )
