"""The display controllers and the modules that come bonded to them. The PC's tools read it too."""

from collections import namedtuple

# `columns` is the width of its RAM.
Controller = namedtuple("Controller", ("lcd", "columns", "hz"))

CONTROLLERS = {
    "st7565r": Controller(lcd=True, columns=132, hz=10_000_000),
    "st7567": Controller(lcd=True, columns=132, hz=10_000_000),
    "ssd1306": Controller(lcd=False, columns=128, hz=10_000_000),
    "ssd1309": Controller(lcd=False, columns=128, hz=10_000_000),
    "sh1106": Controller(lcd=False, columns=132, hz=4_000_000),
}

Module = namedtuple(
    "Module",
    (
        "controller",
        "columns_reversed",
        "rows_reversed",
        "start_line",
        "offset",  # the first visible column
        "bias",  # 7 for 1/7 or 9 for 1/9. An OLED has neither bias nor ratio
        "ratio",
        "contrast",
    ),
)

MODULES = {
    "st7565r": Module("st7565r", False, True, 0, 0, bias=9, ratio=7, contrast=12),  # ERC12864
    "st7567": Module("st7567", True, False, 0, 4, bias=9, ratio=4, contrast=32),  # JLX12864
    "ssd1306": Module("ssd1306", True, True, 0, 0, bias=0, ratio=0, contrast=207),
    "ssd1309": Module("ssd1309", True, True, 0, 0, bias=0, ratio=0, contrast=111),
    "sh1106": Module("sh1106", True, True, 0, 2, bias=0, ratio=0, contrast=128),
    "dogm128": Module("st7565r", True, False, 0, 0, bias=9, ratio=7, contrast=22),
    "lm6059": Module("st7565r", False, True, 32, 1, bias=9, ratio=7, contrast=12),
}

ROTATED = "-rotated"  # ends the name of a preset that is mounted upside down

# Settings store an index into this, so a new preset goes at its end.
_FIRST = ("dogm128", "lm6059", "sh1106", "ssd1306", "ssd1309", "st7565r", "st7567")
PRESETS = _FIRST + tuple(name + ROTATED for name in _FIRST)


def module_for(preset: str, overrides: "dict[str, int]") -> Module:
    """The overrides are rotate, offset, bias, ratio and contrast. KeyError for no such preset."""
    module = MODULES[preset.replace(ROTATED, "")]
    rotated = bool(overrides.get("rotate", preset.endswith(ROTATED)))
    hidden_columns = CONTROLLERS[module.controller].columns - 128
    return Module(
        module.controller,
        module.columns_reversed != rotated,
        module.rows_reversed != rotated,
        module.start_line,
        overrides.get("offset", hidden_columns - module.offset if rotated else module.offset),
        overrides.get("bias", module.bias),
        overrides.get("ratio", module.ratio),
        overrides.get("contrast", module.contrast),
    )
