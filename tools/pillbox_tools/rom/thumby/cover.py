"""A Thumby game's cover: a little handheld, with its title picture or initials."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from pillbox_base import paths
from pillbox_base.console_modules import console_module
from pillbox_tools.rom.convert.encode import encode_sprite

_SIDE = 48
_SCREEN = (48, 27)
_INK, _PAPER = 0, 255
_LARGEST_PICTURE = 4_000_000  # pixels


def cover_of(folder: Path, title: str) -> bytes:
    cover = Image.new("L", (_SIDE, _SIDE), _PAPER)
    cover.paste(_title_picture(folder / "arcade_title_image.png") or _initials(title), (0, 1))
    pen = ImageDraw.Draw(cover)
    pen.line((0, 29, _SIDE, 29), _INK)
    pen.rectangle((5, 37, 17, 40), _INK)
    pen.rectangle((10, 33, 13, 44), _INK)
    pen.ellipse((27, 38, 33, 44), _INK)
    pen.ellipse((36, 33, 42, 39), _INK)
    return encode_sprite([cover])


def _title_picture(path: Path) -> Image.Image | None:
    """None if it is missing or damaged. Lit pixels become ink, as they do in the game."""
    if path.is_symlink() or not path.is_file():
        return None
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            if picture.width * picture.height > _LARGEST_PICTURE:
                return None
            small = picture.convert("RGBA").convert("L").resize(_SCREEN, Image.Resampling.BOX)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None
    return ImageOps.invert(small)


def _initials(title: str) -> Image.Image:
    words = title.encode("ascii", "ignore").decode().split() or ["?"]
    letters = "".join(word[0] for word in words[:3]).upper() if words[1:] else words[0][:3]
    font = console_module(paths.THUMBY / "fonts.py").FONT_5X7
    picture = Image.new("L", _SCREEN, _PAPER)
    pen, left = ImageDraw.Draw(picture), (_SCREEN[0] - 12 * len(letters)) // 2 + 1
    for place, letter in enumerate(letters):
        for column, bits in enumerate(font[5 * (ord(letter) - 32) :][:5]):
            for row in (row for row in range(7) if bits >> row & 1):
                x, y = left + 12 * place + 2 * column, 7 + 2 * row
                pen.rectangle((x, y, x + 1, y + 1), _INK)
    return picture
