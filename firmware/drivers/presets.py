"""The display controllers and the modules that are built on them. The PC's tools read it too."""

from collections import namedtuple

# `columns` is the width of its RAM.
Controller = namedtuple("Controller", ("lcd", "columns"))

CONTROLLERS = {
    "st7565r": Controller(lcd=True, columns=132),
    "st7567": Controller(lcd=True, columns=132),
    "ssd1306": Controller(lcd=False, columns=128),
    "ssd1309": Controller(lcd=False, columns=128),
    "sh1106": Controller(lcd=False, columns=132),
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
        "clock",  # the highest, in MHz
    ),
)

# The first two are the ERC12864 and the JLX12864.
MODULES = {
    "st7565r": Module("st7565r", False, True, 0, 0, bias=9, ratio=7, contrast=12, clock=10),
    "st7567": Module("st7567", True, False, 0, 4, bias=9, ratio=4, contrast=32, clock=10),
    "ssd1306": Module("ssd1306", True, True, 0, 0, bias=0, ratio=0, contrast=207, clock=10),
    "ssd1309": Module("ssd1309", True, True, 0, 0, bias=0, ratio=0, contrast=111, clock=10),
    "sh1106": Module("sh1106", True, True, 0, 2, bias=0, ratio=0, contrast=128, clock=4),
    "dogm128": Module("st7565r", True, False, 0, 0, bias=9, ratio=7, contrast=22, clock=10),
    "lm6059": Module("st7565r", False, True, 32, 1, bias=9, ratio=7, contrast=12, clock=10),
}

SLOW_CLOCK = 4  # MHz, at which the u8g2 library drives modules that fall short of their data sheets
ROTATED = "-rotated"  # ends the name of a preset that is mounted upside down

# Settings store an index into this, so a new preset goes at its end.
_FIRST = ("dogm128", "lm6059", "sh1106", "ssd1306", "ssd1309", "st7565r", "st7567")
PRESETS = _FIRST + tuple(name + ROTATED for name in _FIRST)


def module_for(preset: str, overrides: "dict[str, int]", slow: bool = False) -> Module:
    """The overrides are `pillbox flash`'s options of those names. KeyError for no such preset."""
    module = MODULES[preset.replace(ROTATED, "")]
    rotated = bool(overrides.get("rotate", preset.endswith(ROTATED)))
    hidden_columns = CONTROLLERS[module.controller].columns - 128
    clock = overrides.get("clock", module.clock)
    return Module(
        module.controller,
        module.columns_reversed != rotated,
        module.rows_reversed != rotated,
        module.start_line,
        overrides.get("offset", hidden_columns - module.offset if rotated else module.offset),
        overrides.get("bias", module.bias),
        overrides.get("ratio", module.ratio),
        overrides.get("contrast", module.contrast),
        min(clock, SLOW_CLOCK) if slow else clock,
    )
