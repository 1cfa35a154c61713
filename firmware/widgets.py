"""What the system screens have in common, so that they look alike."""

from micropython import const

from firmware.parts import battery, registers
from firmware.transient import load
from pillbox import screen
from pillbox.screen import INK, PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.screen import Font

_CONTROL = const(2)
_MENU_REQUEST = const(8)
_EMPTY_MILLIVOLTS = const(2000)
_MILLIVOLTS_A_BAR = const(200)

TINY = screen.Font(load("tiny").DATA)
_millivolts = _age = 0


def menu_request() -> bool:
    """Whether a PC has pressed its menu key since the last call."""
    asked: int = registers[_CONTROL] & _MENU_REQUEST
    registers[_CONTROL] ^= asked
    return asked != 0


def header(title: str) -> None:
    """Clear the screen, and draw the bar at its top."""
    screen.clear()
    screen.fill_rect(0, 0, 128, 9)
    screen.text(title, 2, 2, PAPER, TINY)


def gauge() -> None:
    """Draw the battery in the header. It is read once a second, so that noise does not show."""
    global _millivolts, _age
    if not _age:
        _millivolts = battery.millivolts()
    _age = (_age + 1) % 60
    if not _millivolts:
        screen.text("USB", 127, 2, PAPER, TINY, 1, "right")
        return
    screen.fill_rect(110, 1, 15, 7, PAPER)
    screen.fill_rect(111, 2, 13, 5)
    screen.fill_rect(125, 3, 1, 3, PAPER)
    for bar in range(min((_millivolts - _EMPTY_MILLIVOLTS) // _MILLIVOLTS_A_BAR, 4)):
        screen.fill_rect(112 + 3 * bar, 3, 2, 3, PAPER)


def hint(key: str, action: str, x: int, y: int = 58) -> None:
    """Say what a key does."""
    screen.fill_rect(x + 1, y - 1, 5, 7)
    screen.fill_rect(x, y, 7, 5)
    screen.text(key, x + 2, y, PAPER, TINY)
    screen.text(action, x + 9, y, INK, TINY)


def wrap(text: str, width: int, rows: int, font: "Font | None" = None) -> "list[str]":
    """Break text between words where it can, and end it with dots if it needs more rows."""
    text = " ".join(text[:200].split())
    lines: list[str] = []
    while text and len(lines) < rows:
        last = len(lines) == rows - 1
        end = min(len(text), width // 2)
        while screen.text_width(text[:end] + ".." * (last and end < len(text)), font) > width:
            end -= 1
        space = text.rfind(" ", 0, end + 1)
        if end < len(text) and space > 0 and not last:
            end = space
        lines.append(text[:end] + ".." * (last and end < len(text)))
        text = text[end:].strip()
    return lines


def paragraph(lines: "list[str]", x: int, y: int, font: "Font | None" = None) -> int:
    """Draw wrapped lines, and give the y under them."""
    for line in lines:
        screen.text(line, x, y, INK, font)
        y += 6 if font else 9
    return y
