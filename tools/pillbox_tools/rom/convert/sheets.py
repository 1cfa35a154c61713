"""Cuts a picture into frames by the JSON file that Aseprite or TexturePacker wrote for it.

The picture's setting `sheet` names that file: see `sheets_among`.
"""

import contextlib
import itertools
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from PIL import Image

from pillbox_tools.rom.convert.pictures import MAX_FRAMES, MAX_PIXELS
from pillbox_tools.rom.convert.source import MAX_FILE_BYTES, Source, read_text

_MAX_TAGGED = 8 * MAX_FRAMES


def cut_sheet(source: Source, picture: Image.Image) -> list[Image.Image]:
    """Frames that were trimmed or turned for packing are put back as they were drawn."""
    with _reading(source) as (sheet, document):
        listed = document["frames"]
        listed = list(listed.values()) if isinstance(listed, dict) else listed
        if not 0 < len(listed) <= MAX_FRAMES:
            raise sheet.error(f"it has {len(listed):,} frames, and a sprite has 1 to {MAX_FRAMES}")
        width, height = (
            max(each.get("sourceSize", each["frame"])[side] for each in listed) for side in "wh"
        )
        if width * height * len(listed) > MAX_PIXELS:
            raise sheet.error(f"its frames have more than {MAX_PIXELS:,} pixels")
        frames = [Image.new("LA", (width, height), (255, 0)) for _ in listed]
        for frame, each in zip(frames, listed, strict=True):
            x, y, across, down = (each["frame"][key] for key in "xywh")
            right, bottom = (
                (x + down, y + across) if each.get("rotated") else (x + across, y + down)
            )
            if not (0 <= x <= right <= picture.width and 0 <= y <= bottom <= picture.height):
                raise sheet.error(f"a frame lies outside {source.path.name}. Export both again.")
            part = picture.crop((x, y, right, bottom))
            if each.get("rotated"):
                part = part.transpose(Image.Transpose.ROTATE_90)
            place = each.get("spriteSourceSize", {})
            # Aseprite counts its inner padding in the frame, but not in the source's size.
            padding = (across - place.get("w", across)) // 2
            frame.paste(part, (place.get("x", 0) - padding, place.get("y", 0) - padding))
        return frames


def read_tags(source: Source, count: int) -> dict[str, list[int]]:
    """The frames of each of Aseprite's tags, in the order in which it plays them."""
    tags: dict[str, list[int]] = {}
    with _reading(source) as (sheet, document):
        for tag in document["meta"].get("frameTags", ()):
            if not 0 <= tag["from"] <= tag["to"] < count:
                continue  # Aseprite lists every tag, even when it exports only some of the frames
            # A name is part of a path in the ROM. Tags that share one play one after the other.
            name = re.sub(r"[^\w -]", "_", unicodedata.normalize("NFC", tag["name"]).lower()) or "_"
            tags.setdefault(name, []).extend(itertools.islice(_played(tag), _MAX_TAGGED + 1))
            if sum(map(len, tags.values())) > _MAX_TAGGED:
                raise sheet.error(f"its tags have more than {_MAX_TAGGED:,} frames in all")
    return tags


def _played(tag: dict[str, Any]) -> Iterator[int]:
    """All its repeats, or one round of a tag that has no end."""
    numbers = list(range(tag["from"], tag["to"] + 1))
    direction, repeat = tag.get("direction", "forward"), int(tag.get("repeat", 0))
    if direction.endswith("reverse"):
        numbers.reverse()
    if direction.startswith("pingpong") and len(numbers) > 1:
        one_round = numbers + numbers[-2:0:-1]
        count = 1 + repeat * (len(numbers) - 1)  # each way counts as a repeat
    else:
        one_round, count = numbers, repeat * len(numbers)
    return itertools.islice(itertools.cycle(one_round), count if repeat else len(one_round))


@contextlib.contextmanager
def _reading(source: Source) -> Iterator[tuple[Source, Any]]:
    sheet = source.other(source.path.parent / source.settings["sheet"])
    try:
        yield sheet, json.loads(read_text(sheet.path, MAX_FILE_BYTES))
    except json.JSONDecodeError as error:
        raise sheet.error(f"this is not valid JSON: {error.msg}", error.lineno) from None
    except (
        AttributeError,
        LookupError,
        OverflowError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        detail = f"{error} is missing" if isinstance(error, KeyError) else error
        raise sheet.error(f"this list of a sheet's frames is damaged ({detail})") from None
