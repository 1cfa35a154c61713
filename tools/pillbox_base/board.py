"""Reads a console's description from boards/."""

import runpy
from dataclasses import dataclass
from functools import cache
from typing import Any

from pillbox_base import paths
from pillbox_base.errors import PillboxError

DEFAULT_BOARD = "blackpill"
DEFAULT_PANEL = "st7565r"
DAC_PIN = "A4"

_KEYS = {
    "WIRING": "panel_spi panel_cs panel_dc panel_reset card_sck card_miso card_mosi card_cs"
    " buttons buzzer backlight battery",
    "CHIP": "firmware machine micropython version floats cpu_hz cycles_per_instruction heap mailbox"
    " flash_blocks flash_usable flash_cluster has_rng pins pin_names spi timers",
}


@dataclass(frozen=True)
class Board:
    name: str
    title: str
    wiring: dict[str, Any]
    chip: dict[str, Any]
    pins: dict[str, int]  # every name that `Pin` takes -> 16 x port + number

    def register_address(self, register: int) -> int:
        """Where one of the mailbox's words is."""
        return int(self.chip["mailbox"]) + 4 * register

    @property
    def version(self) -> tuple[int, ...]:
        """The MicroPython that the emulator reports, as three numbers."""
        return tuple(map(int, self.chip["version"].split(".")))

    @property
    def instruction_ns(self) -> float:
        """How long an instruction takes on average, once the firmware has set the chip up."""
        return float(self.chip["cycles_per_instruction"] * 1e9 / self.chip["cpu_hz"])


def board_names() -> list[str]:
    return sorted(file.stem for file in paths.BOARDS.glob("*.py"))


def pin_label(pin: int) -> str:
    return f"{chr(ord('A') + pin // 16)}{pin % 16}"


@cache
def load_board(name: str = DEFAULT_BOARD) -> Board:
    name = name.lower()
    if name not in board_names():
        raise PillboxError(f"There is no board '{name}'. Choose from: {', '.join(board_names())}.")
    tables = runpy.run_path(str(paths.BOARDS / f"{name}.py"))
    for table, keys in _KEYS.items():
        if missing := [key for key in keys.split() if key not in tables.get(table, {})]:
            raise PillboxError(
                f"boards/{name}.py: {table} lacks {', '.join(missing)}. "
                "See docs/build/adding-a-board.md."
            )
    chip = tables["CHIP"]
    pins = {}
    for span in chip["pins"].split():
        first, last = map(int, span[1:].split("-"))
        for number in range(first, last + 1):
            pins[f"{span[0]}{number}"] = 16 * (ord(span[0]) - ord("A")) + number
    pins |= {alias: pins[pin] for alias, pin in chip["pin_names"].items()}
    return Board(name, tables["TITLE"], tables["WIRING"], chip, pins)
