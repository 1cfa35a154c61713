"""The picture that the game last presented, and how it is put on the console's screen."""

from pillbox import compiled
from pillbox._draw.canvas import ALL_ROWS, WIDTH, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import uint8, uint32

PLANE_BYTES = 360

_COLUMNS = 72
_FILLED_COLUMNS = 115  # 1.6 times as many, as 64 rows are of 40
_HALF = 0xFFFFF  # 20 rows

_lit = bytearray(PLANE_BYTES)
_grey = bytearray(PLANE_BYTES)  # where this has a one, a lit pixel is light and an unlit one dark
# Five rows stretched to eight.
_STRETCHED = bytes(
    sum((rows >> (10 * row + 5) // 16 & 1) << row for row in range(8)) for rows in range(32)
)

is_stale = is_on = True
is_panel_inverted = False


def present(lit: "bytearray | memoryview", grey: "memoryview | None" = None) -> None:
    global is_stale
    _lit[:] = lit if len(lit) == PLANE_BYTES else bytes(lit)[:PLANE_BYTES]
    if grey:
        _grey[:] = grey
        _keep_thin_lines()
    else:
        _clear_grey()
    is_stale = True


def draw(fills_screen: bool, is_inverted: bool) -> None:
    global is_stale
    if is_stale:
        is_stale = False
        _redraw(fills_screen, is_inverted, is_panel_inverted, is_on)


@compiled
def _clear_grey() -> None:
    for at in range(PLANE_BYTES):
        _grey[at] = 0


@compiled
def _keep_thin_lines() -> None:
    """Dither would lose most of dark grey text. So a grey pixel between two unlit ones is light."""
    for at in range(PLANE_BYTES):
        if not _grey[at]:
            continue
        beside = _dark(at - 1) & _dark(at + 1) if 0 < at % _COLUMNS < _COLUMNS - 1 else 0
        above = _dark(at) << 1 | _dark(at - _COLUMNS) >> 7
        below = _dark(at) >> 1 | _dark(at + _COLUMNS) << 7
        _lit[at] |= _grey[at] & (beside | above & below)


@compiled
def _dark(at: int) -> "uint8":
    return ~(_lit[at] | _grey[at]) & 255 if 0 <= at < PLANE_BYTES else 0


@compiled
def _redraw(fills_screen: bool, is_inverted: bool, inverts_panel: bool, is_shown: bool) -> None:
    columns = _FILLED_COLUMNS if fills_screen else _COLUMNS
    left = (WIDTH - columns) // 2
    border = ALL_ROWS if is_inverted else 0
    flipped = _HALF if inverts_panel else 0
    for x in range(WIDTH):
        if not (is_shown and left <= x < left + columns):
            words[2 * x] = words[2 * x + 1] = border
            continue
        column = (10 * (x - left) + 5) // 16 if fills_screen else x - left
        for half in range(2):
            lit = _placed(_half_column(_lit, column, half) ^ flipped, half, fills_screen)
            if grey := _half_column(_grey, column, half):
                # A quarter of the pixels differ from what the first plane says.
                lit ^= _placed(grey, half, fills_screen) & 0x11111111 << 2 * (x & 1)
            words[2 * x + half] = lit ^ border


@compiled
def _half_column(plane: bytearray, x: int, half: int) -> "uint32":
    middle = plane[2 * _COLUMNS + x]
    if half:
        return middle >> 4 | plane[3 * _COLUMNS + x] << 4 | plane[4 * _COLUMNS + x] << 12
    return plane[x] | plane[_COLUMNS + x] << 8 | (middle & 15) << 16


@compiled
def _placed(rows: "uint32", half: int, fills_screen: bool) -> "uint32":
    """Twenty of the game's rows, as they lie in that half of the screen."""
    if not fills_screen:
        return rows if half else (rows & _HALF) << 12
    table: bytes = _STRETCHED
    upper = table[rows & 31] | table[rows >> 5 & 31] << 8
    return upper | table[rows >> 10 & 31] << 16 | table[rows >> 15 & 31] << 24
