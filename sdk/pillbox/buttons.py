"""The six buttons, as they stand in this frame. Reading consumes nothing.

Each function takes one button, or several joined with `|`, which means any of them.

Attributes:
    LEFT: Left on the direction pad.
    RIGHT: Right on the direction pad.
    UP: Up on the direction pad.
    DOWN: Down on the direction pad.
    KEY1: The key that confirms.
    KEY2: The key that pauses or goes back. Both keys, held for a second, open the system menu.

Example:
    def update():
        if buttons.pressed(KEY1 | UP):
            print("jump")

    # Pressed: up
"""

from micropython import const

from pillbox._arguments import BUTTONS, check

LEFT = 1
RIGHT = 2
UP = 4
DOWN = 8
KEY1 = 16
KEY2 = 32

_REPEAT_DELAY = const(20)  # sixtieths of a second
_REPEAT_EVERY = const(5)

_held = _pressed = _released = _repeated = 0
_ignored = 0  # down, but counted as up until let go
_repeating = 0  # held since a press that this scene saw
_settled = 0  # the buttons down, if the latest frame saw no change in them, or else -1
_until_repeat = dict.fromkeys((LEFT, RIGHT, UP, DOWN, KEY1, KEY2), 0)


def held(buttons: int) -> bool:
    """Whether the button is down. Use it for walking and steering.

    Example:
        x = 60

        def update():
            global x
            x += buttons.held(RIGHT) - buttons.held(LEFT)

        def draw():
            screen.clear()
            screen.fill_rect(x, 28, 8, 8)
    """
    try:
        return _held & buttons != 0
    except Exception:
        check(BUTTONS, "buttons", buttons)
        raise


def pressed(buttons: int) -> bool:
    """Whether the button went down in this frame: true for one update, however long the press.

    Example:
        def update():
            if buttons.pressed(KEY1):
                print("fire")

        # Pressed: key1
    """
    try:
        return _pressed & buttons != 0
    except Exception:
        check(BUTTONS, "buttons", buttons)
        raise


def released(buttons: int) -> bool:
    """Whether the button came up in this frame.

    Example:
        def update():
            if buttons.released(UP):
                print("cut the jump short")

        # Pressed: up
    """
    try:
        return _released & buttons != 0
    except Exception:
        check(BUTTONS, "buttons", buttons)
        raise


def repeated(buttons: int) -> bool:
    """True on the press, again after a third of a second, then 12 times a second. Use it in menus.

    Example:
        def update():
            if buttons.repeated(DOWN):
                print("next item")

        # Pressed: down down
    """
    try:
        return _repeated & buttons != 0
    except Exception:
        check(BUTTONS, "buttons", buttons)
        raise


def _feed(down: int, ticks: int = 1) -> None:
    """Start a frame of this many sixtieths of a second, with these buttons down."""
    global _held, _pressed, _released, _repeated, _repeating, _ignored, _settled
    if down != _settled:
        _ignored &= down
        seen = down ^ _ignored
        _released = _held & ~seen
        _pressed = seen & ~_held
        _held = seen
        _repeating = _repeating & seen | _pressed
        _settled = -1 if _pressed | _released else down
    elif not down:
        return
    _repeated = _pressed
    waiting = _repeating
    while waiting:
        button = waiting & -waiting
        waiting ^= button
        left = _REPEAT_DELAY if button & _pressed else _until_repeat[button] - ticks
        if left <= 0:
            _repeated |= button
            left += _REPEAT_EVERY
        _until_repeat[button] = left


def _forget(hidden: int) -> None:
    global _held, _pressed, _released, _repeated, _repeating, _ignored, _settled
    _pressed = _released = _repeated = _repeating = 0
    _settled = -1
    _ignored |= hidden
    _held &= ~hidden
