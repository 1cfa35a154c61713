"""Shakes the picture, to give weight to a hit.

Example:
    shake.start(frames=120, strength=3)

    def update():
        shake.update()

    def draw():
        screen.clear()
        shake.camera()
        screen.rect(4, 12, 120, 48)
        screen.camera(0, 0)  # the score stays still
        screen.text("Score 12", 4, 0)
"""

from pillbox import screen
from pillbox._arguments import INTEGER, NUMBER, check

_left = _frames = _strength = 0


def start(frames: int = 12, strength: int = 2) -> None:
    """Shake by up to `strength` pixels, dying away over `frames`. `start(0)` stops it."""
    global _left, _frames, _strength
    check(INTEGER, "frames strength", frames, strength)
    _left = _frames = max(frames, 0)
    _strength = strength


def update() -> None:
    """Call this once in each update."""
    global _left
    if _left:
        _left -= 1


def camera(x: float = 0, y: float = 0) -> None:
    """Call this in `draw`, in place of `screen.camera(x, y)`."""
    try:
        if _left:
            reach = (_strength * _left + _frames - 1) // _frames
            # Each position lasts two frames or more, because a slow LCD would blur anything faster.
            x += reach if _left & 2 else -reach
            y += reach >> 1 if _left & 4 else -(reach >> 1)
        screen.camera(x, y)
    except Exception:
        check(NUMBER, "x y", x, y)
        raise
