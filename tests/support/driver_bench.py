"""The drivers alone on a console, with no launcher or game, driven a statement at a time."""

import ast
import textwrap

from pillbox_emulator.console import make_core
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.hardware import Hardware
from pillbox_emulator.system import sources
from pillbox_emulator.system.board import load_board

_KEPT = (
    *(f"firmware/{name}" for name in ("drivers/", "parts", "card", "slots", "panels", "config")),
    *("firmware/transient", "pillbox/__init__", "pillbox/save", "pillbox/_savedata", "SKIPSD"),
)
_RESTART, _HARD_RESET = 18, 17

_FIRMWARE = f"""
def frames():
    from firmware.parts import registers, restart
    while True:
        registers[3] = 1
        yield
        if registers[{_RESTART}]:
            registers[{_RESTART}] = 0
            restart()
        if registers[{_HARD_RESET}]:
            registers[{_HARD_RESET}] = 0
            __import__("machine").reset()
"""
_MAIN = "import firmware\nfor _ in firmware.frames():\n    pass\n"
_IMPORTS = """\
import os, sys, time, firmware as kept
from firmware import parts
from firmware.parts import backlight, battery, buzzer, card, keypad, panel
from pillbox import save
"""


class Bench:
    """Statements see the parts by name. What they put on `kept` stays until a reset."""

    def __init__(self, core, board="blackpill", panel="st7565r", card=None, **flashed):
        self.hardware = Hardware(load_board(board), panel)
        files = sources.flash_sources(
            self.hardware.board, flashed.get("preset", panel), flashed.get("glass")
        )
        flash = {name: source for name, source in files.items() if name.startswith(_KEPT)}
        flash["firmware/__init__.py"] = sources.Source(_FIRMWARE)
        flash["main.py"] = sources.Source(_MAIN)
        self.printed = []
        self.core = make_core(core, self.hardware, Setup(flash, self.printed.append, card))
        self._booted = False

    def boot(self):
        if not self._booted:
            self._booted = True
            assert self.core.run_to_beat(), "".join(self.printed)
        return self

    def run(self, code):
        return self.boot().core.evaluate(_IMPORTS + textwrap.dedent(code))

    def value(self, expression):
        return ast.literal_eval(self.run(f"print(repr(({expression})))"))

    def wait(self, milliseconds):
        self.run(f"time.sleep_ms({milliseconds})")

    def restart(self, hard=False):
        self.boot().hardware.mailbox[_HARD_RESET if hard else _RESTART] = 1
        assert self.core.run_to_beat(), "".join(self.printed)

    def attach(self, name):
        """Hand a save to the SDK, as the firmware does when a game starts."""
        self.run(f"save._attach(card.store({name!r}))")

    @property
    def milliseconds(self):
        return self.hardware.clock.now / MILLISECOND

    def close(self):
        self.core.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
