"""What a save costs on the chip core, in console time and heap, from one field to the limit."""

from collections.abc import Iterator

from benchmarks.report import Row
from pillbox_base.board import board_names
from pillbox_emulator.console import Console
from pillbox_emulator.devices.buttons import LEFT, RIGHT, UP
from pillbox_emulator.devices.clock import MILLISECOND
from tests.support.budgets import probe_rom

_SAVES = {
    "a best score": "n",
    "a run of 30 values": "{'key%d' % i: i * n if i % 4 else 'WORD' for i in range(30)}",
    "a map of 40x24 numbers": "[[(x + y + n) % 9 for x in range(40)] for y in range(24)]",
    "64,000 bytes of text": "[str(n) * 125] * 499",
    "64,000 bytes of small numbers": "[[(x + y + n) % 9 for x in range(200)] for y in range(159)]",
    "64,000 bytes of dicts": "[{'kind': 'rat', 'at': (7, n), 'hp': 3}] * 1590",
    "2,000 floats": "[(i + n) / 7 for i in range(2000)]",
}
_GAME = """
from pillbox import buttons, saved
n = 0
def update():
    global n, value, stored
    if buttons.held(buttons.LEFT):
        n += 1
        value = None
        value = {value}
    elif buttons.held(buttons.RIGHT):
        saved.put(run=value)
    elif buttons.held(buttons.UP):
        value = None
        value = saved.get("run", None)
def draw(): pass
"""
_MAKE, _PUT, _GET = LEFT, RIGHT, UP


def rows() -> Iterator[Row]:
    for name, value in _SAVES.items():
        for board in board_names():
            yield Row(f"Saving {name}, {board}", _measure(value, board))


def _measure(value: str, board: str) -> str:
    """The third save, so that its files are there."""
    with Console(probe_rom(_GAME.format(value=value)), core="chip", board=board, seed=1) as console:
        for _ in range(3):
            console.step(_MAKE)
            put = _cost(console, _PUT)
        get = _cost(console, _GET)
    if console.output:
        return console.output.splitlines()[0]
    return f"put {put}; get {get}"


def _cost(console: Console, button: int) -> str:
    console.step(0, 3)
    before = console.core.usage()
    console.step(button, draw="never")
    after = console.core.usage()
    assert before and after
    milliseconds = (after.busy_ns - before.busy_ns) / MILLISECOND
    return f"{milliseconds:,.1f} ms, {after.allocated_bytes - before.allocated_bytes:,} bytes"
