"""A board with no firmware but firmware/chips/, which runs a script on either core."""

import textwrap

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


class Listener:
    """Takes the panel's place on its bus."""

    def exchange(self, data, hz):
        self.heard = (data, hz)


class Bench:
    """A board that runs a script. Its `hardware` can be prepared first."""

    def __init__(self, core, board, script, skip_card=True, card=None, listening=False):
        board = load_board(board) if isinstance(board, str) else board
        prelude = PRELUDE.format(firmware=board.chip["firmware"], wiring=board.wiring)
        files = script_sources(prelude + textwrap.dedent(script), board)
        wanted = ["boot.py", "main.py", "SKIPSD"] if skip_card else ["boot.py", "main.py"]
        files = {name: files[name] for name in files if name in wanted or "/chips/" in name}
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
