"""The drivers alone on a console, with no launcher or game, driven a statement at a time."""

import ast
import textwrap

from pillbox_base import sources
from pillbox_base.board import load_board
from pillbox_emulator.console import make_core
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.hardware import Hardware

_RESTART, _HARD_RESET = 20, 21  # words of the mailbox that the firmware leaves alone

_LOOP = f"""
import machine
from firmware import config, mailbox
def frames(parts):
    parts.use_panel(config.PANEL, False)
    mailbox.write({_RESTART}, 0)
    mailbox.write({_HARD_RESET}, 0)
    while True:
        mailbox.write(mailbox.STATUS, mailbox.LAUNCHER)
        yield
        if mailbox.take({_RESTART}):
            parts.restart()
        if mailbox.take({_HARD_RESET}):
            machine.reset()
"""
_IMPORTS = """\
import os, sys, time, firmware as kept
from firmware import mailbox
from firmware.parts import build
from firmware.storage.errors import CardError
from pillbox import save, saved
parts = build()
backlight, battery, buzzer = parts.backlight, parts.battery, parts.buzzer
card, keypad, panel = parts.card, parts.keypad, parts.panel
def problem(action, *arguments):
    try:
        action(*arguments)
    except CardError as error:
        return str(error)
"""


class Bench:
    """Statements see the parts by name. What they put on `kept` stays until a reset.

    `problem(action, *arguments)` is the text of the CardError that a call raises, or None.
    """

    def __init__(self, core, board="blackpill", panel="st7565r", card=None, **flashed):
        self.hardware = Hardware(load_board(board), panel)
        flash = sources.flash_sources(
            self.hardware.board, flashed.get("preset", panel), flashed.get("overrides")
        )
        flash["system/firmware/loop.py"] = sources.Source(_LOOP)
        self.printed = []
        self.core = make_core(core, self.hardware, Setup(flash, self.printed.append, card))
        self._booted = False

    def boot(self):
        if not self._booted:
            self._booted = True
            assert self.core.run_to_frame(), "".join(self.printed)
        return self

    def run(self, code):
        return self.boot().core.evaluate(_IMPORTS + textwrap.dedent(code))

    def value(self, expression):
        return ast.literal_eval(self.run(f"print(repr(({expression})))").splitlines()[-1])

    def wait(self, milliseconds):
        self.run(f"time.sleep_ms({milliseconds})")

    def restart(self, hard=False):
        self.boot().hardware.mailbox[_HARD_RESET if hard else _RESTART] = 1
        assert self.core.run_to_frame(), "".join(self.printed)

    def attach(self, name):
        """Hand a save to the SDK, as a game's start does. `kept.told` is its latest failure."""
        self.run(f"""
            from firmware.storage.game_save import GameSave
            tell = lambda why: setattr(kept, "told", str(why))
            GameSave(parts, {name!r}, tell)
        """)

    @property
    def milliseconds(self):
        return self.hardware.clock.now / MILLISECOND

    def close(self):
        self.core.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
