"""Checks a panel's name and settings before they are flashed."""

from collections.abc import Mapping, Sequence

from pillbox_base import paths
from pillbox_base.console_modules import console_module
from pillbox_base.errors import PillboxError

_VISIBLE_COLUMNS = 128

_presets = console_module(paths.FIRMWARE / "drivers" / "presets.py")


def check_panel_options(panel: str, overrides: Mapping[str, int]) -> None:
    """The firmware sends these to the controller as they are, where a wrong one is a command."""
    if panel not in _presets.PRESETS:
        raise PillboxError(
            f"There is no panel '{panel}'. Choose from: {', '.join(_presets.MODULES)}. "
            f"Add {_presets.ROTATED} for one that is mounted upside down."
        )
    allowed = _allowed_values(panel)
    for name, value in overrides.items():
        if name not in allowed:
            reason = ": an OLED has no bias or ratio" if name in ("bias", "ratio") else ""
            raise PillboxError(f"--{name} does not apply to the {panel}{reason}.")
        values = allowed[name]
        if not isinstance(value, int) or value not in values:
            span = f"from {values[0]} to {values[-1]}"
            if len(values) <= 2:
                span = " or ".join(map(str, values))
            raise PillboxError(f"--{name} must be {span} for the {panel}, not {value}.")


def _allowed_values(panel: str) -> dict[str, Sequence[int]]:
    module = _presets.module_for(panel, {})
    controller = _presets.CONTROLLERS[module.controller]
    allowed: dict[str, Sequence[int]] = {
        "clock": range(1, module.clock + 1),
        "offset": range(controller.columns - _VISIBLE_COLUMNS + 1),
        "contrast": range(256),
        "rotate": (0, 1),
    }
    if controller.lcd:
        allowed |= {"contrast": range(64), "bias": (7, 9), "ratio": range(8)}
    if module.controller == "ssd1309":
        allowed["offset"] = (0, 2)  # some that are sold as one have more columns
    return allowed
