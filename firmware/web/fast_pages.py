"""`to_pages` through framebuf's C. Interpreted, the SDK's own takes a millisecond."""

from framebuf import GS8, FrameBuffer
from uctypes import addressof, bytearray_at

from pillbox._draw.canvas import words

_ALL_PAGES = 0xFF

_columns = memoryview(bytearray_at(addressof(words), 1024))
_pages = bytearray(1024)
# A page is every eighth byte of the columns, so it is a picture one pixel wide with a stride of 8.
_copies = [
    (
        FrameBuffer(memoryview(_pages)[128 * page :], 1, 128, GS8),
        FrameBuffer(_columns[page:], 1, 128, GS8, 8),
    )
    for page in range(8)
]


def to_pages(out: bytearray) -> int:
    for page, source in _copies:
        page.blit(source, 0, 0)
    if out == _pages:
        return 0
    out[:] = _pages
    return _ALL_PAGES
