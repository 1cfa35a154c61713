"""Turns the menu's contrast steps, -8 to 8, into a controller's commands. Step 0 is the preset."""

from micropython import const

_SET_CONTRAST = const(0x81)  # the next byte is its value
_SET_RATIO = const(0x20)  # of the LCDs. Its value is added

# An ST controller drives its pixels with 2.1 V x (6 + ratio) x (99 + contrast) / 324. Here, a
# "drive" is the product of the two brackets.
_RATIO_BASE = const(6)
_CONTRAST_BASE = const(99)
_HIGHEST_RATIO = const(7)
_HIGHEST_CONTRAST = const(63)

# By bias, the drives that put 1.2 V and 2.0 V on a dark pixel. Any module should lie between.
_DRIVES = {7: (983, 1638), 9: (1116, 1859)}


def contrast_commands(bias: int, ratio: int, contrast: int, step: int) -> bytes:
    """The first three are the module's. An OLED has no bias."""
    if bias:
        ratio, contrast = _lcd_ratio_and_contrast(bias, ratio, contrast, step)
        return bytes((_SET_RATIO + ratio, _SET_CONTRAST, contrast))
    # At 0 it may be dark, and then nobody could find the menu to undo it.
    return bytes((_SET_CONTRAST, _spread(step, 1, max(contrast, 1), 255)))


def _lcd_ratio_and_contrast(bias: int, ratio: int, contrast: int, step: int) -> "tuple[int, int]":
    """No one ratio spans all the drives, so the outer steps leave the preset's."""
    usual = (_RATIO_BASE + ratio) * (_CONTRAST_BASE + contrast)
    weakest, strongest = _DRIVES[bias]
    # An override can lie near either end, or past it, and still needs steps on both sides.
    drive = _spread(step, min(weakest, usual * 7 // 8), usual, max(strongest, usual * 9 // 8))
    while ratio > 0 and _contrast_for(drive, ratio) < 0:
        ratio -= 1
    while ratio < _HIGHEST_RATIO and _contrast_for(drive, ratio) > _HIGHEST_CONTRAST:
        ratio += 1
    return ratio, min(max(_contrast_for(drive, ratio), 0), _HIGHEST_CONTRAST)


def _contrast_for(drive: int, ratio: int) -> int:
    factor = _RATIO_BASE + ratio
    return (drive + factor // 2) // factor - _CONTRAST_BASE


def _spread(step: int, lowest: int, usual: int, highest: int) -> int:
    """The steps are finest near the usual value, where the best one probably is."""
    end = highest if step > 0 else lowest
    distance = abs(step)
    return usual + (end - usual) * distance * (distance + 8) // 128
