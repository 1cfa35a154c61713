"""A message that lies over whatever is running, for a moment. It has to fit in little heap."""

from micropython import const

from firmware import shell
from pillbox import screen
from pillbox._draw import canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PAPER = const(0)
_WIDEST = const(126)


def show(problem: "str | None") -> None:
    """Tell of a problem with saving, or with None, of the battery."""
    text = "Cannot save. " + problem if problem else "Battery low. Change it soon"
    shell.notice = Notice(text).pages


class Notice:
    def __init__(self, text: str) -> None:
        self.lines: list[str] = []
        for sentence in text.split(". "):
            line = ""
            for word in sentence.split():
                if screen.text_width(line + word) > _WIDEST:
                    self.lines.append(line)
                    line = ""
                line += word + " "
            self.lines.append(line)
        self.picture: Any = None
        try:
            self.picture = canvas.copy()
        except MemoryError:
            pass  # then it stays until the game draws over it

    def pages(self, out: bytearray) -> int:
        """`canvas.to_pages` with the notice on top. The scene's own picture is left as it was."""
        if self.picture:
            self.picture = canvas.copy()
        canvas.reset()
        y = 62 - 9 * len(self.lines)
        screen.fill_rect(0, y - 1, 128, 64, _PAPER)
        screen.fill_rect(0, y, 128, 64)
        for line in self.lines:
            screen.text(line, 66, y + 2, _PAPER, None, 1, "center")
            y += 9
        changed = canvas.to_pages(out)
        if self.picture:
            canvas.restore(self.picture)
        return changed
