"""What the system screens have in common, so that they look alike."""

from micropython import const

from pillbox import screen
from pillbox.screen import PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts

ROWS = const(6)  # of a list
ROW_HEIGHT = const(9)

_EMPTY_MILLIVOLTS = const(2000)
_MILLIVOLTS_A_BAR = const(200)
_BARS = const(4)
_DRAWS_BETWEEN_READINGS = const(60)  # so that noise does not show
_LONGEST_TEXT = const(200)


def header(title: str) -> None:
    """Clear the screen, and draw the bar at its top."""
    screen.clear()
    screen.fill_rect(0, 0, screen.WIDTH, 9)
    screen.text(title, 2, 1, PAPER)


class BatteryIcon:
    """For the right end of the header."""

    def __init__(self, parts: "Parts") -> None:
        self._parts = parts
        self._millivolts = self._age = 0

    def draw(self) -> None:
        if not self._parts.has_battery:
            return
        if not self._age:
            self._millivolts = self._parts.battery.millivolts()
        self._age = (self._age + 1) % _DRAWS_BETWEEN_READINGS
        if not self._millivolts:
            screen.text("USB", 109, 1, PAPER)
            return
        screen.rect(110, 1, 15, 7, PAPER)
        screen.fill_rect(125, 3, 1, 3, PAPER)
        for bar in range(min((self._millivolts - _EMPTY_MILLIVOLTS) // _MILLIVOLTS_A_BAR, _BARS)):
            screen.fill_rect(112 + 3 * bar, 3, 2, 3, PAPER)


def first_row(choice: int, count: int) -> int:
    """Of a list under the header, scrolled to show `choice`."""
    return max(min(choice - ROWS // 2, count - ROWS), 0)


def scroll_bar(top: int, count: int) -> None:
    if count > ROWS:
        thumb = max(53 * ROWS // count, 3)
        screen.fill_rect(126, 10 + (53 - thumb) * top // (count - ROWS), 2, thumb)


def fitted(text: str, width: int, rows: int, font: "screen.Font | None" = None) -> str:
    """Text wrapped to this width. It ends in dots if it needs more rows."""
    words = text[:_LONGEST_TEXT].replace("\0", " ").split()
    lines = screen.wrap(" ".join(words), width, font).split("\n")
    if len(lines) > rows:
        rest = "".join(lines[rows - 1 :]) if len(words) == 1 else " ".join(lines[rows - 1 :])
        last = rest[: width // 2]
        while screen.text_width(last + "..", font) > width:
            last = last[:-1]
        lines[rows - 1 :] = [last + ".."]
    return "\n".join(lines)


def height(text: str, font: "screen.Font" = screen.FONT) -> int:
    return (text.count("\n") + 1) * font.height
