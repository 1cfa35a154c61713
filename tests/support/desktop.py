"""An X server of our own, whose screen is looked at from outside."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray
from PIL import ImageGrab

from pillbox_emulator.window.layout import Layout, first_size

_DESKTOP = (640, 480)


@contextmanager
def x_server(size: tuple[int, int] = _DESKTOP) -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def ink_on_desktop(display: str) -> NDArray[np.bool_]:
    """Which of the LCD's pixels are dark, in a window that stands where it first opened."""
    size = first_size(_DESKTOP, with_graph=False)
    layout = Layout.fit(size, with_graph=False, bare=False)
    lcd = layout.lcd.move((_DESKTOP[0] - size[0]) // 2, (_DESKTOP[1] - size[1]) // 2)
    picture = ImageGrab.grab((*lcd.topleft, *lcd.bottomright), xdisplay=display)
    return np.array(picture.convert("L"))[:: layout.scale, :: layout.scale] < 100
