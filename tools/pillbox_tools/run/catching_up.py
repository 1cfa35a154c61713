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
            _step_unheard(console, held, draw)
        else:
            console.step(held, draw="always" if draw == "never" else draw)
            shown.append(console.picture())
        progress((frame - frames.start) / len(frames))
    return shown


def _step_unheard(console: Console, held: int, draw: Draw) -> None:
    """On the host core, making samples would be most of the frame. Voices only keep their place."""
    if jack := console.core.module("firmware.drivers.jack"):
        mix_sound = jack.mix_sound

        def keep_place(count: int) -> bool:
            mix_sound(0)
            return False  # there is nothing to be heard

        jack.mix_sound = keep_place
        console.step(held, draw=draw)
        jack.mix_sound = mix_sound
    else:
        console.step(held, draw=draw)
    console.hardware.dac.take()  # or they would pile up
