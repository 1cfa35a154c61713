"""Packs the built-in fonts into modules of the SDK. Run it after editing a sheet in sdk/fonts.

A sheet is made of blocks, parted by blank lines: a line of characters (␣ is the space), then
their pictures side by side, with # for ink. Each gets one blank column after it.
"""

from pathlib import Path

from PIL import Image

from pillbox_tools.rom.convert.encode import encode_font

FOLDER = Path(__file__).parents[2] / "sdk" / "fonts"
MODULE = FOLDER.parent / "pillbox" / "_draw" / "glyphs.py"
SHEETS = ("default", "tiny")
THUMBY_MODULE = FOLDER.parent / "thumby" / "fonts.py"
THUMBY_SIZES = ("3x5", "5x7", "8x8")
BYTES_PER_LINE = 22
# What word processors put in text. Each shares a plain character's picture, for four bytes.
LOOK_ALIKES = dict(zip("\u00a0\u2013\u2014\u2018\u2019\u201c\u201d", " --''\"\"", strict=True))


def read_sheet(name: str) -> dict[str, list[str]]:
    """Each character's rows."""
    glyphs = {}
    for block in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").split("\n\n"):
        for character, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            glyphs[character.replace("␣", " ")] = [row + "." for row in rows]
    return glyphs | {fancy: glyphs[plain] for fancy, plain in LOOK_ALIKES.items()}


def pack(name: str) -> bytes:
    images = {
        character: Image.frombytes("L", (len(rows[0]), len(rows)), _shades(rows))
        for character, rows in read_sheet(name).items()
    }
    return encode_font(images[" "].height, images)


def _shades(rows: list[str]) -> bytes:
    return bytes(0 if mark == "#" else 255 for mark in "".join(rows))


def pack_for_thumby(size: str) -> bytes:
    """From the space on, a byte for each column with the top in bit 0, and no blank column."""
    glyphs = read_sheet(f"thumby-{size}")
    characters = [*map(chr, range(32, 127)), "█"]
    return bytes(
        sum(1 << row for row, mark in enumerate(column) if mark == "#")
        for character in characters
        for column in list(zip(*glyphs[character], strict=True))[:-1]
    )


def module_text() -> str:
    return _text("The built-in fonts", {name.upper(): pack(name) for name in SHEETS})


def thumby_module_text() -> str:
    fonts = {f"FONT_{size.upper()}": pack_for_thumby(size) for size in THUMBY_SIZES}
    return _text("The fonts for Thumby's games", fonts)


def _text(title: str, fonts: dict[str, bytes]) -> str:
    lines = [f'"""{title}. Generated from sdk/fonts by tools/scripts/pack_fonts.py."""']
    for name, data in fonts.items():
        lines += ["", f"{name} = ("]
        for at in range(0, len(data), BYTES_PER_LINE):
            escaped = "".join(f"\\x{byte:02x}" for byte in data[at : at + BYTES_PER_LINE])
            lines.append(f'    b"{escaped}"')
        lines.append(")")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    MODULE.write_text(module_text(), encoding="utf-8")
    THUMBY_MODULE.write_text(thumby_module_text(), encoding="utf-8")
