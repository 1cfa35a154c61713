"""Drawing on Thumby's screen: five strips of 72 bytes, each byte 8 rows with the top in bit 0.

Pictures and fonts have the same layout. Data that is too short reads as zeros.
"""

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import uint8

WIDTH = 72
HEIGHT = 40

_FIRST_GLYPH = 32
_REVERSED_NIBBLES = b"\x00\x08\x04\x0c\x02\x0a\x06\x0e\x01\x09\x05\x0d\x03\x0b\x07\x0f"


@compiled
def plot(screen: bytearray, x: int, y: int, color: int) -> None:
    if 0 <= x < WIDTH and 0 <= y < HEIGHT:
        at, bit = (y >> 3) * WIDTH + x, 1 << (y & 7)
        if color == 1:
            screen[at] |= bit
        elif color == 0:
            screen[at] &= ~bit


@compiled
def line(screen: bytearray, x: int, y: int, end_x: int, end_y: int, color: int) -> None:
    across: int = abs(end_x - x)
    down: int = abs(end_y - y)
    step_x = 1 if end_x > x else -1
    step_y = 1 if end_y > y else -1
    longer, shorter = max(across, down), min(across, down)
    is_steep = down > across
    error: int = 2 * shorter - longer
    for _ in range(longer + 1):
        plot(screen, x, y, color)
        if error >= 0:
            error -= 2 * (longer - shorter)
            x += step_x
            y += step_y
        else:
            error += 2 * shorter
            if is_steep:
                y += step_y
            else:
                x += step_x


@compiled
def box(screen: bytearray, x: int, y: int, width: int, height: int, color: int) -> None:
    left, right = _within(x, WIDTH), _within(x + width, WIDTH)
    top, bottom = _within(y, HEIGHT), _within(y + height, HEIGHT)
    for strip in range(top >> 3, bottom + 7 >> 3):
        rows = _rows(strip, top, bottom)
        if color == 1:
            for at in range(strip * WIDTH + left, strip * WIDTH + right):
                screen[at] |= rows
        elif color == 0:
            for at in range(strip * WIDTH + left, strip * WIDTH + right):
                screen[at] &= ~rows


@compiled
def blit(
    screen: bytearray,
    data: bytes,
    x: int,
    y: int,
    width: int,
    height: int,
    key: int,
    mirror_x: bool,
    mirror_y: bool,
    mask: "bytes | None",
) -> None:
    """Pixels of the colour `key` are left out, as are those where a mask has zeros."""
    left, right = _within(x, WIDTH), _within(x + width, WIDTH)
    top, bottom = _within(y, HEIGHT), _within(y + height, HEIGHT)
    if left >= right or top >= bottom:
        return
    is_masked = mask is not None
    shape: bytes = data if mask is None else mask
    step = -1 if mirror_x else 1
    for strip in range(top >> 3, bottom + 7 >> 3):
        rows = _rows(strip, top, bottom)
        row: int = y + height - 8 * strip - 8 if mirror_y else 8 * strip - y
        source: int = (row >> 3) * width + (x + width - 1 - left if mirror_x else left - x)
        for at in range(strip * WIDTH + left, strip * WIDTH + right):
            bits = _eight_rows(data, source, width, row & 7, mirror_y)
            changed = rows
            if is_masked:
                changed &= _eight_rows(shape, source, width, row & 7, mirror_y)
            elif key == 0:
                changed &= bits
            elif key == 1:
                changed &= ~bits
            screen[at] = screen[at] & ~changed | bits & changed
            source += step


@compiled
def text(
    screen: bytearray,
    codes: bytes,
    x: int,
    y: int,
    color: int,
    font: bytes,
    width: int,
    height: int,
    spacing: int,
) -> None:
    if not -8 < y < HEIGHT:
        return
    rows = (1 << _within(height, 8)) - 1
    for code in codes:
        if not code:
            break
        glyph: int = (code - _FIRST_GLYPH) * width - x
        for column in range(_within(x, WIDTH), _within(x + width, WIDTH)):
            bits = (_byte(font, glyph + column) & rows) << (y & 7)
            at = (y >> 3) * WIDTH + column
            if y >= 0:
                screen[at] = screen[at] | bits & 255 if color else screen[at] & ~bits
            if y < HEIGHT - 8:
                at, bits = at + WIDTH, bits >> 8
                screen[at] = screen[at] | bits if color else screen[at] & ~bits
        x += width + spacing


@compiled
def _within(place: int, size: "uint8") -> "uint8":
    return 0 if place < 0 else place if place < size else size


@compiled
def _rows(strip: int, top: "uint8", bottom: "uint8") -> "uint8":
    """The bits of a strip from the screen's row `top` to before `bottom`."""
    above, end = _within(top - 8 * strip, 8) & 15, _within(bottom - 8 * strip, 8) & 15
    return (1 << end) - 1 >> above << above & 255


@compiled
def _byte(data: bytes, at: int) -> "uint8":
    return data[at] if 0 <= at < len(data) else 0


@compiled
def _eight_rows(data: bytes, at: int, width: int, skipped: "uint8", is_reversed: bool) -> "uint8":
    """Of one column, from `skipped` rows into the strip that holds `at`."""
    bits = (_byte(data, at) | _byte(data, at + width) << 8) >> (skipped & 7) & 255
    if is_reversed:
        return _REVERSED_NIBBLES[bits & 15] << 4 | _REVERSED_NIBBLES[bits >> 4]
    return bits
