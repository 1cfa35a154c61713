"""The display."""

import io as _io
from time import ticks_diff as _ticks_diff

from pillbox import compiled
from thumby import clock as _clock
from thumby import drawing as _drawing
from thumby import fonts as _fonts
from thumby import picture as _picture
from thumby.lib.thumbyButton import _update_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHOW_US = 1000  # about what Thumby takes to send a picture


class Panel:
    def __init__(self) -> None:
        self.width, self.height = _drawing.WIDTH, _drawing.HEIGHT
        self.buffer = bytearray(_picture.PLANE_BYTES)

    def show(self) -> None:
        _picture.present(self.buffer)
        _clock.wait_us(_SHOW_US)

    def invert(self, is_inverted: object) -> None:
        _picture.is_panel_inverted = bool(is_inverted)
        _picture.is_stale = True

    def contrast(self, level: int) -> None:
        """The player sets that, in the system menu."""

    def poweron(self) -> None:
        _picture.is_on = _picture.is_stale = True

    def poweroff(self) -> None:
        _picture.is_on = False
        _picture.is_stale = True


class GraphicsClass:
    def __init__(self) -> None:
        self.display = Panel()
        self.width, self.height = _drawing.WIDTH, _drawing.HEIGHT
        self.frameRate: float = 0
        self.lastUpdateEnd = 0
        self._font_files: dict[str, bytes] = {"/lib/font5x7.bin": _fonts.FONT_5X7}
        self.setFont("/lib/font5x7.bin", 5, 7, 1)

    def setFont(self, fontFile: str, width: int, height: int, space: int) -> None:
        if fontFile not in self._font_files:
            with open(fontFile, "rb") as file:
                self._font_files[fontFile] = file.read()
        self._font = self._font_files[fontFile]
        self.textBitmapSource = fontFile
        self.textBitmapFile = self._font_stream = _io.BytesIO(self._font)
        self.textWidth, self.textHeight, self.textSpaceWidth = width, height, space
        self.textBitmap = bytearray(width)
        self.textCharCount = len(self._font) // width

    def setFPS(self, newFrameRate: float) -> None:
        self.frameRate = newFrameRate

    def brightness(self, setting: int) -> None:
        """The player sets that, in the system menu."""

    def update(self) -> None:
        _picture.present(self.display.buffer)
        passed_ms = _ticks_diff(_clock.now_ms(), self.lastUpdateEnd)
        if self.frameRate > 0:
            left_ms = round(1000 / self.frameRate) - passed_ms
            _clock.wait_us(1000 * left_ms if left_ms > 0 else _SHOW_US, _update_all)
        else:  # as fast as the screen shows them
            _clock.wait_us(_clock.FRAME_US - 1000 * passed_ms if passed_ms < 16 else _SHOW_US)
        self.lastUpdateEnd = _clock.now_ms()

    @compiled
    def fill(self, color: "Any") -> None:
        screen: bytearray = self.display.buffer
        byte = 255 if _plain(color) else 0
        for at in range(len(screen)):
            screen[at] = byte

    @compiled
    def setPixel(self, x: int, y: int, color: "Any") -> None:
        _drawing.plot(self.display.buffer, x, y, _plain(color))

    @compiled
    def getPixel(self, x: int, y: int) -> int:
        screen: bytearray = self.display.buffer
        if 0 <= x < _drawing.WIDTH and 0 <= y < _drawing.HEIGHT:
            return screen[(y >> 3) * _drawing.WIDTH + x] >> (y & 7) & 1
        return 0

    @compiled
    def drawLine(self, x1: int, y1: int, x2: int, y2: int, color: "Any") -> None:
        _drawing.line(self.display.buffer, x1, y1, x2, y2, _plain(color))

    @compiled
    def drawRectangle(self, x: int, y: int, width: int, height: int, color: "Any") -> None:
        screen: bytearray = self.display.buffer
        right: int = x + width - 1
        bottom: int = y + height - 1
        left, top = min(x, right), min(y, bottom)
        for row in y, bottom:
            _drawing.box(screen, left, row, abs(width - 1) + 1, 1, _plain(color))
        for column in x, right:
            _drawing.box(screen, column, top, 1, abs(height - 1) + 1, _plain(color))

    @compiled
    def drawFilledRectangle(self, x: int, y: int, width: int, height: int, color: "Any") -> None:
        _drawing.box(self.display.buffer, x, y, width, height, _plain(color))

    @compiled
    def drawText(self, text: "Any", x: int, y: int, color: "Any") -> None:
        if self.textBitmapFile is not self._font_stream:
            self._read_games_font()
        width, height, spacing = self.textWidth, self.textHeight, self.textSpaceWidth
        screen, codes = self.display.buffer, _bytes_of(text)
        _drawing.text(screen, codes, x, y, _plain(color), self._font, width, height, spacing)

    @compiled
    def blit(
        self,
        data: "Any",
        x: int,
        y: int,
        w: int,
        h: int,
        key: "Any",
        mirrorX: "Any",
        mirrorY: "Any",
    ) -> None:
        screen = self.display.buffer
        _drawing.blit(
            screen, _bytes_of(data), x, y, w, h, _plain(key), mirrorX == 1, mirrorY == 1, None
        )

    @compiled
    def blitWithMask(
        self,
        data: "Any",
        x: int,
        y: int,
        w: int,
        h: int,
        key: "Any",
        mirrorX: "Any",
        mirrorY: "Any",
        mask: "Any",
    ) -> None:
        screen, bits, shape = self.display.buffer, _bytes_of(data), _bytes_of(mask)
        _drawing.blit(screen, bits, x, y, w, h, _plain(key), mirrorX == 1, mirrorY == 1, shape)

    @compiled
    def drawSprite(self, s: "Any") -> None:
        self.blit(s.bitmap, int(s.x), int(s.y), s.width, s.height, s.key, s.mirrorX, s.mirrorY)

    @compiled
    def drawSpriteWithMask(self, s: "Any", m: "Any") -> None:
        x, y = int(s.x), int(s.y)
        self.blitWithMask(s.bitmap, x, y, s.width, s.height, s.key, s.mirrorX, s.mirrorY, m.bitmap)

    def _read_games_font(self) -> None:
        """The game has put a stream of its own in the place of ours."""
        self._font_stream = self.textBitmapFile
        self._font_stream.seek(0)
        font = bytearray(self.textWidth * (self.textCharCount + 1))
        self._font_stream.readinto(font)
        self._font = bytes(font)


@compiled
def _plain(number: "Any") -> int:
    """Games often pass bools, which an annotation would take a slow path for."""
    return 1 if number is True else 0 if number is False else number


@compiled
def _bytes_of(buffer: "Any") -> "Any":
    if isinstance(buffer, (bytearray, bytes)):
        return buffer
    return buffer.encode() if isinstance(buffer, str) else bytes(memoryview(buffer))


display = GraphicsClass()
