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

LEFT = 1
RIGHT = 2
UP = 4
DOWN = 8
KEY1 = 16
KEY2 = 32

_REPEAT_DELAY = const(20)
_REPEAT_EVERY = const(5)
_SLOTS = const(11)  # dividing by this leaves each button a remainder of its own

_held = _pressed = _released = _repeating = _ignored = _clock = 0
_since = [0] * _SLOTS  # the clock when each button went down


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
    return _held & buttons != 0


def pressed(buttons: int) -> bool:
    """Whether the button went down in this frame: true for one update, however long the press.

    Example:
        def update():
            if buttons.pressed(KEY1):
                print("fire")

        # Pressed: key1
    """
    return _pressed & buttons != 0


def released(buttons: int) -> bool:
    """Whether the button came up in this frame.

    Example:
        def update():
            if buttons.released(UP):
                print("cut the jump short")

        # Pressed: up
    """
    return _released & buttons != 0


def repeated(buttons: int) -> bool:
    """True on the press, again after a third of a second, then 12 times a second. Use it in menus.

    Example:
        def update():
            if buttons.repeated(DOWN):
                print("next item")

        # Pressed: down down
    """
    buttons &= _repeating
    while buttons:
        button = buttons & -buttons
        buttons ^= button
        age = _clock - _since[button % _SLOTS] - _REPEAT_DELAY
        if age == -_REPEAT_DELAY or (age >= 0 and not age % _REPEAT_EVERY):
            return True
    return False


def _feed(down: int) -> None:
    """Start a frame with these buttons down."""
    global _held, _pressed, _released, _repeating, _ignored, _clock
    _clock += 1
    if down == _held and not _pressed | _released | _ignored:
        return
    if _ignored:
        _ignored &= down
        down ^= _ignored
    _released = _held & ~down
    _pressed = new = down & ~_held
    _held = down
    _repeating = _repeating & down | new
    while new:
        button = new & -new
        new ^= button
        _since[button % _SLOTS] = _clock


def _forget(hidden: int) -> None:
    """Keep earlier presses from a new scene. The `hidden` buttons count as up until let go."""
    global _held, _pressed, _released, _repeating, _ignored
    _pressed = _released = _repeating = 0
    _ignored |= hidden
    _held &= ~hidden
