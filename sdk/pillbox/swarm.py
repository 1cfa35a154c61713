"""Hundreds of things that share a sprite: bullets, stars, rain, sparks.

A swarm moves, animates, draws and tests them all in one call each, over ten times as fast as
objects in a list. Things that each need a mind of their own are better as objects.
"""

from micropython import const

from pillbox import _things
from pillbox._arguments import FINITE, INTEGER, NUMBER, Kind, check
from pillbox._draw.canvas import CANVAS, COLOR, extent, floored, whole
from pillbox._draw.fixed import fixed, sine, turn
from pillbox._draw.sprites import SPRITE
from pillbox._draw.tiles import TILE_MAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from pillbox._viper import micropython
    from pillbox.screen import Sprite, TileMap

# From sprites.py.
_WIDTH = const(2)
_HEIGHT = const(3)
_FRAMES = const(4)
_AS_IT_IS = const(-1)

_COLORS = (0, 1, 2)
_int = int  # finding a built-in name takes 600 instructions

_CAPACITY = Kind("a whole number from 0 to 5000", int, lambda capacity: 0 <= capacity <= 5000)
_EDGES = Kind("'remove', 'wrap' or 'bounce'", str, lambda edges: edges in _things.EDGES)
_SHARE = Kind("a number from 0 to 1", (int, float, bool), lambda share: 0 <= share <= 1)
_NATURAL = Kind("a whole number, 0 or more", int, lambda number: 0 <= number < 1 << 29)


class Swarm:
    """Up to `capacity` things, each with a place, a speed and a frame of the `sprite`.

    A place is that of the sprite's top left corner. Places and speeds are kept to a 4,096th of a
    pixel, so the same numbers give the same motion on every console. Speeds stop at 256 pixels a
    frame. `len(swarm)` is how many there are. They are numbered from 0, oldest first, so removing
    one renumbers those after it.

    Args:
        capacity: At most 5,000. Each takes 46 bytes.
        edges: What happens at the edges of the screen, or of the `area`. With `"remove"` a thing
            goes once it is wholly outside, unless it is on its way in or will fall back. With
            `"wrap"` it comes in at the other side. With `"bounce"` it stays wholly inside.
        gravity: What each update adds to the downward speeds. The attribute can be changed.
        bounce: The share of its speed that a thing keeps when it bounces.
        period: How many updates each frame of the sprite lasts. With 0 a thing keeps its frame, so
            that frames can be kinds of thing.
        inset: How many pixels at each side of the sprite do not count in hits on boxes and maps.

    Example:
        balls = swarm.Swarm(assets.sprite("coin"), 100, edges="bounce", gravity=0.05)
        for n in range(30):
            balls.add(4 * n, 40, n / 10 - 1.5, n % 5 / 2 - 2)

        def update():
            balls.update()

        def draw():
            screen.clear()
            balls.draw()
    """

    def __init__(
        self,
        sprite: "Sprite",
        capacity: int,
        edges: "Literal['remove', 'wrap', 'bounce']" = "remove",
        gravity: float = 0,
        bounce: float = 1,
        period: int = 8,
        inset: int = 0,
    ) -> None:
        check(SPRITE, "sprite", sprite)
        check(_CAPACITY, "capacity", capacity)
        check(_EDGES, "edges", edges)
        check(FINITE, "gravity", gravity)
        check(_SHARE, "bounce", bounce)
        check(_NATURAL, "period inset", period, inset)
        strip = sprite._strip
        self._width, self._height, self._frames = strip[_WIDTH], strip[_HEIGHT], strip[_FRAMES]
        if 2 * inset >= min(self._width, self._height):
            raise ValueError("inset must be less than half of the sprite's width and height")
        self._box = inset, self._width - 2 * inset, self._height - 2 * inset
        self._stencils = _things.stencils(strip)
        self._things = _things.room_for(capacity)
        self._capacity = capacity
        self._count = 0
        self._edges = _things.EDGES.index(edges)
        self._bounce = fixed(bounce, 10)
        self._period = period if self._frames > 1 else 0
        self.gravity = gravity
        self.area()

    def __len__(self) -> int:
        return self._count

    def area(self, x: float = 0, y: float = 0, w: float = 128, h: float = 64) -> None:
        """Put the edges round this rectangle: the whole level, say, in a game that scrolls."""
        try:
            left, top = whole(x), whole(y)
            right, bottom = left + extent(x, left, w), top + extent(y, top, h)
        except Exception:
            check(NUMBER, "x y w h", x, y, w, h)
            raise
        # Where a thing's corner may be: with all of it inside if it bounces, and else any of it.
        if _things.EDGES[self._edges] == "bounce":
            right, bottom = right - self._width, bottom - self._height
        else:
            left, top = left + 1 - self._width, top + 1 - self._height
            right, bottom = right - 1, bottom - 1
        self._limits = left, top, max(left, right), max(top, bottom)

    @micropython.native
    def add(
        self, x: float, y: float, vx: float = 0, vy: float = 0, life: int = 0, frame: float = 0
    ) -> bool:
        """Add a thing that moves by `vx`, `vy` pixels a frame. Gives False if there is no room.

        It is removed after `life` updates, unless that is 0. Its animation starts at `frame`.
        """
        things = self._things
        index = self._count
        if index == self._capacity:
            return False
        try:
            _things.place(things, index, x, y)
            across, down = _things.speed(vx), _things.speed(vy)
            first = floored(frame) % self._frames
            _things.start(things, index, index, across, down, whole(life), first, self._period)
        except Exception as error:
            check(NUMBER, "x y vx vy life frame", x, y, vx, vy, life, frame)
            raise error
        self._count = index + 1
        return True

    def spray(
        self,
        x: float,
        y: float,
        count: int,
        speed: float,
        angle: float = 0,
        arc: float = 360,
        life: int = 0,
        frame: float = 0,
    ) -> None:
        """Add `count` things that fly evenly apart from one place, while there is room.

        They make a ring, or a fan that is `arc` degrees wide. `angle` aims the first of a ring or
        the middle of a fan: 0 is right, and 90 is down.

        Example:
            shots = swarm.Swarm(screen.make_sprite("##\\n##"), 300)

            def update():
                if scene.frame() % 8 == 0:
                    shots.spray(32, 32, 16, 0.5, angle=scene.frame())
                    shots.spray(96, 0, 5, 1, angle=90, arc=50)
                shots.update()

            def draw():
                screen.clear()
                shots.draw()
        """
        things = self._things
        first = self._count
        if first == self._capacity:
            return
        try:
            _things.place(things, first, x, y)
            aim, width, pace = turn(angle), fixed(arc, 8), _things.speed(speed)
            lasts, shown = whole(life), floored(frame) % self._frames
            gaps = count
            if -360 << 8 < width < 360 << 8 and count > 1:
                aim -= width >> 1
                gaps -= 1
            room = self._capacity - first
            for step in range(count | 0 if count < room else room):
                way = aim + width * step // gaps
                vx, vy = pace * sine(way, 1) + 8192 >> 14, pace * sine(way, 0) + 8192 >> 14
                _things.start(things, first + step, first, vx, vy, lasts, shown, self._period)
                self._count += 1
        except Exception:
            check(NUMBER, "x y speed arc life frame", x, y, speed, arc, life, frame)
            check(INTEGER, "count", count)
            check(FINITE, "angle", angle)
            raise

    def update(self) -> None:
        """Apply gravity, and then move, animate and age them all. Call it once in each update."""
        things, count = self._things, self._count
        if not count:
            return
        try:
            gravity = _things.speed(self.gravity)
        except Exception:
            check(NUMBER, "gravity", self.gravity)
            raise
        limits = self._limits
        hits = _things.move(things, count, gravity, self._period, self._frames, limits)
        if hits and _things.confine_found(things, hits, limits, self._edges, gravity, self._bounce):
            self._sweep()

    def draw(self, color: "int | None" = None) -> None:
        """Draw them all, the newest on top, just as `screen.sprite` would with that `color`."""
        if color is None:
            color = _AS_IT_IS
        elif color not in _COLORS:
            check(COLOR, "color", color)
        stencil = self._stencils[color]
        _things.paint(CANVAS, self._count, stencil, self._things, self._width, self._height)

    def count_in(self, x: float, y: float, w: float, h: float) -> int:
        """How many overlap a rectangle, which is given as for `screen.rect`."""
        try:
            left, top = whole(x), whole(y)
            w, h = extent(x, left, w), extent(y, top, h)
        except Exception:
            check(NUMBER, "x y w h", x, y, w, h)
            raise
        if w <= 0 or h <= 0:
            return 0
        inset, width, height = self._box
        left -= inset
        top -= inset
        return _things.search_box(
            self._things, self._count, left + 1 - width, top + 1 - height, left + w - 1, top + h - 1
        )

    def find_in(self, x: float, y: float, w: float, h: float) -> "list[int]":
        """The numbers of those that overlap a rectangle, in rising order."""
        return list(_things.found[: self.count_in(x, y, w, h)])

    def remove_in(self, x: float, y: float, w: float, h: float) -> int:
        """Remove those that overlap a rectangle, and give how many they were.

        Example:
            rain = swarm.Swarm(screen.make_sprite("#\\n#\\n#"), 200)
            caught = 0

            def update():
                global caught
                rain.add(scene.frame() * 37 % 128, -3, 0, 1.5)
                rain.update()
                caught += rain.remove_in(40, 30, 48, 4)

            def draw():
                screen.clear()
                rain.draw()
                screen.fill_rect(40, 30, 48, 4)
                screen.number(caught, 64, 40, align="center")
        """
        return self._remove_found(self.count_in(x, y, w, h))

    def count_on(self, level: "TileMap", flags: int = 1) -> int:
        """How many touch a tile with any of these `flags`; 1 is solid.

        The map is taken to lie at (0, 0). A thing that moves further in a frame than its own size
        and a tile's together can pass through.
        """
        return self._search(level, flags, False)

    def find_on(self, level: "TileMap", flags: int = 1) -> "list[int]":
        """The numbers of those that touch such a tile, in rising order."""
        return list(_things.found[: self._search(level, flags, False)])

    def remove_on(self, level: "TileMap", flags: int = 1) -> int:
        """Remove those that touch such a tile, and give how many they were."""
        return self._remove_found(self._search(level, flags, False))

    def bounce_off(self, level: "TileMap", flags: int = 1) -> None:
        """Turn back those that have just moved into such a tile. Call it after each `update()`.

        One that starts inside a wall stays there.

        Example:
            level = assets.tilemap("level")
            balls = swarm.Swarm(screen.make_sprite("##\\n##"), 40, "bounce", 0.1, bounce=0.8)
            balls.spray(64, 8, 40, 2)

            def update():
                balls.update()
                balls.bounce_off(level, 1 | 2)

            def draw():
                screen.clear()
                screen.tilemap(level, 0, 0)
                balls.draw()
        """
        _things.turn_found_back(self._things, self._search(level, flags, True), 0, self._bounce)
        _things.turn_found_back(self._things, self._search(level, flags, False), 1, self._bounce)

    def get(self, index: int) -> "tuple[float, float, float, float]":
        """The `x`, `y`, `vx` and `vy` of one thing. Raises IndexError if there is no such thing."""
        x, y, part_x, part_y, vx, vy, _ = _things.read(self._things, self._checked(index))
        return x + part_x / 4096, y + part_y / 4096, vx / 4096, vy / 4096

    def set(self, index: int, x: float, y: float, vx: float, vy: float) -> None:
        """Give one thing a new place and speed. Its life and its animation go on."""
        index = self._checked(index)
        try:
            _things.place(self._things, index, x, y)
            _things.launch(self._things, index, _things.speed(vx), _things.speed(vy))
        except Exception:
            check(NUMBER, "x y vx vy", x, y, vx, vy)
            raise

    def frame(self, index: int) -> int:
        """The frame that one thing shows."""
        frame: int = _things.read(self._things, self._checked(index))[-1]
        return frame

    def set_frame(self, index: int, frame: float) -> None:
        """Make one thing show this `frame`, and animate on from there."""
        check(NUMBER, "frame", frame)
        frame = floored(frame) % self._frames
        _things.set_frame(self._things, self._checked(index), frame, self._period)

    def remove(self, index: int) -> None:
        """Remove one thing. To remove several, start with the highest number."""
        _things.found[0] = self._checked(index)
        self._remove_found(1)

    def clear(self) -> None:
        """Remove them all."""
        self._count = 0

    def _checked(self, index: int) -> int:
        if index.__class__ is not _int:
            check(INTEGER, "index", index)
        if not -self._count <= index < self._count:
            raise IndexError("no thing %d in a swarm of %d" % (index, self._count))
        return index % self._count

    def _search(self, level: "TileMap", flags: int, before_fall: bool) -> int:
        try:
            return _things.search_map(
                self._things, self._count, level, flags, self._box, before_fall
            )
        except Exception:
            check(TILE_MAP, "level", level)
            check(INTEGER, "flags", flags)
            raise

    def _remove_found(self, hits: int) -> int:
        if hits:
            _things.end_found(self._things, hits)
            self._sweep()
        return hits

    def _sweep(self) -> None:
        self._count = _things.sweep(self._things, self._things, self._count)
