"""Makes sprites and covers from pictures and text art."""

import re

from PIL import Image

from pillbox_tools.rom.convert import SHEET
from pillbox_tools.rom.convert.art import Section, read_art
from pillbox_tools.rom.convert.encode import encode_sprite
from pillbox_tools.rom.convert.pictures import MAX_FRAMES, in_ink_and_paper, read_picture, shrink
from pillbox_tools.rom.convert.sheets import cut_sheet, read_tags
from pillbox_tools.rom.convert.source import Source

COVER_SIZE = 48


def convert_picture(source: Source) -> dict[str, bytes]:
    frames = read_frames(source)
    sprites = {"": encode_sprite(frames)}
    if _has_sheet(source):
        for name, numbers in read_tags(source, len(frames)).items():
            sprites[name] = encode_sprite([frames[number] for number in numbers])
    return sprites


def convert_art(source: Source) -> dict[str, bytes]:
    sprites: dict[str, bytes] = {}
    for section in read_art(source):
        name = section.name.lower()
        if not re.fullmatch(r"[\w -]*", name):
            raise source.error("a name may hold letters, digits, spaces, _ and -", section.line)
        if name in sprites:
            raise source.error(f"there is already a [{section.name}]", section.line)
        sprites[name] = encode_sprite(_art_frames(source, section))
    return sprites


def convert_cover(source: Source) -> dict[str, bytes]:
    frame = shrink(_grey_frames(source, whole=False)[0], COVER_SIZE, COVER_SIZE)
    return {"": encode_sprite(in_ink_and_paper(source, [frame], _is_art(source)))}


def read_frames(source: Source) -> list[Image.Image]:
    """Every frame of a picture or of text art, as the encoders take them."""
    settings = source.settings
    frames = _grey_frames(source, whole=not settings.keys() & {"fit", "frames"})
    if "fit" in settings:
        frames = [shrink(frame, *settings["fit"]) for frame in frames]
    return in_ink_and_paper(source, frames, _is_art(source))


def _is_art(source: Source) -> bool:
    return source.path.suffix.lower() == ".art"


def _has_sheet(source: Source) -> bool:
    """Frames that rom.toml gives win over those of a JSON file."""
    return "sheet" in source.settings and not source.settings.keys() & SHEET


def _grey_frames(source: Source, whole: bool) -> list[Image.Image]:
    if _is_art(source):
        return [frame for section in read_art(source) for frame in _art_frames(source, section)]
    if _has_sheet(source):
        return cut_sheet(source, read_picture(source)[0])
    return cut_frames(source, read_picture(source, whole=whole))


def _art_frames(source: Source, section: Section) -> list[Image.Image]:
    check_one_size(source, section)
    return cut_frames(source, section.frames)


def check_one_size(source: Source, section: Section) -> None:
    sizes = [f"{len(rows[0])}x{len(rows)}" for block in section.blocks for rows in block.frames]
    for size, line in zip(sizes, section.frame_lines, strict=True):
        if size != sizes[0]:
            raise source.error(
                f"a frame here is {size}, but the first is {sizes[0]}. "
                "To start another sprite, put a [name] above it.",
                line,
            )


def cut_frames(source: Source, sheets: list[Image.Image]) -> list[Image.Image]:
    """The frames of each sheet, in reading order."""
    sheet_width, sheet_height = sheets[0].size
    width, height, count = plan_cuts(source, sheets[0].size, len(sheets))
    return [
        sheet.crop((x, y, x + width, y + height))
        for sheet in sheets
        for y in range(0, sheet_height, height)
        for x in range(0, sheet_width, width)
    ][:count]


def plan_cuts(source: Source, size: tuple[int, int], sheets: int) -> tuple[int, int, int]:
    """The width, the height and the number of the frames in so many sheets of this size."""
    settings = source.settings
    sheet_width, sheet_height = size
    count = settings.get("frames")
    width = settings.get("frame_width", sheet_width)
    height = settings.get("frame_height", sheet_height)
    if count and sheets == 1 and not settings.keys() & {"frame_width", "frame_height"}:
        if sheet_width % count:
            raise source.error(f"its width of {sheet_width} does not divide into {count} frames")
        width //= count
    if sheet_width % width or sheet_height % height:
        raise source.error(
            f"a picture of {sheet_width}x{sheet_height} does not divide into frames of "
            f"{width}x{height}"
        )
    found = sheets * (sheet_width // width) * (sheet_height // height)
    if count and count > found:
        raise source.error(f"rom.toml asks for {count} frames, but it has {found}")
    if found > MAX_FRAMES:
        raise source.error(f"it has {found:,} frames, and the limit is {MAX_FRAMES}")
    return width, height, count or found
