"""Screenshots and GIFs taken with a key. Each gets a name that no file has yet."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from pillbox_emulator.window.exchange import Frame

GIF_SECONDS = 10


def save_screenshot(title: str, frames: Sequence[Frame]) -> Path:
    with _new_file(title, ".png") as path:
        frames[-1].picture.image().save(path, "PNG")
    return path


def save_gif(title: str, frames: Sequence[Frame]) -> Path:
    from pillbox_emulator.recording.gif import write_gif

    ages = itertools.accumulate(frame.seconds for frame in reversed(frames))
    count = max(1, sum(age <= GIF_SECONDS for age in ages))
    with _new_file(title, ".gif") as path, write_gif(path) as gif:
        for frame in frames[-count:]:
            gif.add(frame.picture, frame.seconds)
    return path


@contextmanager
def _new_file(title: str, suffix: str) -> Iterator[Path]:
    folder = platformdirs.user_pictures_path() / "Pillbox"
    folder.mkdir(parents=True, exist_ok=True)
    stem = "_".join(re.findall(r"\w+", title.lower()))[:40] or "pillbox"
    for number in itertools.count(1):
        path = folder / f"{stem}-{number:03}{suffix}"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    try:
        yield path
    except BaseException:
        path.unlink()
        raise
