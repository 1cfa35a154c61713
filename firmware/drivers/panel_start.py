"""Resets a panel and sends it a preset's commands."""

from time import sleep_ms

from machine import Pin

from firmware import panels
from firmware.transient import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def start(send: "Callable[[bytes], None]", name: str) -> int:
    """Leaves the display off. Returns what the driver keeps in its glass register."""
    config = load("config")
    controller, columns, rows, line, offset, bias, ratio, contrast = panels.GLASSES[
        name.replace(panels.ROTATED, "")
    ]
    width, reset_ms, groups = panels.CONTROLLERS[controller]
    # The overrides describe the flashed glass. They may be why another preset is being tried.
    get = (config.GLASS if name == config.PANEL else {}).get
    if get("rotate", name.endswith(panels.ROTATED)):
        columns, rows, offset = columns ^ 1, rows ^ 8, width - 128 - offset
    glass = bytes((0x40 | line, columns, rows))
    if bias:
        glass += bytes((0xA2 if get("bias", bias) == 9 else 0xA3, 0x20 | get("ratio", ratio)))

    for level in (0, 1):
        Pin(config.WIRING["panel_reset"], Pin.OUT, value=level)
        sleep_ms(reset_ms + 1)  # the first tick of a sleep may be short
    for group in groups[:-1]:
        send(group)
        sleep_ms(51)
    send(groups[-1] + glass)
    return int(bool(bias) << 16 | get("contrast", contrast) << 8 | get("offset", offset))
