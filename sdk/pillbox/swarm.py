"""Hundreds of things that share a sprite: bullets, stars, rain, sparks.

A swarm moves, animates, draws and tests them all in one call each, over ten times as fast as
objects in a list. Things that each need a mind of their own are better as objects.
"""

from pillbox import _hits, compiled
from pillbox._arguments import FINITE, NUMBER, Kind, check
from pillbox._draw import sprites
from pillbox._draw.canvas import HEIGHT, WIDTH, clipped, floored, screen_x, screen_y, whole
from pillbox._draw.fixed import fixed, sine, turn
from pillbox._draw.sprites import SIZES
from pillbox._hits import ACROSS, DOWN, STRAIGHT
from pillbox._things import FASTEST, MOST, Things, zeros

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from pillbox._draw.types import Color
    from pillbox._things import Axis
    from pillbox.machine_types import Int32Array, Uint32Array, uint16
    from pillbox.screen import Sprite, TileMap

_FOR_EVER = 0x3FFFFFFF  # updates, which take half a year
_NEAR = 1 << 29  # where `fixed` stops

_EDGE_NAMES = ("remove", "wrap", "bounce")
_WRAP = 1
_BOUNCE = 2

_CAPACITY = Kind("a whole number from 0 to 5000", int, lambda capacity: 0 <= capacity <= MOST)
_EDGES = Kind("'remove', 'wrap' or 'bounce'", str, lambda edges: edges in _EDGE_NAMES)
_SHARE = Kind("a number from 0 to 1", (int, float, bool), lambda share: 0 <= share <= 1)
_NATURAL = Kind("a whole number, 0 or more", int, lambda number: 0 <= number < 1 << 29)


class Swarm:
    """Up to `capacity` things, each with a place, a speed and a frame of the `sprite`.

    A place is that of the sprite's top left corner. Places and speeds may have fractions, and give
    the same motion on every console. The top speed is 256 pixels a frame, and no thing is too fast
    to hit a thin target.

    `len(swarm)` is how many there are. They are numbered from 0, oldest first, so removing one
    renumbers those after it.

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
        strip = self._strip = sprites.strip_of(sprite)
        check(_CAPACITY, "capacity", capacity)
        check(_EDGES, "edges", edges)
        check(FINITE, "gravity", gravity)
        check(_SHARE, "bounce", bounce)
        check(_NATURAL, "period inset", period, inset)
        self._width, self._height = strip[sprites.FRAME_WIDTH], strip[sprites.FRAME_HEIGHT]
        if 2 * inset >= min(self._width, self._height):
            raise ValueError("inset must be less than half of the sprite's width and height")
        self._box = inset, self._width - 2 * inset, self._height - 2 * inset
        self._frame_count = strip[sprites.FRAMES]
        self._period = period if self._frame_count > 1 else 0
        self._edges = _EDGE_NAMES.index(edges)
        self._bounce = fixed(bounce, 10)
        self.gravity = gravity
        self.area()

        things = self._things = Things(capacity)
        self._any_age = False  # until one is given a life
        self._frames = zeros(capacity)
        self._waits = zeros(capacity)  # the updates until the next frame
        self._arrays = [things.lives]  # all that must close up when a thing is removed
        for axis in things.x, things.y:
            self._arrays += axis.pixels, axis.parts, axis.speeds, axis.before
        if self._frame_count > 1:
            self._arrays += self._frames, self._waits
        _hits.make_room(capacity)

    def __len__(self) -> int:
        return self._things.count

    def area(self, x: float = 0, y: float = 0, w: float = 128, h: float = 64) -> None:
        """Put the edges round this rectangle: the whole level, say, in a game that scrolls."""
        check(NUMBER, "x y w h", x, y, w, h)
        left, top, right, bottom = whole(x), whole(y), _far_edge(x, w), _far_edge(y, h)
        # Where a thing's corner may be: with all of it inside if it bounces, and else any of it.
        if self._edges == _BOUNCE:
            right, bottom = right - self._width, bottom - self._height
        else:
            left, top = left + 1 - self._width, top + 1 - self._height
            right, bottom = right - 1, bottom - 1
        self._limits = left, top, max(left, right), max(top, bottom)

    @compiled
    def add(
        self,
        x: int | float,
        y: int | float,
        vx: int | float = 0,
        vy: int | float = 0,
        life: int | float = 0,
        frame: int | float = 0,
    ) -> bool:
        """Add a thing that moves by `vx`, `vy` pixels a frame. Gives False if there is no room.

        It is removed after `life` updates, unless that is 0. Its animation starts at `frame`.
        """
        things = self._things
        index: int = things.count
        if index == things.capacity:
            return False
        _put(things, index, x, y, vx, vy)
        things.lives[index] = _FOR_EVER
        if life >= 1:
            things.lives[index] = whole(life)
            self._any_age = True
        self._frames[index] = floored(frame) % self._frame_count if frame else 0
        self._waits[index] = self._period
        things.count = index + 1
        return True

    @compiled
    def spray(
        self,
        x: int | float,
        y: int | float,
        count: int,
        speed: int | float,
        angle: int | float = 0,
        arc: int | float = 360,
        life: int | float = 0,
        frame: int | float = 0,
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
        aim, width, pace = turn(angle), fixed(arc, 8), fixed(speed, 12)
        pace = max(-FASTEST, min(pace, FASTEST))
        gaps: int = count
        if -360 << 8 < width < 360 << 8 and count > 1:
            aim -= width >> 1
            gaps -= 1
        for step in range(count):
            way: int = aim + width * step // gaps
            vx, vy = pace * sine(way, 1) + 8192 >> 14, pace * sine(way, 0) + 8192 >> 14
            if not self.add(x, y, vx / 4096, vy / 4096, life, frame):
                break

    def update(self) -> None:
        """Apply gravity, and then move, animate and age them all. Call it once in each update."""
        things = self._things
        if not things.count:
            return
        pull = _pull(self.gravity)
        left, top, right, bottom = self._limits
        things.move(pull)
        ended = things.age() if self._any_age else 0
        ended += _confine(things, things.x, left, right, self._edges, 0, self._bounce)
        ended += _confine(things, things.y, top, bottom, self._edges, pull, self._bounce)
        if self._period:
            self._animate()
        if ended:
            self._remove_found(_hits.ended(things))

    @compiled
    def draw(self, color: "Color | None" = None) -> None:
        """Draw them all, the newest on top, just as `screen.sprite` would with that `color`."""
        strip: Uint32Array = self._strip
        xs: Int32Array = self._things.x.pixels
        ys: Int32Array = self._things.y.pixels
        frames: Int32Array = self._frames
        frame_rows, tint = sprites.frame_row(strip, 1), sprites.tint(color)
        width, height = strip[sprites.FRAME_WIDTH] & SIZES, strip[sprites.FRAME_HEIGHT] & SIZES
        left, top, right, bottom = clipped(0, 0, WIDTH, HEIGHT)
        across, down = screen_x(0), screen_y(0)
        for at in range(self._things.count):
            row = frames[at] * frame_rows & SIZES
            x, y = whole(xs[at]) + across, whole(ys[at]) + down
            is_inside = left <= x <= right - width and top <= y <= bottom - height
            if tint != sprites.AS_IT_IS:
                sprites.blit_any_way(strip, row, x, y, False, False, tint)
            elif is_inside and height <= 32 - (y & 31):  # as most are, so it is one piece
                sprites.paint_piece(strip, 0, row, x & 127, y & 63, width & 255, height)
            else:
                sprites.blit(strip, row, x, y)

    @compiled
    def count_in(self, x: int | float, y: int | float, w: int | float, h: int | float) -> int:
        """How many overlap a rectangle, which is given as for `screen.rect`."""
        left, top, right, bottom = whole(x), whole(y), _far_edge(x, w), _far_edge(y, h)
        if right <= left or bottom <= top:
            return 0
        inset, width, height = self._box
        left, top = left + 1 - inset - width, top + 1 - inset - height
        right, bottom = right - 1 - inset, bottom - 1 - inset
        return _hits.in_rectangle(self._things, width, height, left, top, right, bottom)

    def find_in(self, x: float, y: float, w: float, h: float) -> "list[int]":
        """The numbers of those that overlap a rectangle, in rising order."""
        return list(_hits.found[: self.count_in(x, y, w, h)])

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

        The map is taken to lie at (0, 0).
        """
        return self._search(level, flags, STRAIGHT)

    def find_on(self, level: "TileMap", flags: int = 1) -> "list[int]":
        """The numbers of those that touch such a tile, in rising order."""
        return list(_hits.found[: self._search(level, flags, STRAIGHT)])

    def remove_on(self, level: "TileMap", flags: int = 1) -> int:
        """Remove those that touch such a tile, and give how many they were."""
        return self._remove_found(self._search(level, flags, STRAIGHT))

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
        _turn_back(self._things.x, self._search(level, flags, ACROSS), self._bounce)
        _turn_back(self._things.y, self._search(level, flags, DOWN), self._bounce)

    def get(self, index: int) -> "tuple[float, float, float, float]":
        """The `x`, `y`, `vx` and `vy` of one thing. Raises IndexError if there is no such thing."""
        index, x, y = self._checked(index), self._things.x, self._things.y
        return (
            x.pixels[index] + x.parts[index] / 4096,
            y.pixels[index] + y.parts[index] / 4096,
            x.speeds[index] / 4096,
            y.speeds[index] / 4096,
        )

    def set(self, index: int, x: float, y: float, vx: float, vy: float) -> None:
        """Give one thing a new place and speed. Its life and its animation go on."""
        _put(self._things, self._checked(index), x, y, vx, vy)

    def frame(self, index: int) -> int:
        """The frame that one thing shows."""
        return self._frames[self._checked(index)]

    def set_frame(self, index: int, frame: float) -> None:
        """Make one thing show this `frame`, and animate on from there."""
        check(NUMBER, "frame", frame)
        index = self._checked(index)
        self._frames[index] = floored(frame) % self._frame_count
        self._waits[index] = self._period

    def remove(self, index: int) -> None:
        """Remove one thing. To remove several, start with the highest number."""
        _hits.found[0] = self._checked(index)
        self._remove_found(1)

    def clear(self) -> None:
        """Remove them all."""
        self._things.count = 0

    @compiled
    def _checked(self, index: int) -> int:
        count: int = self._things.count
        if not -count <= index < count:
            raise IndexError("no thing %d in a swarm of %d" % (index, count))
        return index % count

    @compiled
    def _animate(self) -> None:
        frames: Int32Array = self._frames
        waits: Int32Array = self._waits
        for index in range(self._things.count):
            if waits[index] > 1:
                waits[index] -= 1
            else:
                waits[index] = self._period
                frames[index] = (frames[index] + 1) % self._frame_count

    def _search(self, level: "TileMap", flags: int, leg: int) -> int:
        inset, width, height = self._box
        return _hits.on_tiles(self._things, level, flags, inset, width, height, leg)

    @compiled
    def _remove_found(self, hits: "uint16") -> int:
        """Those between each one found and the next move down, to close the gaps."""
        if not hits:
            return 0
        count: uint16 = self._things.count
        for each in self._arrays:
            values: Int32Array = each
            for hit in range(hits):
                end = _hits.found[hit + 1] if hit + 1 < hits else count
                gap = hit + 1
                for to in range(max(_hits.found[hit] - hit, 0), end - gap):
                    values[to] = values[to + gap]
        self._things.count = count - hits
        return hits


@compiled
def _pull(gravity: int | float) -> int:
    """A game may have set the attribute to anything, and this names it."""
    return max(-FASTEST, min(fixed(gravity, 12), FASTEST))


@compiled
def _far_edge(start: int | float, size: int | float) -> int:
    return whole(floored(start) + floored(size))


@compiled
def _put(
    things: Things, index: int, x: int | float, y: int | float, vx: int | float, vy: int | float
) -> None:
    _put_along(things.x, index, x, vx)
    _put_along(things.y, index, y, vy)


@compiled
def _put_along(axis: "Axis", index: int, place: int | float, speed: int | float) -> None:
    pixel, part = 0, fixed(place, 12)
    if not -_NEAR < part < _NEAR:
        pixel, part = whole(place), 0
    axis.put(index, pixel, part, fixed(speed, 12))


@compiled
def _confine(
    things: Things, axis: "Axis", low: int, high: int, edges: int, pull: int, bounce: int
) -> int:
    """Deal with those that are past an edge. Gives how many that ends."""
    pixels: Int32Array = axis.pixels
    parts: Int32Array = axis.parts
    speeds: Int32Array = axis.speeds
    before: Int32Array = axis.before
    count: uint16 = things.count
    ended: int = 0
    for index in range(count):
        if low <= pixels[index] <= high:
            continue
        pixel = pixels[index]
        outwards = -1 if pixel < low else 1
        if edges == _WRAP:
            wrapped: int = low + (pixel - low) % (high + 1 - low)
            pixels[index] = wrapped
            before[index] += wrapped - pixel  # it has not crossed what lies between
        elif edges == _BOUNCE:
            pixels[index] = low if pixel < low else high
            parts[index] = 0
            before[index] = max(low, min(before[index], high))
            if speeds[index] * outwards > 0:
                speeds[index] = _rebound(speeds[index], bounce)
        elif speeds[index] * outwards >= 0 and pull * outwards >= 0:
            things.lives[index] = 0
            ended += 1
    return ended


@compiled
def _turn_back(axis: "Axis", hits: int, bounce: int) -> None:
    """Undo the last move of those found, and reverse their speed."""
    pixels: Int32Array = axis.pixels
    parts: Int32Array = axis.parts
    speeds: Int32Array = axis.speeds
    before: Int32Array = axis.before
    for hit in range(hits):
        index = _hits.found[hit]
        pixels[index] = before[index]
        parts[index] = parts[index] - speeds[index] & 4095
        speeds[index] = _rebound(speeds[index], bounce)


@compiled
def _rebound(speed: int, bounce: int) -> int:
    """`bounce` is in 1,024ths."""
    kept: int = abs(speed) * bounce >> 10
    return -kept if speed > 0 else kept
