"""Whether the host core shows what the chip core does."""

from collections.abc import Sequence
from itertools import zip_longest

from PIL import Image, ImageChops

from pillbox_base.board import board_names, load_board
from pillbox_emulator.picture import HEIGHT, WIDTH, Picture
from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.trial import Trial

_GAP, _SCALE = 4, 4
_FAINT = 0.75  # how much of the matching pixels' ink is taken out
_USUAL_CAUSES = """\
The usual causes:
  the order of a dict or a set
  ties in sorting
  string methods that know only ASCII on the console
  reading the clock, id(), hash() or gc.mem_free()
  a heap too full to save, which the console says on its screen"""


def judge_cores(on_chip: Sequence[Trial]) -> Finding:
    """The host core has double floats, so it is held to a board that has them too."""
    frames = 0
    for chip in on_chip:
        # What stopped the chip is another clause's news.
        if not chip.pictures:
            continue
        game = chip.game._replace(board=_board_with_doubles())
        if game != chip.game:
            chip = game.play("chip", chip.replay_before_trouble())
            if chip.trouble:
                reason = f"That needs the {game.board}, where it does not run. {chip.trouble}"
                return skipped(Clause.CORES, reason)
        host = game.play("host", chip.replay_before_trouble(), undrawn=chip.undrawn)
        for frame, (ours, theirs) in enumerate(zip_longest(chip.pictures, host.pictures)):
            if ours != theirs:
                return _difference(chip, host, frame)
        frames += len(chip.pictures)
    if not frames:
        return skipped(Clause.CORES)
    return passed(Clause.CORES, f"All {frames:,} frames are the same.")


def has_doubles(board: str) -> bool:
    return bool(load_board(board).chip["floats"] == "double")


def _board_with_doubles() -> str:
    return next(filter(has_doubles, board_names()))


def _difference(chip: Trial, host: Trial, frame: int) -> Finding:
    text, picture = f"The first frame that differs is frame {frame:,}", None
    if frame < min(len(chip.pictures), len(host.pictures)):
        picture, where = _compared(chip.picture(frame), host.picture(frame))
        text += f". {where}\nThe picture has the chip core, the host core, and those pixels in red."
    elif host.trouble:
        text += f". Only on the host core: {host.trouble}"
    else:
        text += ": the game exits on one core only."
    text += f"\n{_USUAL_CAUSES}"
    finding = failed(Clause.CORES, text, chip.replay(frame), chip.game.board)
    return finding._replace(picture=picture)


def _compared(chip: Picture, host: Picture) -> tuple[Image.Image, str]:
    differing = ImageChops.logical_xor(chip.image(), host.image())
    marked = Image.blend(chip.image().convert("RGB"), _filled((WIDTH, HEIGHT), "white"), _FAINT)
    marked.paste("red", mask=differing)
    picture = _filled((3 * WIDTH + 2 * _GAP, HEIGHT), "gray")
    for index, part in enumerate((chip.image(), host.image(), marked)):
        picture.paste(part, (index * (WIDTH + _GAP), 0))
    size = (picture.width * _SCALE, picture.height * _SCALE)
    count = WIDTH * HEIGHT - differing.histogram()[0]
    left, top, right, bottom = differing.getbbox() or (0, 0, 0, 0)
    where = f"Pixels that differ: {count:,}, from ({left}, {top}) to ({right - 1}, {bottom - 1})."
    return picture.resize(size, Image.Resampling.NEAREST), where


def _filled(size: tuple[int, int], color: str) -> Image.Image:
    return Image.new("RGB", size, color)
