"""A message that lies over whatever is running, for a moment."""

from micropython import const

from firmware import shell
from firmware.widgets import TINY
from pillbox import scene, screen, sound
from pillbox.screen import PAPER

_FRAMES = const(150)
_SYSTEM = const(3)


def show(text: str) -> None:
    """Its first sentence is the heading. Each of the others must fit a line."""
    shell.notice = Notice(text)


class Notice:
    def __init__(self, text: str) -> None:
        self.lines = text.split(". ")
        self.frames_left = _FRAMES
        self.picture = screen._frame[:]

    def tick(self) -> "Notice | None":
        """Give itself, until its time is up."""
        if not scene._stack:  # the game is over, but the player has yet to read this
            shell.status = _SYSTEM
            sound.stop()
        self.frames_left -= 1
        return self if self.frames_left else None

    def _pages(self, out: bytearray) -> int:
        """`screen._pages` with the notice on top. The scene's own picture is left as it was."""
        self.picture[:] = screen._frame
        screen._reset()
        lines = self.lines
        y = 58 - 6 * len(lines)
        screen.fill_rect(0, y - 1, 128, 64, PAPER)
        screen.fill_rect(0, y, 128, 64)
        screen.text(lines[0], 64, y + 2, PAPER, None, 1, "center")
        for row in range(1, len(lines)):
            screen.text(lines[row], 64, y + 6 + 6 * row, PAPER, TINY, 1, "center")
        changed = screen._pages(out)
        screen._frame[:] = self.picture
        return changed
