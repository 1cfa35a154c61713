"""Writes an animated GIF as its frames come, so that any length takes the same memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

from pillbox_base.files import replacing
from pillbox_emulator.picture import BLANK, HEIGHT, WIDTH, Picture

_PALETTE = bytes((24, 38, 32, 200, 220, 176))  # ink, paper
# GIFs count in hundredths of a second, and browsers slow down any frame shorter than two.
# Three shows every second frame of the console's sixty.
_SHORTEST = 3
_LONGEST = 65_535


@contextmanager
def write_gif(path: Path, scale: int = 3) -> Iterator["GifWriter"]:
    """`with write_gif(path) as gif:` and then `gif.add(picture, seconds)` after every frame."""
    with replacing(path) as file:
        writer = GifWriter(file, scale)
        yield writer
        writer.finish()


class GifWriter:
    def __init__(self, file: BinaryIO, scale: int) -> None:
        self._file = file
        self._scale = scale
        self._seconds = 0.0
        self._written = 0  # hundredths of a second
        self._shown: Image.Image | None = None
        self._pending: Picture | None = None  # waits until its duration is known
        self._latest = BLANK
        canvas = self._enlarged(Image.new("1", (WIDTH, HEIGHT)))
        file.writelines(GifImagePlugin.getheader(canvas, info={"loop": 0})[0])

    def add(self, picture: Picture, seconds: float = 1 / 60) -> None:
        if self._pending is None:
            self._pending = picture
        elif picture != self._pending and self._waited() >= _SHORTEST:
            self._write(self._pending, self._waited())
            self._pending = picture
        self._latest = picture
        self._seconds += seconds

    def finish(self) -> None:
        if self._pending not in (None, self._latest):
            self._write(self._pending or BLANK, _SHORTEST)
        self._write(self._latest, max(self._waited(), _SHORTEST))
        self._file.write(b";")

    def _waited(self) -> int:
        return round(self._seconds * 100) - self._written

    def _write(self, picture: Picture, hundredths: int) -> None:
        image = picture.image()
        box = (0, 0, WIDTH, HEIGHT)
        if self._shown:
            box = ImageChops.logical_xor(image, self._shown).getbbox() or (0, 0, 1, 1)
        corner = (box[0] * self._scale, box[1] * self._scale)
        duration = min(hundredths, _LONGEST) * 10
        patch = self._enlarged(image.crop(box))
        self._file.writelines(GifImagePlugin.getdata(patch, corner, duration=duration, disposal=1))
        self._shown = image
        self._written += hundredths

    def _enlarged(self, image: Image.Image) -> Image.Image:
        indexed = Image.frombytes("P", image.size, image.tobytes(), "raw", "P;1")
        indexed.putpalette(_PALETTE)
        return indexed.resize((image.width * self._scale, image.height * self._scale))
