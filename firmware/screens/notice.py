"""A message that lies over whatever is running, for a moment."""

from micropython import const

from firmware import for_starting
from pillbox import screen
from pillbox._draw import canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import ToPages

_TICKS = const(150)


class Notice:
    @for_starting
    def __init__(self, to_pages: "ToPages") -> None:
        self._to_pages = to_pages
        self.ticks_left = 0  # the shell counts them down
        self._heading = ""
        self._detail: object = ""
        self._text = ""

    def show(self, heading: str, detail: object) -> None:
        """This needs no heap, so that it can tell of the lack of it."""
        self._heading, self._detail, self._text = heading, detail, ""
        self.ticks_left = _TICKS

    def cannot_save(self, reason: object) -> None:
        self.show("Cannot save", reason)

    def to_pages(self, pages: bytearray) -> int:
        """The picture with the notice on top. The scene's own picture is left as it was."""
        if not self._text:
            sentences = self._heading + "\n" + str(self._detail).replace(". ", "\n")
            self._text = screen.wrap(sentences, screen.WIDTH - 2)
        picture = canvas.copy()
        canvas.reset()
        top = screen.HEIGHT - (self._text.count("\n") + 1) * screen.FONT.height - 3
        screen.fill_rect(0, top - 1, screen.WIDTH, screen.HEIGHT, screen.PAPER)
        screen.fill_rect(0, top, screen.WIDTH, screen.HEIGHT)
        screen.text(self._text, 64, top + 2, screen.PAPER, align="center")
        changed = self._to_pages(pages)
        canvas.restore(picture)
        return changed
