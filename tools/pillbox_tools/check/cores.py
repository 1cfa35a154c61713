"""Whether the host core shows what the chip core does."""

from collections.abc import Sequence
from itertools import zip_longest

from PIL import Image

from pillbox_emulator.picture import HEIGHT, WIDTH
from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.session import Session, Subject

_GAP, _SCALE = 4, 4
_USUAL_CAUSES = """\
The usual causes:
  floats, which have 7 digits on the console and 16 on the host core
  the order of a dict or a set
  ties in sorting
  string methods that MicroPython lacks, or that know only ASCII there
  reading the clock, id(), hash() or gc.mem_free()
  a heap too full to save, which the console says on its screen"""


def judge_cores(subject: Subject, on_chip: Sequence[Session]) -> Finding:
    for chip in on_chip:
        # What stopped the chip is another clause's news.
        if chip.trouble and not chip.pictures:
            continue
        host = subject.play("host", chip.replay_before_trouble())
        for frame, (ours, theirs) in enumerate(zip_longest(chip.pictures, host.pictures)):
            if ours != theirs:
                return _difference(chip, host, frame)
    frames = sum(len(session.pictures) for session in on_chip)
    if not frames:
        return skipped(Clause.CORES, "It did not run for long enough to tell.")
    return passed(Clause.CORES, f"All {frames:,} frames are the same.")


def _difference(chip: Session, host: Session, frame: int) -> Finding:
    text, picture = f"The first frame that differs is frame {frame:,}", None
    if frame < min(len(chip.pictures), len(host.pictures)):
        text += ". Its picture has the chip core on the left."
        picture = Image.new("L", (2 * WIDTH + _GAP, HEIGHT), "gray")
        picture.paste(chip.picture(frame).image())
        picture.paste(host.picture(frame).image(), (WIDTH + _GAP, 0))
        size = (picture.width * _SCALE, picture.height * _SCALE)
        picture = picture.resize(size, Image.Resampling.NEAREST)
    elif host.trouble:
        text += f". Only on the host core: {host.trouble}"
    else:
        text += ": the game exits on one core only."
    finding = failed(Clause.CORES, f"{text}\n{_USUAL_CAUSES}", chip.replay(frame))
    return finding._replace(picture=picture)
