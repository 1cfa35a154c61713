"""The six buttons, as they stand in this frame. Reading consumes nothing.

Each function takes one button, or several joined with `|`, which means any of them:

    if buttons.pressed(KEY1 | UP):
        jump()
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

_held = _pressed = _released = _repeated = _ignored = 0
_countdown = bytearray(6)  # frames until each button repeats; 0 if it will not


def held(buttons: int) -> bool:
    """Whether the button is down. Use it for walking and steering.

    x += buttons.held(RIGHT) - buttons.held(LEFT)
    """
    return _held & buttons != 0


def pressed(buttons: int) -> bool:
    """Whether the button went down in this frame: true for one update, however long the press.

    if buttons.pressed(KEY1):
        fire()
    """
    return _pressed & buttons != 0


def released(buttons: int) -> bool:
    """Whether the button came up in this frame.

    if buttons.released(UP):
        cut_jump_short()
    """
    return _released & buttons != 0


def repeated(buttons: int) -> bool:
    """True on the press, again after a third of a second, then 12 times a second. Use it in menus.

    choice += buttons.repeated(DOWN) - buttons.repeated(UP)
    """
    return _repeated & buttons != 0


def _feed(down: int) -> None:
    """Start a frame with these buttons down."""
    global _held, _pressed, _released, _repeated, _ignored
    _ignored &= down
    down &= ~_ignored
    _pressed = _repeated = down & ~_held
    _released = _held & ~down
    _held = down
    index = 0
    while down >> index:
        if _pressed >> index & 1:
            _countdown[index] = _REPEAT_DELAY
        elif down >> index & 1 and _countdown[index]:
            _countdown[index] -= 1
            if not _countdown[index]:
                _countdown[index] = _REPEAT_EVERY
                _repeated |= 1 << index
        index += 1


def _forget(hidden: int) -> None:
    """Keep earlier presses from a new scene. The `hidden` buttons count as up until let go."""
    global _held, _pressed, _released, _repeated, _ignored
    _pressed = _released = _repeated = 0
    _ignored |= hidden
    _held &= ~hidden
    for index in range(6):
        _countdown[index] = 0
