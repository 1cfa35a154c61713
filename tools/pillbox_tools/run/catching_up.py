"""Plays a recording again, as fast as it will go, to bring a console to where a rewind stopped."""

from collections.abc import Callable

from pillbox_emulator.console import Console, Draw
from pillbox_emulator.picture import Picture
from pillbox_emulator.replay import Replay

_STALEST_PICTURE = 16  # frames: a console that is late drops at most this many draws


def catch_up(
    console: Console,
    recording: Replay,
    frames: range,
    draw: Draw,
    progress: Callable[[float], None],
) -> list[Picture]:
    """Gives the last few pictures."""
    shown = []
    for frame in frames:
        held = recording.buttons_at(frame)
        if frames.stop - frame > _STALEST_PICTURE:
            console.step(held, draw=draw, heard=False)
            console.hardware.dac.take()  # or the silence would pile up
        else:
            console.step(held, draw="always" if draw == "never" else draw)
            shown.append(console.picture())
        progress((frame - frames.start) / len(frames))
    return shown
