"""Packs the built-in fonts into a module of the SDK. Run it after editing a sheet in sdk/fonts.

A sheet is made of blocks, parted by blank lines: a line of characters (␣ is the space), then
their pictures side by side, with # for ink. Each gets one blank column after it.
"""

from pathlib import Path

from PIL import Image

from pillbox_tools.rom.convert.encode import encode_font

FOLDER = Path(__file__).parents[2] / "sdk" / "fonts"
MODULE = FOLDER.parent / "pillbox" / "_draw" / "glyphs.py"
SHEETS = ("default", "tiny")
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
        character: Image.frombytes(
            "L", (len(rows[0]), len(rows)), bytes(255 * (mark != "#") for mark in "".join(rows))
        )
        for character, rows in read_sheet(name).items()
    }
    return encode_font(images[" "].height, images)


def module_text() -> str:
    lines = ['"""The built-in fonts. Generated from sdk/fonts by tools/scripts/pack_fonts.py."""']
    for name in SHEETS:
        data = pack(name)
        lines += ["", f"{name.upper()} = ("]
        for at in range(0, len(data), BYTES_PER_LINE):
            escaped = "".join(f"\\x{byte:02x}" for byte in data[at : at + BYTES_PER_LINE])
            lines.append(f'    b"{escaped}"')
        lines.append(")")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    MODULE.write_text(module_text(), encoding="utf-8")
