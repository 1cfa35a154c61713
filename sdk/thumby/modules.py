"""Gives the modules in `lib` the names that games import them by."""

import sys

from pillbox import _annotations  # noqa: F401  # compiled code may want it once /flash is hidden
from thumby.lib import (
    emulator,
    framebuf,
    gc,
    machine,
    os,
    random,
    re,
    rp2,
    thread,
    thumby,
    thumbyAudio,
    thumbyButton,
    thumbyGraphics,
    thumbyHardware,
    thumbyLink,
    thumbySaves,
    thumbySprite,
    time,
    zlib,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def install() -> "dict[str, Any]":
    """Returns those that are left to do, since the firmware needs the real ones of these names."""
    modules: Any = sys.modules
    modules.update(
        thumby=thumby,
        thumbyAudio=thumbyAudio,
        thumbyButton=thumbyButton,
        thumbyGraphics=thumbyGraphics,
        thumbyHardware=thumbyHardware,
        thumbyLink=thumbyLink,
        thumbySaves=thumbySaves,
        thumbySprite=thumbySprite,
        ssd1306=thumbyGraphics,
        framebuf=framebuf,
        re=re,
        ure=re,
        rp2=rp2,
        zlib=zlib,
        uzlib=zlib,
        _thread=thread,
        _emulator=emulator,  # the build points those modules here that need it
        random=random,
        urandom=random,
        umachine=machine,
        uos=os,
        utime=time,
    )
    return {"gc": gc, "machine": machine, "os": os, "time": time}
