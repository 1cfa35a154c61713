"""The loops behind `swarm`. They work on an array that holds each thing's words, oldest first.

_draw/__init__.py says how to read the viper. Every function trusts the `count` or `index` that it
is given.
"""

from array import array

from micropython import const

from pillbox._draw.canvas import whole
from pillbox._draw.fixed import fixed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, object, ptr8, ptr16, ptr32, uint

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PICTURE = const(25 * 4)

# From sprites.py.
_WIDTH = const(2)
_HEIGHT = const(3)
_FRAMES = const(4)
_KIND = const(5)
_STRIDE = const(6)
_STRIP = const(7 * 4)
_OPAQUE = const(1)
_MASKED = const(2)

# A thing's words. Each for y follows that for x, so moving a pointer on by a word changes the axis.
_X = const(0)  # in whole pixels
_Y = const(1)
_PART_X = const(2)  # and 4,096ths
_PART_Y = const(3)
_VX = const(4)  # in 4,096ths
_VY = const(5)
_WAS_X = const(6)  # before the last move
_WAS_Y = const(7)
_LIFE = const(8)  # the updates left; at 0 it waits to be swept away
_FRAME = const(9)
_WAIT = const(10)  # the updates until the next frame
_WORDS = const(11)
_BYTES = const(4 * _WORDS)

_FASTEST = const(256 << 12)
_FOR_EVER = const(0x3FFFFFFF)  # updates, which take half a year
_NEAR = const(4095)  # pixels, for tiles of under 128 along a side
_FINE = const(1 << 29)  # where `fixed` stops

EDGES = ("remove", "wrap", "bounce")
_REMOVE = const(0)
_WRAP = const(1)

found = array("H")  # the indexes that the last search gave, for all swarms


def room_for(capacity: int) -> "array[int]":
    if capacity > len(found):
        found.extend(array("H", range(capacity - len(found))))
    return array("I", range(capacity * _WORDS))  # a range needs no second copy in memory


@micropython.viper
def speed(value: object) -> int:
    """Pixels a frame, as a thing holds them."""
    fine = int(fixed(value, 12))
    return _FASTEST if fine > _FASTEST else fine if fine > 0 - _FASTEST else 0 - _FASTEST


@micropython.viper
def place(thing: ptr32, index: int, x: object, y: object) -> object:
    fine_x = int(fixed(x, 12))
    fine_y = int(fixed(y, 12))
    thing = ptr32(int(thing) + index * _BYTES)
    is_near = uint(fine_x + (_FINE - 1)) < uint(_FINE - 1 << 1)
    thing[_X] = thing[_WAS_X] = fine_x >> 12 if is_near else int(whole(x))
    is_near = uint(fine_y + (_FINE - 1)) < uint(_FINE - 1 << 1)
    thing[_Y] = thing[_WAS_Y] = fine_y >> 12 if is_near else int(whole(y))
    thing[_PART_X] = fine_x & 4095
    thing[_PART_Y] = fine_y & 4095
    return None


@micropython.viper
def launch(thing: ptr32, index: int, vx: int, vy: int) -> object:
    thing[index * _WORDS + _VX] = vx
    thing[index * _WORDS + _VY] = vy
    return None


@micropython.viper
def start(
    thing: ptr32, index: int, model: int, vx: int, vy: int, life: int, frame: int, wait: int
) -> object:
    """Start a thing where the `model` has been placed, which may be itself. Life 0 is for ever."""
    other = ptr32(int(thing) + model * _BYTES)
    thing = ptr32(int(thing) + index * _BYTES)
    thing[_X] = thing[_WAS_X] = other[_X]
    thing[_Y] = thing[_WAS_Y] = other[_Y]
    thing[_PART_X] = other[_PART_X]
    thing[_PART_Y] = other[_PART_Y]
    thing[_VX] = vx
    thing[_VY] = vy
    thing[_LIFE] = life if life > 0 else _FOR_EVER
    thing[_FRAME] = frame
    thing[_WAIT] = wait
    return None


@micropython.viper
def set_frame(thing: ptr32, index: int, frame: int, wait: int) -> object:
    thing[index * _WORDS + _FRAME] = frame
    thing[index * _WORDS + _WAIT] = wait
    return None


@micropython.viper
def read(thing: ptr32, index: int) -> object:
    """A thing's x and y, their parts, its speeds and its frame."""
    thing = ptr32(int(thing) + index * _BYTES)
    return (
        thing[_X],
        thing[_Y],
        thing[_PART_X],
        thing[_PART_Y],
        thing[_VX],
        thing[_VY],
        thing[_FRAME],
    )


@micropython.viper
def move(thing: ptr32, part: int, gravity: int, period: int, frames: int, limits: object) -> int:
    """Move, animate and age them all. `part` comes as their count.

    Notes in `found` those that are now past the `limits` or have no life left, and gives how many.
    """
    indexes = ptr16(found)
    left = int(limits[0])
    top = int(limits[1])
    right = int(limits[2])
    bottom = int(limits[3])
    count = unmoved = part
    hits = 0
    while unmoved:
        if gravity:
            part = thing[_VY] + gravity
            if not part + _FASTEST >> 21:
                thing[_VY] = part
        part = thing[_PART_X] + thing[_VX]
        thing[_PART_X] = part & 4095
        thing[_WAS_X] = thing[_X]
        thing[_X] = (part >> 12) + thing[_X]
        part = thing[_PART_Y] + thing[_VY]
        thing[_PART_Y] = part & 4095
        thing[_WAS_Y] = thing[_Y]
        thing[_Y] = (part >> 12) + thing[_Y]
        thing[_LIFE] -= 1
        part = thing[_X]
        outside = part - left | right - part
        part = thing[_Y]
        if (part - top | bottom - part | outside | thing[_LIFE] - 1) >> 31:
            indexes[hits] = count - unmoved
            hits += 1
        if period:
            thing[_WAIT] -= 1
            if not thing[_WAIT]:
                thing[_WAIT] = period
                thing[_FRAME] = (thing[_FRAME] + 1) % frames
        thing = ptr32(int(thing) + _BYTES)
        unmoved -= 1
    return hits


@micropython.viper
def confine_found(
    things: ptr32, hits: int, limits: object, edges: int, gravity: int, bounce: int
) -> bool:
    """Deal with those that are past the `limits`. Gives whether any has no life left."""
    indexes = ptr16(found)
    any_ended = False
    for axis in range(2):
        low = int(limits[axis])
        high = int(limits[axis + 2])
        for at in range(hits):
            thing = ptr32(int(things) + (indexes[at] * _BYTES + (axis << 2)))
            if (thing[_X] - low | high - thing[_X]) >> 31:
                outwards = -1 if thing[_X] < low else 1
                if edges == _WRAP:
                    thing[_X] = (thing[_X] - low) % (high + 1 - low) + low
                elif edges != _REMOVE:
                    thing[_X] = low if outwards < 0 else high
                    thing[_PART_X] = 0
                    if thing[_VX] * outwards > 0:
                        thing[_VX] = 0 - (thing[_VX] * outwards * bounce >> 10) * outwards
                elif thing[_VX] * outwards >= 0 and gravity * axis * outwards >= 0:
                    thing[_LIFE - axis] = 0
            if not thing[_LIFE - axis]:
                any_ended = True
    return any_ended


@micropython.viper
def sweep(thing: ptr32, kept: ptr32, count: int) -> int:
    """Close the gaps of those whose life has ended. Takes the array twice, and gives the count."""
    living = 0
    for index in range(count):
        if thing[_LIFE]:
            if index ^ living:
                kept[_X] = thing[_X]
                kept[_Y] = thing[_Y]
                kept[_PART_X] = thing[_PART_X]
                kept[_PART_Y] = thing[_PART_Y]
                kept[_VX] = thing[_VX]
                kept[_VY] = thing[_VY]
                kept[_WAS_X] = thing[_WAS_X]
                kept[_WAS_Y] = thing[_WAS_Y]
                kept[_LIFE] = thing[_LIFE]
                kept[_FRAME] = thing[_FRAME]
                kept[_WAIT] = thing[_WAIT]
            kept = ptr32(int(kept) + _BYTES)
            living += 1
        thing = ptr32(int(thing) + _BYTES)
    return living


@micropython.viper
def search_box(thing: ptr32, count: int, left: int, top: int, right: int, bottom: int) -> int:
    """Note in `found` those whose corner is in a box, its edges included. Gives how many."""
    indexes = ptr16(found)
    hits = 0
    unseen = count
    while unseen:
        if not (thing[_X] - left | right - thing[_X]) >> 31 and top <= thing[_Y] <= bottom:
            indexes[hits] = count - unseen
            hits += 1
        thing = ptr32(int(thing) + _BYTES)
        unseen -= 1
    return hits


@micropython.viper
def search_map(
    thing: ptr32, left: int, level: object, flags: int, box: object, before_fall: bool
) -> int:
    """Note in `found` those whose `box` touches a tile with any of the `flags`. Gives how many.

    `left` comes as their count. With `before_fall`, each is taken to be at the height that it had
    before its last move.
    """
    indexes = ptr16(found)
    cells = ptr16(level._cells)
    flags_of = ptr8(level._flags)
    columns = int(level._size[0])
    tile_width = ptr32(level._tiles)[_WIDTH]
    tile_height = ptr32(level._tiles)[_HEIGHT]
    last_x = columns * tile_width - 1
    last_y = int(level._size[1]) * tile_height - 1
    inset = int(box[0])
    wide = int(box[1]) - 1
    tall = int(box[2]) - 1
    # A box no larger than a tile touches only the cells that its corners are in. Multiplying finds
    # those sooner than dividing, and as exactly, within _NEAR pixels of the map's corner.
    is_small = wide <= tile_width and tall <= tile_height and tile_width | tile_height < 128
    room_x = (last_x if last_x < _NEAR else _NEAR) - wide if is_small else -1
    room_y = (last_y if last_y < _NEAR else _NEAR) - tall
    per_column = ((1 << 19) - 1) // tile_width + 1
    per_row = ((1 << 19) - 1) // tile_height + 1
    count = unseen = left
    hits = 0
    while unseen:
        left = thing[_X] + inset
        top = (thing[_WAS_Y] if before_fall else thing[_Y]) + inset
        met = 0
        if not (room_x - left | room_y - top | left | top) >> 31:
            upper = ptr16(int(cells) + ((top * per_row >> 19) * columns << 1))
            lower = ptr16(int(cells) + (((top + tall) * per_row >> 19) * columns << 1))
            right = (left + wide) * per_column >> 19
            left = left * per_column >> 19
            if upper[left] | lower[left] | upper[right] | lower[right]:
                met = flags_of[upper[left]] | flags_of[lower[left]]
                met |= flags_of[upper[right]] | flags_of[lower[right]]
        elif not (left + wide | top + tall | last_x - left | last_y - top) >> 31:
            right = (left + wide if left + wide < last_x else last_x) // tile_width
            bottom = (top + tall if top + tall < last_y else last_y) // tile_height
            left = left // tile_width if left > 0 else 0
            for row in range(top // tile_height if top > 0 else 0, bottom + 1):
                for cell in range(row * columns + left, row * columns + right + 1):
                    met |= flags_of[cells[cell]]
        if met & flags:
            indexes[hits] = count - unseen
            hits += 1
        thing = ptr32(int(thing) + _BYTES)
        unseen -= 1
    return hits


@micropython.viper
def end_found(thing: ptr32, hits: int) -> object:
    indexes = ptr16(found)
    for at in range(hits):
        thing[indexes[at] * _WORDS + _LIFE] = 0
    return None


@micropython.viper
def turn_found_back(things: ptr32, hits: int, axis: int, bounce: int) -> object:
    """Undo their last move along one axis, and reverse their speed."""
    indexes = ptr16(found)
    for at in range(hits):
        thing = ptr32(int(things) + (indexes[at] * _BYTES + (axis << 2)))
        thing[_X] = thing[_WAS_X]
        thing[_PART_X] = thing[_PART_X] - thing[_VX] & 4095
        onwards = 1 if thing[_VX] > 0 else -1
        thing[_VX] = 0 - (thing[_VX] * onwards * bounce >> 10) * onwards
    return None


def stencils(strip: "array[int]") -> "list[array[int]]":
    """A sprite in a form that one loop can paint: its ink in each colour, and last as it is.

    For each frame, each band of 32 rows and each column there are two words: the pixels to ink,
    and those to invert after that.
    """
    width, height, kind, stride = strip[_WIDTH], strip[_HEIGHT], strip[_KIND], strip[_STRIDE]
    planes = 2 if kind == _MASKED else 1
    made = [array("I") for _ in range(4)]
    for frame in range(strip[_FRAMES]):
        for row in range(0, height, 32):
            rows = (1 << min(height - row, 32)) - 1
            first = frame * planes * stride + row
            last = first + (planes - 1) * stride
            for x in range(_STRIP // 4, _STRIP // 4 + width):
                ink = strip[(first >> 5) * width + x] >> (first & 31) & rows
                rest = rows if kind == _OPAQUE else strip[(last >> 5) * width + x] >> (last & 31)
                covered = ink | rest & rows
                for at, pair in enumerate(
                    ((ink, ink), (ink, 0), (0, ink), (covered, covered ^ ink))
                ):
                    made[at].append(pair[0])
                    made[at].append(pair[1])
    return made


@micropython.viper
def paint(
    column: ptr32, down: int, stencil: ptr32, thing: ptr32, width: int, height: int
) -> object:
    """Paint them all from a stencil. `down` comes as their count."""
    canvas = column
    count = down
    band_bytes = width << 3
    frame_bytes = (height + 31 >> 5) * band_bytes
    camera_x = canvas[_CAMERA_X]
    camera_y = canvas[_CAMERA_Y]
    left = canvas[_LEFT]
    top = canvas[_TOP]
    last_x = canvas[_RIGHT] - width
    last_y = canvas[_BOTTOM] - height
    while count:
        count -= 1
        x = thing[_X] - camera_x
        y = thing[_Y] - camera_y
        offset = thing[_FRAME] * frame_bytes
        thing = ptr32(int(thing) + _BYTES)
        down = y & 31
        steps = width
        if not (x - left | last_x - x | y - top | last_y - y | 32 - down - height) >> 31:
            # Most need no clipping, and lie in one word of each column.
            source = ptr32(int(stencil) + offset)
            column = ptr32(int(canvas) + (((y >> 5) + x + x << 2) + _PICTURE))
            while steps >> 3:
                column[0] = (uint(source[0]) << down | column[0]) ^ uint(source[1]) << down
                column[2] = (uint(source[2]) << down | column[2]) ^ uint(source[3]) << down
                column[4] = (uint(source[4]) << down | column[4]) ^ uint(source[5]) << down
                column[6] = (uint(source[6]) << down | column[6]) ^ uint(source[7]) << down
                column[8] = (uint(source[8]) << down | column[8]) ^ uint(source[9]) << down
                column[10] = (uint(source[10]) << down | column[10]) ^ uint(source[11]) << down
                column[12] = (uint(source[12]) << down | column[12]) ^ uint(source[13]) << down
                column[14] = (uint(source[14]) << down | column[14]) ^ uint(source[15]) << down
                source = ptr32(int(source) + 64)
                column = ptr32(int(column) + 64)
                steps -= 8
            while steps:
                column[0] = (uint(source[0]) << down | column[0]) ^ uint(source[1]) << down
                source = ptr32(int(source) + 8)
                column = ptr32(int(column) + 8)
                steps -= 1
            continue

        columns = width
        if x > last_x:
            columns -= x - last_x
        if x < left:
            columns -= left - x
            offset += left - x << 3
            x = left
        if columns <= 0:
            continue
        row = y if y > top else top
        bottom = (y if y < last_y else last_y) + height
        # Each turn takes the rows that lie in one band of the stencil and one word of the picture.
        while row < bottom:
            source = ptr32(int(stencil) + ((row - y >> 5) * band_bytes + offset))
            column = ptr32(int(canvas) + (((row >> 5) + x + x << 2) + _PICTURE))
            up = row - y & 31
            down = row & 31
            rows = 32 - (up if up > down else down)
            if bottom - row < rows:
                rows = bottom - row
            row += rows
            window = (uint(1) << rows) - 1 << down
            steps = columns
            while steps >> 2:
                inked = uint(source[0]) >> up << down & window | column[0]
                column[0] = uint(source[1]) >> up << down & window ^ inked
                inked = uint(source[2]) >> up << down & window | column[2]
                column[2] = uint(source[3]) >> up << down & window ^ inked
                inked = uint(source[4]) >> up << down & window | column[4]
                column[4] = uint(source[5]) >> up << down & window ^ inked
                inked = uint(source[6]) >> up << down & window | column[6]
                column[6] = uint(source[7]) >> up << down & window ^ inked
                source = ptr32(int(source) + 32)
                column = ptr32(int(column) + 32)
                steps -= 4
            while steps:
                inked = uint(source[0]) >> up << down & window | column[0]
                column[0] = uint(source[1]) >> up << down & window ^ inked
                source = ptr32(int(source) + 8)
                column = ptr32(int(column) + 8)
                steps -= 1
    return None
