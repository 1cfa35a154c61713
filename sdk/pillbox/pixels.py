"""The picture's memory, for games that draw with their own viper code.

Viper is MicroPython's compiler for integer code. [Going faster](faster.md#viper) says how to write
it. Import its types from here: `ptr8`, `ptr16` and `ptr32` point at bytes, half words and words,
and `uint` is an integer without a sign.

`picture` is 256 words, two for each column from left to right. Pixel `x`, `y` is bit `y & 31` of
word `2 * x + (y >> 5)`, and a set bit is ink. Through a `ptr8` it is bit `y & 7` of byte
`8 * x + (y >> 3)`.

Example:
    import micropython
    from pillbox.pixels import ptr32, uint

    @micropython.viper
    def wave(picture: ptr32, phase: int) -> object:
        for x in range(128):
            step = (x + phase) & 31
            picture[2 * x + 1] = uint(-1) << (step if step < 16 else 32 - step)
        return None

    def draw():
        screen.clear()
        wave(pixels.picture, scene.frame())
"""

from pillbox._draw import canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

picture = canvas.words

# Viper knows these by name, and never looks at their values.
ptr8: "Any" = memoryview
ptr16: "Any" = memoryview
ptr32: "Any" = memoryview
uint = int


def camera() -> "tuple[int, int]":
    """The `x` and `y` of `screen.camera`. Nothing subtracts them for code that uses `picture`."""
    return -canvas.screen_x(0), -canvas.screen_y(0)


def clip() -> "tuple[int, int, int, int]":
    """The `x`, `y`, `w` and `h` of `screen.clip`, cut to the screen. `picture` ignores it.

    Example:
        screen.clip(100, -10, 50, 30)
        print(pixels.clip())
    """
    left, top, right, bottom = canvas.margins
    return left, top, max(canvas.WIDTH - right - left, 0), max(canvas.HEIGHT - bottom - top, 0)
