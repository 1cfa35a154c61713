"""Reads picture files, and reduces them to ink, paper and transparent."""

import io
import warnings
from collections.abc import Iterable, Iterator

from PIL import (
    Image,
    ImageChops,
    ImageColor,
    ImageFile,
    ImageOps,
    ImageSequence,
    UnidentifiedImageError,
)

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.source import HEAP_BYTES, Settings, Source

MAX_PIXELS = 50_000_000  # in all frames together; a phone's photograph fits
MAX_FRAMES = 1024
COLOUR_KEYS = ("threshold", "invert", "dither")

_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "WEBP")
_HALF = 128
_LEAST_CONTRAST = 16  # less is the noise of a plain ground


def read_picture(
    source: Source, transparent: str | None = None, whole: bool = False
) -> list[Image.Image]:
    """A file's frames in greys with alpha (mode "LA"), the same however they were saved.

    `whole` says that every pixel will go to the console, so that too many are refused unread.
    """
    content = source.content()
    transparent = source.settings.get("transparent", transparent)
    try:
        key = ImageColor.getrgb(transparent)[:3] if transparent else None
    except ValueError:
        raise source.error(f'transparent = "{transparent}" is no colour like "#ff00ff"') from None
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of large sizes
            return [_in_greys(frame, key) for frame in _decode(source, content, whole)]
    except PillboxError:
        raise
    except Image.DecompressionBombError:
        raise _too_large(source) from None
    except UnidentifiedImageError:
        raise source.error("this is not a PNG, BMP, GIF, JPEG or WebP picture") from None
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        raise source.error(f"the picture is damaged ({error})") from error


def _too_large(source: Source) -> PillboxError:
    return source.error(
        f"the picture is too large: the limits are {MAX_PIXELS:,} pixels and {MAX_FRAMES} frames"
    )


def _decode(source: Source, content: bytes, whole: bool) -> Iterator[Image.Image]:
    picture = Image.open(io.BytesIO(content), formats=_FORMATS)
    if whole and picture.width * picture.height // 8 > HEAP_BYTES:
        raise source.error(
            f"a picture of {picture.width}x{picture.height} is too large for the console's heap of "
            f"{HEAP_BYTES:,} bytes. Shrink it, or set fit = [128, 64] for it in rom.toml."
        )
    # A photograph's further pictures are previews, and an APNG's default picture is a poster.
    frames: Iterable[Image.Image] = ImageSequence.Iterator(picture)
    if picture.format == "MPO":
        frames = [picture]
    first = 1 if picture.info.get("default_image") else 0
    if picture.format == "BMP" and picture.width * picture.height <= MAX_PIXELS:
        frames = [_with_bmp_alpha(picture, content)]
    png_depth = content[24] if picture.format == "PNG" else 8
    pixels = 0
    for index, frame in enumerate(frames):
        pixels += frame.width * frame.height
        if pixels > MAX_PIXELS or index >= MAX_FRAMES:
            raise _too_large(source)
        if index >= first:
            yield _in_rgba(ImageOps.exif_transpose(frame), png_depth)


def _with_bmp_alpha(picture: ImageFile.ImageFile, content: bytes) -> Image.Image:
    """Many programs put alpha in a plain BMP's fourth byte. The others leave it 0 throughout."""
    _, _, offset, layout = picture.tile[0]
    if picture.info["compression"] or not isinstance(layout, tuple) or layout[0] != "BGRX":
        return picture
    rgba = Image.frombytes("RGBA", picture.size, content[offset:], "raw", "BGRA", *layout[1:])
    return rgba if rgba.getchannel("A").getbbox() else picture


def _in_rgba(frame: Image.Image, depth: int) -> Image.Image:
    """Pillow clips 16-bit greys, and leaves a PNG's transparent colour at the file's depth."""
    key = frame.info.get("transparency")
    if frame.mode.startswith("I"):
        wide = frame.convert("I")
        grey = wide.point([level >> 8 for level in range(65536)], "L")
        alpha = wide.point([0 if level == key else 255 for level in range(65536)], "L")
        return Image.merge("RGBA", (grey, grey, grey, alpha))
    if frame.mode == "RGB" and key and depth == 16:
        frame.info["transparency"] = tuple(level >> 8 for level in key)
    elif frame.mode == "L" and key and key < 2**depth:
        frame.info["transparency"] = key * 255 // (2**depth - 1)
    return frame.convert("RGBA")


def _in_greys(frame: Image.Image, key: tuple[int, ...] | None) -> Image.Image:
    greys = frame.convert("LA")
    if key:
        differences = ImageChops.difference(frame.convert("RGB"), Image.new("RGB", frame.size, key))
        mask = _from_level(1, _from_level(1, differences).convert("L"))
        greys.putalpha(ImageChops.darker(greys.getchannel("A"), mask))
    return greys


def _from_level(least: int, picture: Image.Image) -> Image.Image:
    """255 where a channel has at least this level, and 0 elsewhere."""
    return picture.point(lambda level: 255 if level >= least else 0)


def shrink(frame: Image.Image, width: int, height: int) -> Image.Image:
    """The frame in its own proportions, made smaller if it is larger than the box."""
    scale = min(width / frame.width, height / frame.height)
    if scale >= 1:
        return frame
    size = (max(1, round(frame.width * scale)), max(1, round(frame.height * scale)))
    return frame.resize(size, Image.Resampling.BOX)


def in_ink_and_paper(
    source: Source, frames: list[Image.Image], as_drawn: bool = False
) -> list[Image.Image]:
    """Dark is ink, unless rom.toml says otherwise or that would leave the whole file blank.

    `as_drawn` is for text art, where paper alone is meant as paper.
    """
    settings = source.settings if as_drawn else colour_settings(source, frames)
    return [in_two_colours(frame, settings) for frame in frames]


def colour_settings(source: Source, frames: list[Image.Image]) -> Settings:
    """Those of rom.toml, or if it has none, those with which the frames will show."""
    if source.settings.keys() & COLOUR_KEYS:
        return source.settings
    greys: set[int] = set()
    has_ground = False
    for frame in frames:
        grey, alpha = frame.split()
        counts = grey.histogram(_from_level(_HALF, alpha))
        greys.update(level for level, count in enumerate(counts) if count)
        has_ground |= sum(counts) < frame.width * frame.height
    if not greys or min(greys) < _HALF:
        return {}
    if has_ground:
        source.warnings.append(
            "it is all light on a transparent ground, so it is drawn in ink. In rom.toml, "
            "invert = true for it says that this is meant, and invert = false makes it paper."
        )
        return {"invert": True}
    if max(greys) - min(greys) >= _LEAST_CONTRAST:
        threshold = (min(greys) + max(greys) + 1) // 2
        source.warnings.append(
            "it is all light, so its darker shades are drawn in ink. In rom.toml, dither = true "
            f"for it shows the greys, and threshold = {threshold} says that this is meant."
        )
        return {"threshold": threshold}
    if max(greys) <= 255 - _LEAST_CONTRAST:
        source.warnings.append(
            "it is all of one light shade, so it is blank paper. In rom.toml, dither = true for it "
            "shows the grey, invert = true makes it ink, and invert = false keeps it as paper."
        )
    return {}


def in_two_colours(frame: Image.Image, settings: Settings) -> Image.Image:
    """Each pixel as ink (L 0), paper (L 255) or transparent (A 0, L 255)."""
    grey, alpha = frame.split()
    alpha = _from_level(_HALF, alpha)
    threshold = settings.get("threshold", _HALF)
    grey = grey.point(lambda level: min(255, max(0, level + _HALF - threshold)))
    if settings.get("invert"):
        grey = ImageChops.invert(grey)
    # Colours hidden under transparent pixels differ between editors, and dithering would show them.
    hidden = ImageChops.invert(alpha)
    grey = ImageChops.lighter(grey, hidden)
    if settings.get("dither"):
        grey = ImageChops.lighter(grey.convert("1").convert("L"), hidden)
    else:
        grey = _from_level(_HALF, grey)
    return Image.merge("LA", (grey, alpha))
