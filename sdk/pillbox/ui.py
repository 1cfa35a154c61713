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
from pillbox._arguments import BUTTONS, NUMBER, SEQUENCE, check
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

_ICON_STEP = const(8)
_LINE = const(10)
_TITLE_BAR = const(11)
_BUTTONS = (LEFT, RIGHT, UP, DOWN, KEY1, KEY2)
_ARROWS = {LEFT: "←", RIGHT: "→", UP: "↑", DOWN: "↓"}
_KEYS = screen.make_sprite(
    """
    .#####.
    ###.###
    ##..###
    ###.###
    ###.###
    ##...##
    .#####.
    """,
    """
    .#####.
    ##...##
    ####.##
    ##...##
    ##.####
    ##...##
    .#####.
    """,
)


def box(x: int, y: int, w: int, h: int) -> None:
    """A cleared, framed panel with a shadow, which stands out from any picture behind it.

    The frame is that rectangle; the shadow and a clear margin add two pixels at most.
    """
    try:
        screen.fill_rect(x - 1, y - 1, w + 3, h + 3, screen.PAPER)
        screen.rect(x + 1, y + 1, w, h)
        screen.fill_rect(x, y, w, h, screen.PAPER)
        screen.rect(x, y, w, h)
    except Exception:
        check(NUMBER, "x y w h", x, y, w, h)
        raise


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
    try:
        if isinstance(lines, str):  # each letter would pass for a line
            raise TypeError
        widest = max(screen.text_width(title), 72 if spare else 0)
        for line in lines:
            widest = max(screen.text_width(line), widest)
        w = min(widest + 12, screen.WIDTH - 2)
        h = _TITLE_BAR + 4 + len(lines) * _LINE + spare if lines or spare else _TITLE_BAR
        x = (screen.WIDTH - w) // 2
        y = (screen.HEIGHT - h) // 2
        box(x, y, w, h)
        screen.fill_rect(x, y, w, _TITLE_BAR)
        screen.text(title, screen.WIDTH // 2, y + 2, screen.PAPER, align="center")
        y += _TITLE_BAR + 3
        for line in lines:
            screen.text(line, screen.WIDTH // 2, y, align="center")
            y += _LINE
        return y
    except Exception:
        check(SEQUENCE, "lines", lines)
        check(NUMBER, "spare", spare)
        raise


def blink(period: int = 60) -> bool:
    """True for the first two thirds of every `period` frames of the current scene."""
    try:
        return scene.frame() % period * 3 < period * 2
    except Exception:
        check(NUMBER, "period", period)
        raise


def hint(buttons: int, text: str, x: int, y: int, color: int = screen.INK) -> int:
    """Pictures of buttons and then what they do, 7 pixels high. Returns the x for a next hint.

    Args:
        buttons: One button, or several joined with `|`.
    """
    try:
        for button in _BUTTONS:
            if buttons & button:
                if button in _ARROWS:
                    screen.text(_ARROWS[button], x + 1, y, color)
                else:
                    screen.sprite(_KEYS, x, y, button == KEY2, color=color)
                x += _ICON_STEP
        screen.text(text, x + 2, y, color)
        return x + screen.text_width(text) + 9
    except Exception:
        check(BUTTONS, "buttons", buttons)
        check(NUMBER, "x y", x, y)
        raise


def prompt(buttons: int, text: str, y: int, color: int = screen.INK) -> None:
    """A blinking `hint` in the middle of the line, for the press that a screen is waiting for."""
    if blink():
        hint(buttons, text, (screen.WIDTH - hint_width(buttons, text)) // 2, y, color)


def hint_width(buttons: int, text: str) -> int:
    """How wide a `hint` is, for placing it in the middle or at the right."""
    try:
        width = screen.text_width(text) + 1
        for button in _BUTTONS:
            if buttons & button:
                width += _ICON_STEP
        return width
    except Exception:
        check(BUTTONS, "buttons", buttons)
        raise


def meter(x: int, y: int, w: int, value: int, most: int) -> None:
    """A framed bar, 7 pixels high, that is `value` parts in `most` full. Anything above 0 shows.

    Example:
        ui.meter(24, 28, 80, 3, 10)
    """
    try:
        screen.rect(x, y, w, 7)
        if value > 0:
            w = ((w - 4) * value + most - 1) // most if value < most else w - 4
            screen.fill_rect(x + 2, y + 2, w, 3)
    except Exception:
        check(NUMBER, "value most", value, most)
        raise
