"""A board with no firmware but firmware/chips/, which runs a script on either core."""

import textwrap
from functools import cache

from pillbox_base.board import load_board
from pillbox_base.sources import Source, script_sources
from pillbox_emulator.console import make_core
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.hardware import Hardware

PRELUDE = """
import gc, machine, os, pyb, sys, time, vfs
from machine import ADC, SPI, Pin, SoftSPI, mem16, mem32
from firmware.chips import {firmware} as chip
WIRING = {wiring!r}
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, *error.args)
def panel_bus(**settings):
    return SPI(WIRING["panel_spi"], **settings)
def card_bus(rate, **settings):
    pins = {{wire: Pin(WIRING["card_" + wire]) for wire in ("sck", "miso", "mosi")}}
    return SoftSPI(rate, **(pins | settings))
"""


@cache
def _chip_modules(board):
    files = script_sources("", load_board(board))
    return {name: files[name] for name in files if "/" not in name or "/chips/" in name}


class Listener:
    """Takes the panel's place on its bus."""

    def exchange(self, data, hz):
        self.heard = (data, hz)


class Bench:
    """Its `hardware` can be prepared before `run`. The script may read a file named "data"."""

    def __init__(self, core, board, script, skip_card=True, card=None, listening=False):
        board = load_board(board) if isinstance(board, str) else board
        prelude = PRELUDE.format(firmware=board.chip["firmware"], wiring=board.wiring)
        files = _chip_modules(board.name) | {"main.py": Source(prelude + textwrap.dedent(script))}
        if not skip_card:
            del files["SKIPSD"]
        if '"data"' in script:
            files["data"] = Source("x" * 40_000)
        self.hardware = Hardware(board, listening=listening)
        self.hardware.panel_bus.part = Listener()
        self.printed = []
        setup = Setup(files, self.printed.append, card, script=True, trusted=lambda path: True)
        self.core = make_core(core, self.hardware, setup)

    def run(self):
        try:
            while self.core.run_to_frame():
                pass
        finally:
            self.core.close()
        printed = "".join(self.printed)
        assert "Traceback" not in printed, printed
        return printed.splitlines()

    def numbers(self):
        return [float(word) for line in self.run() for word in line.split()]
