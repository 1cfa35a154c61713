"""Whether two shapes overlap. Shapes that only share an edge do not.

For sprites that collide pixel by pixel, see `screen.overlap`. For walls and floors, see `body`.
"""

from pillbox import compiled
from pillbox._arguments import NUMBER, Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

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


@compiled
def boxes(
    x: int | float,
    y: int | float,
    w: int | float,
    h: int | float,
    x2: int | float,
    y2: int | float,
    w2: int | float,
    h2: int | float,
) -> bool:
    """Whether two rectangles overlap, each given as for `screen.rect`. An empty one never does.

    Example:
        screen.rect(30, 10, 40, 30)
        screen.rect(60, 30, 30, 20)
        if collide.boxes(30, 10, 40, 30, 60, 30, 30, 20):
            screen.text("Hit!", 80, 12)
    """
    return (x < x2 + w2 and x2 < x + w and y < y2 + h2 and y2 < y + h) and w > 0 < h and w2 > 0 < h2


@compiled
def things(a: "Box", b: "Box") -> bool:
    """`boxes` for two objects that each have `x`, `y`, `w` and `h`, such as a `body.Body`."""
    if not (hasattr(a, "w") and hasattr(b, "w")):
        check(_BOX, "a b", a, b)
    return boxes(a.x, a.y, a.w, a.h, b.x, b.y, b.w, b.h)


@compiled
def point(
    x: int | float,
    y: int | float,
    left: int | float,
    top: int | float,
    w: int | float,
    h: int | float,
) -> bool:
    """Whether the point `x`, `y` is inside a rectangle."""
    return left <= x < left + w and top <= y < top + h


@compiled
def circles(
    x: int | float,
    y: int | float,
    r: int | float,
    x2: int | float,
    y2: int | float,
    r2: int | float,
) -> bool:
    """Whether two circles overlap, each given by its centre and radius."""
    across = x - x2
    down = y - y2
    reach = r + r2
    return across * across + down * down < reach * reach
