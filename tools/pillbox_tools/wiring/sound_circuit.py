"""The buzzer and the headphone jack. A test simulates these values, for the build guide."""

# Some of schemdraw's elements have no annotations.
# mypy: allow-untyped-calls

from schemdraw import elements

from pillbox_tools.wiring.sheet import Point, Sheet

BIAS = "100 kΩ"
FILTER = "10 kΩ"
FILTER_FEEDBACK = "3.3 nF"
FILTER_SHUNT = "1.5 nF"
LIMITER = "470 Ω"
BLOCKING = "10 µF"
WHEEL = "1 kΩ"
EAR = "100 Ω"

_BUZZER_PIN_LIMITER = "1 kΩ"  # that pin's one voice swings as far as the DAC's four
_FEED = (6, 4.2)  # where the headphones' signal comes in


def draw_sound(sheet: Sheet, corner: Point, buzzer_pin: str, dac_pin: str | None) -> None:
    """With no DAC, the headphones get the buzzer's signal."""
    sheet.section("Sound", corner, (28, 18 if dac_pin else 9))
    _buzzer_and_jack(sheet, buzzer_pin)
    if dac_pin:
        _filter(sheet, dac_pin)
    else:
        sheet.wire((6, 2.4), _FEED)
        sheet.join((6, 2.4))
    _headphones(sheet, LIMITER if dac_pin else _BUZZER_PIN_LIMITER)


def _buzzer_and_jack(sheet: Sheet, pin: str) -> None:
    sheet.pin((2, 2.4), pin)
    sheet.wire((2, 2.4), (6, 2.4))
    sheet.join((3, 2.4))
    sheet.resistor((3, 2.4), (3, 5), "100 kΩ", "Keeps the buzzer quiet during a reset")
    sheet.ground((3, 5))

    what = "3.5 mm stereo jack with an isolated switch that opens when a plug is in"
    jack = sheet.list_part("J", what, "Headphones; mutes the buzzer")
    terminals = {"switch": (20, 2.4), "switch ": (23.4, 2.4)}
    terminals |= {"tip": (20, 4.6), "ring": (20, 6.4), "sleeve": (20, 7.4)}
    sheet.module((20, 1.6), (3.4, 6.4), f"{jack} jack", terminals)
    sheet.text((21.7, 3.3), "(a plug opens it)", "center", size=10)
    sheet.resistor((6, 2.4), (20, 2.4), "220 Ω", "In series with the buzzer")
    buzzer = sheet.list_part("BZ", "Passive piezo buzzer (not active, not magnetic)", "Sound")
    sheet.wire((23.4, 2.4), (25, 2.4))
    sheet.between(elements.Crystal(), (25, 2.4), (25, 5.4), f"{buzzer}\npiezo")
    sheet.ground((25, 5.4))


def _filter(sheet: Sheet, pin: str) -> None:
    """A Sallen-Key low-pass. Its op-amp also drives the headphones, which the DAC cannot."""
    sheet.pin((2, 13.4), pin)
    sheet.wire((2, 13.4), (5.5, 13.4))
    sheet.pin((2, 10.6), "3V3")
    sheet.wire((2, 10.6), (3.5, 10.6))
    for top, bottom in ((10.6, 13.4), (13.4, 16.2)):
        sheet.resistor((3.5, top), (3.5, bottom), BIAS, "Holds the DAC's pin halfway in a reset")
    sheet.ground((3.5, 16.2))
    for left, right in ((5.5, 9), (9, 12.5)):
        sheet.resistor((left, 13.4), (right, 13.4), FILTER, "The DAC's filter")
    sheet.capacitor((9, 10.6), (9, 13.4), FILTER_FEEDBACK, "The DAC's filter")
    sheet.capacitor((12.5, 13.4), (12.5, 16.2), FILTER_SHUNT, "The DAC's filter")
    sheet.ground((12.5, 16.2))
    sheet.wire((12.5, 13.4), (16, 13.4))
    sheet.join((3.5, 13.4), (9, 13.4), (12.5, 13.4))

    op_amp = sheet.list_part("U", "Rail-to-rail op-amp, MCP6002", "Drives the headphones")
    left_pins = {"1 OUT A": (16, 10.6), "2 IN A-": (16, 12), "3 IN A+": (16, 13.4)}
    right_pins = {"VDD 8": (21, 10.6), "OUT B 7": (21, 12), "IN B- 6": (21, 13.4)}
    ground_pins = {"4 VSS": (16, 14.8), "IN B+ 5": (21, 14.8)}
    sheet.module((16, 9.9), (5, 5.6), f"{op_amp} MCP6002", left_pins | right_pins | ground_pins)
    sheet.wire((16, 10.6), (6, 10.6), _FEED)
    sheet.wire((16, 12), (15, 12), (15, 10.6))
    sheet.join((9, 10.6), (15, 10.6))
    sheet.wire((16, 14.8), (15.2, 14.8))
    sheet.ground((15.2, 14.8))
    sheet.wire((21, 12), (22, 12), (22, 13.4), (21, 13.4))
    sheet.wire((21, 14.8), (22, 14.8))
    sheet.ground((22, 14.8))
    sheet.wire((21, 10.6), (25.5, 10.6))
    sheet.pin((25.5, 10.6), "3V3", "right")
    sheet.join((23.5, 10.6))
    sheet.capacitor((23.5, 10.6), (23.5, 13.4), "100 nF", "Steadies the op-amp's supply")
    sheet.ground((23.5, 13.4))


def _headphones(sheet: Sheet, limiter: str) -> None:
    sheet.resistor(_FEED, (9, 4.2), limiter, "Limits the headphones' level")
    sheet.capacitor((9, 4.2), (12.5, 4.2), BLOCKING, "Blocks DC; + away from the jack")
    what = f"Thumbwheel potentiometer, {WHEEL} logarithmic"
    wheel = sheet.list_part("RV", what, "Headphone volume")
    potentiometer = sheet.between(elements.Potentiometer(), (12.5, 4.2), (12.5, 7.4), "")
    sheet.text((12, 5.8), f"{wheel} volume wheel\n{WHEEL} log", "right")
    sheet.ground((12.5, 7.4))
    x, y = sheet.anchor(potentiometer, "tap")
    sheet.wire((x, y), (15, y))
    sheet.wire((15, 4.6), (15, 6.4))
    sheet.join((15, y))
    for y in (4.6, 6.4):
        sheet.resistor((15, y), (20, y), EAR, "One for each ear")
    sheet.wire((20, 7.4), (19, 7.4))
    sheet.ground((19, 7.4))
