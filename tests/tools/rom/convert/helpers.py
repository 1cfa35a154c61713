"""Pictures as rows of `#` (ink), `o` (paper) and `.` (transparent), and ways to compare them."""

import io

from PIL import Image

from pillbox_tools.rom import convert
from pillbox_tools.rom.convert.encode import encode_sprite
from pillbox_tools.rom.convert.source import Source, warn

_PIXELS = {"#": (0, 255), "o": (255, 255), ".": (255, 0)}


def picture(rows):
    """From rows with spaces between them, such as "#o .#"."""
    rows = rows.split()
    image = Image.new("LA", (len(rows[0]), len(rows)))
    image.putdata([_PIXELS[pixel] for pixel in "".join(rows)])
    return image


def sprite(*frames):
    return encode_sprite([picture(frame) for frame in frames])


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def converted(folder, name, content, **settings):
    """Writes one file and converts it. Gives its parts."""
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    source = Source(path, lambda asked: settings if asked == path else {})
    parts = convert.convert(source, convert.converter_for(path).function)
    for warning in source.warnings:
        warn(path, warning)
    return parts
