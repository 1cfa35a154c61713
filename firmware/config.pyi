"""What `pillbox flash` writes for one console, from its board file and the options given."""

from typing import Any

from firmware.chips import u585

chip = u585  # or another module of firmware/chips/, which all have the same names
HEAP: int  # bytes
WIRING: dict[str, Any]
PANEL: str  # a preset
OVERRIDES: dict[str, int]  # of that preset
