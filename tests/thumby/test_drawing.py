import random
from itertools import pairwise

from pillbox_emulator import mailbox
from tools.scripts import pack_fonts

# The model draws a pixel at a time into a set, beside the real calls, on the console.
AGAINST_MODEL = """
import framebuf, thumby
from thumby import display as d

def bit(data, x, y, width):
    at = y // 8 * width + x
    return data[at] >> y % 8 & 1 if at < len(data) else 0

def blit(data, x, y, w, h, key, mirror_x, mirror_y, mask=None):
    for column in range(w):
        for row in range(h):
            from_x = w - 1 - column if mirror_x == 1 else column
            from_y = h - 1 - row if mirror_y == 1 else row
            color = bit(data, from_x, from_y, w)
            if bit(mask, from_x, from_y, w) if mask else color != key:
                model.pixel(x + column, y + row, color)

def text(string, x, y, color):
    for code in string.encode().split(b"\\0")[0]:
        if 32 <= code < 128:
            glyph = bytes(byte if color else ~byte & 255 for byte in font[(code - 32) * 5 :][:5])
            blit(glyph, x, y, 5, 7, int(not color), 0, 0)
        x += 6

def outline(x, y, w, h, color):
    right, bottom = x + w - 1, y + h - 1
    for row, column in (y, x), (bottom, right):
        model.line(x, row, right, row, color)
        model.line(column, y, column, bottom, color)

font = open("lib/font5x7.bin", "rb").read()
expected = bytearray(bytes(range(180)) * 2)
d.display.buffer = expected[:]
model = framebuf.FrameBuffer(expected, 72, 40, framebuf.MONO_VLSB)
models = dict(blit=blit, blitWithMask=blit, drawText=text, drawRectangle=outline)
models.update(setPixel=model.pixel, drawLine=model.line, drawFilledRectangle=model.fill_rect)
for name, arguments in {calls!r}:
    getattr(d, name)(*arguments)
    if name[0] == "b" or name == "drawText" or arguments[-1] != 2:
        models[name](*arguments)
    assert d.display.buffer == expected, (name, arguments)

sprite = thumby.Sprite(2, 9, bytearray(range(1, 10)), x=-0.9, y=1.9, key=0)
sprite.setFrame(3)
sprite.setFrame(-1)
assert (sprite.frameCount, sprite.getFrame(), bytes(sprite.bitmap)) == (2, 1, b"\\5\\6\\7\\10")
d.fill(0)
d.drawSprite(sprite)
assert [d.getPixel(0, y) for y in range(-1, 5)] == [0, 0, 1, 0, 1, 0]
sprite = thumby.Sprite(2, 8, "/Games/Toy/frames.bin")
sprite.setFrame(1)
assert sprite.bitmap == b"cd"
try:
    d.setPixel(1.5, 1, 1)
except TypeError:
    print("done")
"""

# The most instructions for a call, and the call. Each is half of what Thumby's own library takes.
COSTS = {
    "setPixel(21, 13, 1)": 1388 // 2,
    "fill(0)": 28_317 * 360 // 1024 // 2,
    "drawLine(3, 5, 70, 37, 1)": 18_361 * 68 // 118 // 2,
    "drawFilledRectangle(21, 13, 40, 20, 1)": 50_223 // 2,
    "blit(data, 21, 13, 8, 8, -1, 0, 0)": 8687 // 2,
    "blitWithMask(data, 21, 13, 16, 16, -1, 0, 0, data)": 43_835 // 2,
    "blit(data, 21, 5, 32, 32, -1, 0, 0)": 107_831 // 2,
    "drawText('Twelve chars', 0, 13, 1)": 72_229 * 12 // 20 // 2,
}


def made_up_calls(chance):
    for _ in range(25):
        place = chance.randint(-12, 75), chance.randint(-12, 43)
        size = chance.randint(-2, 14), chance.randint(-2, 19)
        color = chance.choice([0, 1, 2, True])
        data, mask = chance.randbytes(chance.choice([9, 42])), chance.randbytes(42)
        options = chance.choice([-1, 0, 1]), chance.choice([0, 1, 2]), chance.choice([False, True])
        yield "setPixel", (*place, color)
        yield "drawLine", (*place, chance.randint(-12, 75), chance.randint(-12, 43), color)
        yield "drawRectangle", (*place, *size, color)
        yield "drawFilledRectangle", (*place, *size, color)
        yield "drawText", (chance.choice(["Ag", "é\nj", "y\0z"]), *place, color)
        yield "blit", (data, *place, *size, *options)
        yield "blitWithMask", (data, *place, *size, *options, mask)


def test_drawing_matches_a_model(start, board):
    script = AGAINST_MODEL.format(calls=list(made_up_calls(random.Random(board))))
    console = start(script, {"frames.bin": b"abcd"}, board=board)
    while console.status == mailbox.Status.GAME:
        console.step()
    assert console.output == "done\n"


def test_drawing_takes_under_half_of_thumbys_instructions(start):
    script = """
import sys
from thumby import display as d
mailbox = sys.modules["firmware.mailbox"]
def measure(d, mark, data):
    mark({count}, 1)
    mark({count}, 1)
{calls}
measure(d, mailbox.write, bytearray(range(128)))
"""
    calls = "".join(f"    d.{call}\n    mark({mailbox.COUNT}, 1)\n" for call in COSTS)
    console = start(script.format(count=mailbox.COUNT, calls=calls * 2))
    console.step()
    counts = [mark.instructions for mark in console.core.marks]
    costs = [after - before - (counts[1] - counts[0]) for before, after in pairwise(counts)]
    measured = dict(zip(COSTS, costs[-len(COSTS) :], strict=True))
    assert {call: cost for call, cost in measured.items() if cost > COSTS[call]} == {}


def test_greys_are_dithered_and_thin_dark_lines_are_lightened(start):
    console = start("""
        import machine, uctypes
        import emulator
        planes = bytearray(720)
        for x in range(8):
            planes[x] = planes[x + 8] = planes[360 + x + 8] = planes[360 + x + 16] = 255
        planes[360 + 28] = 255
        emulator.screen_breakpoint(uctypes.addressof(planes))
        emulator.screen_breakpoint(1)
        while True:
            machine.mem32[0xD0000000 + 0x1C] = 4
        """)
    console.step(0, 2)
    inked = [console.picture().art(28 + 8 * n, 12, 8, 8).count("#") for n in range(4)]
    assert inked == [64, 48, 16, 6]


def test_the_packed_fonts_are_those_of_their_sheets():
    assert pack_fonts.THUMBY_MODULE.read_text(encoding="utf-8") == pack_fonts.thumby_module_text()
    sizes = [len(pack_fonts.pack_for_thumby(size)) for size in pack_fonts.THUMBY_SIZES]
    assert sizes == [288, 480, 768]
