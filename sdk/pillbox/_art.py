"""Sprites typed as text in a game's code."""

from array import array
from binascii import crc32

from pillbox.screen import Sprite


def make_sprite(*frames: str) -> Sprite:
    """Make a sprite from one text for each frame: `#` is ink, `o` is paper, `.` is transparent.

    Blank lines and indentation are ignored, and short rows end in transparent pixels. It allocates
    memory and is slow, so call it once, at the top of a module. Large pictures belong in assets/.

    Example:
        ghost = screen.make_sprite('''
            .###.
            #o#o#
            #####
            #.#.#
        ''')
        screen.sprite(ghost, 62, 30)
    """
    pictures = [frame.split() for frame in frames]
    if not pictures or not all(pictures):
        raise ValueError("a sprite needs at least one pixel")
    width = max(len(row) for rows in pictures for row in rows)
    height = max(len(rows) for rows in pictures)
    planes = 2 if any("o" in frame for frame in frames) else 1
    stride = 1
    while stride < height:
        stride += min(stride, 32)

    # The layout is in docs/internals/asset-formats.md.
    size = 7 + (len(frames) * planes * stride + 31) // 32 * width + 1
    words = array("I", b"PBS\1")
    words.extend(array("I", (size, width, height, len(frames), 2 * planes - 2, stride)))
    words.extend(array("I", bytes(4 * (size - 8))))
    for frame, rows in enumerate(pictures):
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark not in "#o.":
                    raise ValueError("a sprite is made of # o and . but has " + mark)
                if mark != ".":
                    at = (frame * planes + (mark == "o")) * stride + y
                    words[7 + (at >> 5) * width + x] |= 1 << (at & 31)
    words.append(crc32(words))
    return Sprite(words)
