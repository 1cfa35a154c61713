"""Where everything stands in a window of a given size. A unit is one pixel of the LCD."""

from dataclasses import dataclass

from pygame import Rect

LCD_SIZE = (128, 64)
_HANDHELD_SIZE = (244, 118)
_LCD_CORNER = (58, 19)
_GRAPH_HEIGHT = 28
_BARE_GRAPH_HEIGHT = 12
_SMALLEST_HANDHELD_SCALE = 2
_LARGEST_FIRST_SCALE = 6


def _extent(with_graph: bool, bare: bool = False) -> tuple[int, int]:
    width, height = LCD_SIZE if bare else _HANDHELD_SIZE
    if with_graph:
        height += _BARE_GRAPH_HEIGHT if bare else _GRAPH_HEIGHT
    return width, height


def _largest_scale(extent: tuple[int, int], size: tuple[int, int]) -> int:
    return max(1, min(size[0] // extent[0], size[1] // extent[1]))


def first_size(desktop: tuple[int, int], with_graph: bool) -> tuple[int, int]:
    """A window that is generous, but leaves some of the desktop showing."""
    width, height = extent = _extent(with_graph)
    scale = _largest_scale(extent, (desktop[0] * 4 // 5, desktop[1] * 4 // 5))
    scale = min(max(scale, _SMALLEST_HANDHELD_SCALE), _LARGEST_FIRST_SCALE)
    return width * scale, height * scale


@dataclass(frozen=True)
class Layout:
    size: tuple[int, int]
    scale: int
    origin: tuple[int, int]
    bare: bool  # the LCD alone, with no handheld round it
    with_graph: bool

    @classmethod
    def fit(cls, size: tuple[int, int], *, with_graph: bool, bare: bool) -> "Layout":
        """The largest whole-number scale that fits, centred."""
        if _largest_scale(_extent(with_graph), size) < _SMALLEST_HANDHELD_SCALE:
            bare, with_graph = True, False
        width, height = extent = _extent(with_graph, bare)
        scale = _largest_scale(extent, size)
        origin = ((size[0] - width * scale) // 2, (size[1] - height * scale) // 2)
        return cls(size, scale, origin, bare, with_graph)

    def point(self, x: float, y: float) -> tuple[int, int]:
        return self.origin[0] + round(x * self.scale), self.origin[1] + round(y * self.scale)

    def rect(self, x: float, y: float, width: float, height: float) -> Rect:
        return Rect(self.point(x, y), (self.length(width), self.length(height)))

    def length(self, units: float) -> int:
        return max(1, round(units * self.scale))

    @property
    def lcd(self) -> Rect:
        return self.rect(*((0, 0) if self.bare else _LCD_CORNER), *LCD_SIZE)

    @property
    def graph(self) -> Rect:
        if self.bare:
            return self.rect(16, LCD_SIZE[1] + 1, LCD_SIZE[0] - 32, _BARE_GRAPH_HEIGHT - 1)
        return self.rect(8, _HANDHELD_SIZE[1], _HANDHELD_SIZE[0] - 16, _GRAPH_HEIGHT - 4)

    @property
    def text_size(self) -> int:
        return max(16, self.length(2 if self.bare else 4.2))
