"""What the system screens have in common, so that they look alike."""

from pillbox import screen
from pillbox.screen import INK, PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.screen import Font

TINY = screen.TINY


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
