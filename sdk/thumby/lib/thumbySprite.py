"""Sprites."""

import os as _os


class Sprite:
    def __init__(
        self,
        width: int,
        height: int,
        bitmapData: object,
        x: float = 0,
        y: float = 0,
        key: int = -1,
        mirrorX: bool = False,
        mirrorY: bool = False,
    ) -> None:
        self.width, self.height = width, height
        self.x, self.y = x, y
        self.key = key
        self.mirrorX, self.mirrorY = mirrorX, mirrorY
        self.bitmapSource = bitmapData
        self.bitmapByteCount = count = width * -(-height // 8)
        self.currentFrame = 0
        self.frameCount = 1
        self.bitmap: bytearray | memoryview
        if isinstance(bitmapData, str):
            self.frameCount = _os.stat(bitmapData)[6] // count
            self.bitmap = bytearray(count)
            self.file = open(bitmapData, "rb")  # noqa: SIM115
            self.file.readinto(self.bitmap)
        elif isinstance(bitmapData, bytearray):
            self.frameCount = len(bitmapData) // count
            self.bitmap = bitmapData if len(bitmapData) == count else memoryview(bitmapData)[:count]

    def getFrame(self) -> int:
        return self.currentFrame

    def setFrame(self, frame: int) -> None:
        if frame < 0 or frame % self.frameCount == self.currentFrame:
            return
        self.currentFrame = frame % self.frameCount
        start = self.currentFrame * self.bitmapByteCount
        if isinstance(self.bitmapSource, str):
            self.file.seek(start)
            self.file.readinto(self.bitmap)
        elif isinstance(self.bitmapSource, bytearray):
            self.bitmap = memoryview(self.bitmapSource)[start : start + self.bitmapByteCount]
