"""Boxes, prompts and button hints, so that every game's screens speak the same way.

They draw through the camera, which is at (0, 0) unless `draw` has moved it.

Example:
    screen.text("MOON HOP", 64, 6, scale=2, align="center")
    x = ui.hint(LEFT | RIGHT, "walk", 18, 32)
    ui.hint(UP, "jump", x, 32)
    ui.prompt(KEY1, "Start", 50)
"""

from micropython import const

from pillbox import scene, screen
from pillbox.buttons import DOWN, KEY1, LEFT, RIGHT, UP

_ICON = const(7)
_LINE = const(10)
_ARROWS = {LEFT: "←", RIGHT: "→", UP: "↑", DOWN: "↓"}
# A round key with its digit left out, as rectangles whose hex digits are x, y, width and height.
_KEY1_STROKES = const((0x1051, 0x1651, 0x0125, 0x5125, 0x2111, 0x2312, 0x4114))
_KEY2_STROKES = const((0x1051, 0x1651, 0x0125, 0x5125, 0x2221, 0x3421))


# Loops here are `while`, and functions short: a frame of more than 11 words comes from the heap.


def box(x: int, y: int, w: int, h: int) -> None:
    """A cleared, framed panel with a shadow, which stands out from any picture behind it.

    The frame is that rectangle; the shadow and a clear margin add two pixels at most.
    """
    screen.fill_rect(x - 1, y - 1, w + 3, h + 3, screen.PAPER)
    screen.rect(x + 1, y + 1, w, h)
    screen.fill_rect(x, y, w, h, screen.PAPER)
    screen.rect(x, y, w, h)


def message(title: str, lines: "tuple[str, ...] | list[str]" = (), spare: int = 0) -> int:
    """A box in the middle of the screen, sized to its text. Returns the y below the last line.

    Args:
        title: It stands in a dark bar at the top.
        lines: Up to four, or three above a prompt. Build any that hold numbers outside `draw`.
        spare: Pixels of height to leave free at the bottom; a `prompt` needs 10.

    Example:
        y = ui.message("GAME OVER", ("Score 120", "New record!"), spare=10)
        ui.prompt(KEY2, "Again", y)
    """
    y = _titled_box(
        title,
        _width(title, lines, spare),
        15 + len(lines) * _LINE + spare if lines or spare else 11,
    )
    row = 0
    while row < len(lines):
        _centred(lines[row], y, screen.INK)
        y += _LINE
        row += 1
    return y


def _width(title: str, lines: "tuple[str, ...] | list[str]", spare: int) -> int:
    width = max(screen.text_width(title), 72 if spare else 0)
    row = len(lines)
    while row:
        row -= 1
        width = max(screen.text_width(lines[row]), width)
    return min(width + 12, screen.WIDTH - 2)


def _titled_box(title: str, w: int, h: int) -> int:
    x = (screen.WIDTH - w) // 2
    y = (screen.HEIGHT - h) // 2
    box(x, y, w, h)
    screen.fill_rect(x, y, w, 11)
    _centred(title, y + 2, screen.PAPER)
    return y + 14


def _centred(text: str, y: int, color: int) -> None:
    screen.text(text, screen.WIDTH // 2, y, color, align="center")


def blink(period: int = 60) -> bool:
    """True for the first two thirds of every `period` frames of the current scene."""
    return scene.frame() % period * 3 < period * 2


def hint(buttons: int, text: str, x: int, y: int, color: int = screen.INK) -> int:
    """Pictures of buttons and then what they do, 7 pixels high. Returns the x for a next hint.

    Args:
        buttons: One button, or several joined with `|`.
    """
    while buttons > 0:
        _icon(buttons & -buttons, x, y, color)
        buttons &= buttons - 1
        x += _ICON + 1
    screen.text(text, x + 2, y, color)
    return x + screen.text_width(text) + 9


def prompt(buttons: int, text: str, y: int, color: int = screen.INK) -> None:
    """A blinking `hint` in the middle of the line, for the press that a screen is waiting for."""
    if blink():
        hint(buttons, text, (screen.WIDTH - hint_width(buttons, text)) // 2, y, color)


def hint_width(buttons: int, text: str) -> int:
    """How wide a `hint` is, for placing it in the middle or at the right."""
    width = screen.text_width(text) + 1
    while buttons > 0:
        buttons &= buttons - 1
        width += _ICON + 1
    return width


def _icon(button: int, x: int, y: int, color: int) -> None:
    if button < KEY1:
        screen.text(_ARROWS[button], x + 1, y, color)
    else:  # not the tiny font's digits, which would load that font into every game's heap
        _key(_KEY1_STROKES if button == KEY1 else _KEY2_STROKES, x, y, color)


def _key(strokes: "tuple[int, ...]", x: int, y: int, color: int) -> None:
    at = 0
    while at < len(strokes):
        _stroke(strokes[at], x, y, color)
        at += 1


def _stroke(packed: int, x: int, y: int, color: int) -> None:
    screen.fill_rect(x + (packed >> 12), y + (packed >> 8 & 7), packed >> 4 & 7, packed & 7, color)


def meter(x: int, y: int, w: int, value: int, most: int) -> None:
    """A framed bar, 7 pixels high, that is `value` parts in `most` full. Anything above 0 shows.

    Example:
        ui.meter(24, 28, 80, 3, 10)
    """
    screen.rect(x, y, w, 7)
    if value > 0:
        w = ((w - 4) * value + most - 1) // most if value < most else w - 4
        screen.fill_rect(x + 2, y + 2, w, 3)
