import struct
import zlib

import pytest
from PIL import Image

from pillbox_base.errors import PillboxError
from tests.tools.rom.convert.helpers import converted, picture, saved, sprite

OPAQUE = "#oo#o o##oo ooo##"
MASKED = "#o.#o .##o. oo.##"


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(rows, colour_type, depth, samples, extra=b"", interlaced=False):
    """A PNG of any kind, written without Pillow. `samples` gives the channels of each character."""
    rows = rows.split()
    passes = [(0, 0, 1, 1)]
    if interlaced:
        passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4)]
        passes += [(1, 0, 2, 2), (0, 1, 1, 2)]
    data = b""
    for left, top, step_x, step_y in passes:
        for row in filter(None, (row[left::step_x] for row in rows[top::step_y])):
            bits = "".join(f"{value:0{depth}b}" for pixel in row for value in samples[pixel])
            bits += "0" * (-len(bits) % 8)
            data += b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, colour_type, 0, 0, interlaced)
    body = chunk(b"IHDR", header) + extra + chunk(b"IDAT", zlib.compress(data))
    return b"\x89PNG\r\n\x1a\n" + body + chunk(b"IEND", b"")


def every_png():
    for depth in (2, 4, 8, 16):
        top = 2**depth - 1
        dark, light, key = top // 3, top - top // 3, top // 4
        grey = {"#": [dark], "o": [light], ".": [key]}
        yield OPAQUE, 0, depth, grey, b""
        yield MASKED, 0, depth, grey, chunk(b"tRNS", struct.pack(">H", key))
        swapped = grey | {"#": [key], ".": [dark]}
        yield MASKED, 0, depth, swapped, chunk(b"tRNS", struct.pack(">H", dark))
        if depth <= 8:
            palette = chunk(b"PLTE", bytes([250, 240, 90, 0, 0, 0, 20, 20, 90]))
            indices = {"o": [0], ".": [1], "#": [2]}
            yield OPAQUE, 3, depth, indices, palette
            yield MASKED, 3, depth, indices, palette + chunk(b"tRNS", b"\xff\x00")
            yield MASKED, 3, depth, indices, palette + chunk(b"tRNS", b"\xc0\x30\xf0")
        if depth >= 8:
            colour = {pixel: values * 3 for pixel, values in grey.items()}
            alpha = {"#": [top], "o": [light], ".": [dark]}
            yield OPAQUE, 2, depth, colour, b""
            yield MASKED, 2, depth, colour, chunk(b"tRNS", struct.pack(">3H", key, key, key))
            yield MASKED, 4, depth, {pixel: grey[pixel] + alpha[pixel] for pixel in alpha}, b""
            yield MASKED, 6, depth, {pixel: colour[pixel] + alpha[pixel] for pixel in alpha}, b""
    yield OPAQUE, 0, 1, {"#": [0], "o": [1]}, b""
    yield "#.. .##", 0, 1, {"#": [0], ".": [1]}, chunk(b"tRNS", b"\0\1")
    yield "o.. .oo", 0, 1, {"o": [1], ".": [0]}, chunk(b"tRNS", b"\0\0")
    yield OPAQUE, 3, 1, {"#": [1], "o": [0]}, chunk(b"PLTE", b"\xff\xff\xff\0\0\0")


@pytest.mark.parametrize("interlaced", [False, True])
def test_every_kind_of_png_gives_the_same_sprite(tmp_path, interlaced):
    for rows, *kind in every_png():
        content = png(rows, *kind, interlaced=interlaced)
        assert converted(tmp_path, "a.png", content, invert=False)[""] == sprite(rows), kind


@pytest.mark.parametrize(
    ("name", "mode", "rows"),
    [
        *(("a.bmp", mode, OPAQUE) for mode in ("1", "L", "P", "RGB")),
        ("a.bmp", "RGBA", MASKED),
        ("a.GIF", "L", OPAQUE),
        ("a.gif", "RGBA", MASKED),
        ("a.webp", "RGBA", MASKED),
    ],
)
def test_other_formats_give_the_same_sprite(tmp_path, name, mode, rows):
    content = saved(picture(rows).convert("RGBA").convert(mode), name[2:].upper(), lossless=True)
    assert converted(tmp_path, name, content)[""] == sprite(rows)


def test_the_unused_fourth_byte_of_a_bmp_is_not_alpha(tmp_path):
    image = picture(OPAQUE).convert("RGBA")
    image.putalpha(0)
    assert converted(tmp_path, "a.bmp", saved(image, "BMP"))[""] == sprite(OPAQUE)


@pytest.mark.parametrize(("kind", "disposal"), [("GIF", 2), ("PNG", 1)])
def test_an_animation_gives_its_frames(tmp_path, kind, disposal):
    frames = ["#o. ...", ".#o ...", "... o##"]
    first, *rest = (picture(frame).convert("RGBA") for frame in frames)
    content = saved(first, kind, save_all=True, append_images=rest, disposal=disposal)
    assert converted(tmp_path, f"a.{kind}", content)[""] == sprite(*frames)


def test_exif_rotation_is_applied(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    content = saved(picture(MASKED).transpose(Image.Transpose.ROTATE_90), exif=exif)
    assert converted(tmp_path, "a.png", content)[""] == sprite(MASKED)


@pytest.mark.parametrize(
    ("settings", "frames"),
    [
        ({"frames": 2}, ["#o .#", "o. ##"]),
        ({"frame_width": 2}, ["#o .#", "o. ##"]),
        ({"frame_height": 1}, ["#oo.", ".###"]),
        ({"frame_width": 2, "frame_height": 1, "frames": 3}, ["#o", "o.", ".#"]),
        ({"invert": True}, ["o##. .ooo"]),
        ({"transparent": "#ffffff"}, ["#... .###"]),
    ],
)
def test_settings(tmp_path, settings, frames):
    content = saved(picture("#oo. .###"))
    assert converted(tmp_path, "a.png", content, **settings)[""] == sprite(*frames)


def test_threshold(tmp_path):
    content = saved(Image.frombytes("L", (4, 1), bytes([127, 128, 199, 200])))
    assert converted(tmp_path, "a.png", content)[""] == sprite("#ooo")
    assert converted(tmp_path, "a.png", content, threshold=200)[""] == sprite("###o")


def test_dithering_keeps_the_tone_and_ignores_hidden_colours(tmp_path):
    results = set()
    for hidden in (0, 99):
        image = Image.new("LA", (32, 32), (64, 255))
        image.paste((hidden, 0), (0, 0, 32, 1))
        results.add(converted(tmp_path, "a.png", saved(image), dither=True)[""])
    assert len(results) == 1
    solid = saved(Image.new("L", (32, 32), 64))
    ink = int.from_bytes(converted(tmp_path, "a.png", solid, dither=True)[""][28:-4]).bit_count()
    assert ink == pytest.approx(32 * 32 * 3 / 4, rel=0.05)


def test_fit_shrinks_in_proportion(tmp_path):
    large = picture("#oo# o##o").resize((400, 200), Image.Resampling.NEAREST)
    assert converted(tmp_path, "a.png", saved(large), fit=[4, 4])[""] == sprite("#oo# o##o")


def claiming(width, height):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(999)))


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        (b"", {}, "not a PNG"),
        (b"hello", {}, "not a PNG"),
        (saved(Image.effect_mandelbrot((64, 64), (-2, -1, 1, 1), 50))[:-200], {}, "damaged"),
        (claiming(9000, 9000), {}, "9000x9000 is too large for the console"),
        (claiming(9000, 9000), {"fit": [8, 8]}, "too large: the limits"),
        (claiming(90000, 90000), {}, "too large"),
        (saved(picture(OPAQUE)), {"frame_width": 2}, "5x3 does not divide into frames of 2x3"),
        (saved(picture(OPAQUE)), {"frames": 2}, "does not divide into 2 frames"),
        (saved(picture(OPAQUE)), {"frame_width": 1, "frames": 6}, "but it has 5"),
        (saved(picture(OPAQUE)), {"transparent": "pinkish"}, "no colour"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_converted_is_named(tmp_path, content, settings, message):
    with pytest.raises(PillboxError, match=rf"bad\.png: .*{message}"):
        converted(tmp_path, "bad.png", content, **settings)
