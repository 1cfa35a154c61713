"""Whether two shapes overlap. Shapes that only share an edge do not.

For sprites that collide pixel by pixel, see `screen.overlap`. For walls and floors, see `body`.
"""

from pillbox._arguments import NUMBER, Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from pillbox._viper import micropython

    class Box(Protocol):
        @property
        def x(self) -> float: ...
        @property
        def y(self) -> float: ...
        @property
        def w(self) -> float: ...
        @property
        def h(self) -> float: ...


_BOX = Kind(
    "an object whose x, y, w and h are numbers",
    object,
    lambda box: all(isinstance(getattr(box, name, None), NUMBER.types) for name in "xywh"),
)


@micropython.native
def boxes(
    x: float, y: float, w: float, h: float, x2: float, y2: float, w2: float, h2: float
) -> bool:
    """Whether two rectangles overlap, each given as for `screen.rect`. An empty one never does.

    Example:
        screen.rect(30, 10, 40, 30)
        screen.rect(60, 30, 30, 20)
        if collide.boxes(30, 10, 40, 30, 60, 30, 30, 20):
            screen.text("Hit!", 80, 12)
    """
    try:
        return (
            (x < x2 + w2 and x2 < x + w and y < y2 + h2 and y2 < y + h)
            and w > 0 < h
            and w2 > 0 < h2
        )
    except Exception as error:
        check(NUMBER, "x y w h x2 y2 w2 h2", x, y, w, h, x2, y2, w2, h2)
        raise error


@micropython.native
def things(a: "Box", b: "Box") -> bool:
    """`boxes` for two objects that each have `x`, `y`, `w` and `h`, such as a `body.Body`."""
    try:
        return (
            (a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h)
            and a.w > 0 < a.h
            and b.w > 0 < b.h
        )
    except Exception as error:
        check(_BOX, "a b", a, b)
        raise error


@micropython.native
def point(x: float, y: float, left: float, top: float, w: float, h: float) -> bool:
    """Whether the point `x`, `y` is inside a rectangle."""
    try:
        return left <= x < left + w and top <= y < top + h
    except Exception as error:
        check(NUMBER, "x y left top w h", x, y, left, top, w, h)
        raise error


@micropython.native
def circles(x: float, y: float, r: float, x2: float, y2: float, r2: float) -> bool:
    """Whether two circles overlap, each given by its centre and radius."""
    try:
        across = x - x2
        down = y - y2
        reach = r + r2
        return across * across + down * down < reach * reach
    except Exception as error:
        check(NUMBER, "x y r x2 y2 r2", x, y, r, x2, y2, r2)
        raise error
