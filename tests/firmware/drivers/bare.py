"""The panel's and the card's drivers with no firmware around them."""

import ast
import textwrap

from pillbox_base.board import load_board
from pillbox_base.sources import script_sources
from pillbox_emulator import mailbox
from pillbox_emulator.console import make_core
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.hardware import Hardware

_PRELUDE = """\
from machine import SPI, Pin, SoftSPI, mem32
from firmware.chips import {chip} as chip
from firmware.config import WIRING
from firmware.drivers.panel import Panel
from firmware.drivers.power_up import power_up
from firmware.drivers.presets import module_for
from firmware.drivers.sdcard import SdCard

def output(name):
    return Pin(WIRING[name], Pin.OUT, value=1)

def use(module, restart):
    panel.connect(module.clock, module.offset, module.bias, module.ratio, module.contrast)
    if restart:
        power_up(panel, module)
    panel.sleep(False)

def mark():
    mem32[{count}] = 0

def tell(value):
    print(repr(value))

chip.boot()
bus = WIRING["panel_spi"]
pins = [output("panel_" + name) for name in ("cs", "dc", "reset")]
panel = Panel(SPI(bus), *pins, lambda: chip.hold_spi_pins(bus))
card_spi = SoftSPI(**{{name: Pin(WIRING["card_" + name]) for name in ("sck", "miso", "mosi")}})
card = SdCard(card_spi, output("card_cs"))
"""


class Bare:
    """Each script starts as after a soft reset, with new drivers called `panel` and `card`."""

    def __init__(self, core, board="blackpill", panel="st7565r"):
        self.hardware = Hardware(load_board(board), panel)
        self._core_name = core

    def run(self, script):
        """Gives the values that the script passed to `tell`. Its `mark()`s go to `core.marks`."""
        board, printed = self.hardware.board, []
        prelude = _PRELUDE.format(
            chip=board.chip["firmware"],
            count=board.register_address(mailbox.COUNT),
        )
        flash = script_sources(prelude + textwrap.dedent(script), board)
        self.hardware.soft_reset()
        setup = Setup(flash, printed.append, script=True)
        self.core = make_core(self._core_name, self.hardware, setup)
        try:
            while self.core.run_to_frame():
                pass
        finally:
            self.core.close()
        output = "".join(printed)
        assert "Traceback" not in output, output
        return [ast.literal_eval(line) for line in output.splitlines()]
