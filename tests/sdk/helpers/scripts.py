"""Shared by the helpers' tests."""

import ast

from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

_BUTTONS = dict(zip("<>^v12", (LEFT, RIGHT, UP, DOWN, KEY1, KEY2), strict=True))


def values(output):
    """Each printed line as a value."""
    return [ast.literal_eval(line) for line in output.splitlines()]


def tap(console, keys):
    """Press and release each of `< > ^ v 1 2` in turn."""
    for key in keys:
        console.step(_BUTTONS[key])
        console.step()
