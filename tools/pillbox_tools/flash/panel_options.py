"""Checks a panel's name and settings before they are flashed."""

import runpy
from collections.abc import Mapping
from functools import cache
from typing import Any

from pillbox_base import paths
from pillbox_base.errors import PillboxError

_VISIBLE_COLUMNS = 128


def _check_panel(panel: str) -> None:
    if panel not in _panels()["PRESETS"]:
        raise PillboxError(
            f"There is no panel '{panel}'. Choose from: {', '.join(_panels()['MODULES'])}. "
            f"Add {_panels()['ROTATED']} for one that is mounted upside down."
        )


def check_panel_options(panel: str, overrides: Mapping[str, int]) -> None:
    """The firmware sends these to the controller as they are, where a wrong one is a command."""
    _check_panel(panel)
    lcd, columns, _ = _panels()["CONTROLLERS"][_panels()["module_for"](panel, {}).controller]
    allowed: dict[str, range] = {
        "offset": range(columns - _VISIBLE_COLUMNS + 1),
        "contrast": range(64 if lcd else 256),
        "rotate": range(2),
        **({"bias": range(7, 10, 2), "ratio": range(8)} if lcd else {}),
    }
    for name, value in overrides.items():
        if name not in allowed:
            lcd_only = ": an OLED has no bias or ratio" * (name in ("bias", "ratio"))
            raise PillboxError(f"--{name} does not apply to the {panel}{lcd_only}.")
        if not isinstance(value, int) or value not in allowed[name]:
            values = allowed[name]
            few = len(values) <= 2
            span = " or ".join(map(str, values)) if few else f"from 0 to {values[-1]}"
            raise PillboxError(f"--{name} must be {span} for the {panel}, not {value}.")


@cache
def _panels() -> dict[str, Any]:
    return runpy.run_path(str(paths.FIRMWARE / "drivers" / "presets.py"))
