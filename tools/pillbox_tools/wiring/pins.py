"""Which pin each signal is on, and whether that can work."""

from pillbox_base.board import DAC_PIN, Board
from pillbox_base.errors import PillboxError

BUTTONS = ("Left", "Right", "Up", "Down", "Key 1", "Key 2")
CARD_SIGNALS = {f"Card {name}": f"card_{name.lower()}" for name in ("SCK", "MISO", "MOSI", "CS")}
UNUSED_MISO = "Display bus MISO: leave unconnected"

_JACK_TIMERS = (2, 3, 4)  # their callbacks work on both chips
_ADC_PINS = (*range(8), 16, 17, *range(32, 38))  # A0-A7, B0, B1 and C0-C5 on both families


def signals(board: Board) -> dict[str, str]:
    """The pin's name as it is printed on the board, by signal."""
    wiring = board.wiring
    sck, miso, mosi = _panel_bus(board)
    result = {"Display SCK": sck, "Display MOSI": mosi, UNUSED_MISO: miso}
    result |= {"Display CS": wiring["panel_cs"], "Display D/C": wiring["panel_dc"]}
    result |= {"Display RESET": wiring["panel_reset"], "Backlight": wiring["backlight"][0]}
    result |= {signal: wiring[key] for signal, key in CARD_SIGNALS.items()}
    result |= dict(zip(BUTTONS, wiring["buttons"], strict=False))
    result["Buzzer"] = wiring["buzzer"][0]
    if wiring.get("jack"):
        result["Headphones"] = wiring["jack"][0]
    return result | {"Battery": wiring["battery"]}


def uses_own_slot(board: Board) -> bool:
    return tuple(board.wiring[key] for key in CARD_SIGNALS.values()) == board.chip.get("card_slot")


def header_places(board: Board) -> dict[str, str]:
    """Such as P1-43, by pin. Empty for a board whose header is small enough to search."""
    return dict(board.chip.get("header", {}))


def check_wiring(board: Board) -> None:
    """The mistakes that are better found before soldering."""
    wiring = board.wiring
    if len(wiring["buttons"]) != len(BUTTONS):
        raise _fault(board, f"buttons must name six pins: {', '.join(BUTTONS)}")
    users: dict[int, str] = {}
    lines: dict[int, str] = {}
    for signal, name in signals(board).items():
        if (pin := board.pins.get(name)) is None:
            raise _fault(board, f"{signal} is on {name!r}, which is not a pin of this board")
        if (other := users.setdefault(pin, signal)) != signal:
            raise _fault(board, f"pin {name} is both '{other}' and '{signal}'")
        if signal in BUTTONS and (other := lines.setdefault(pin % 16, signal)) != signal:
            raise _fault(board, f"{other} and {signal} share interrupt line {pin % 16}")
    if board.pins[wiring["battery"]] not in _ADC_PINS:
        raise _fault(board, f"the battery is on {wiring['battery']}, which is no analogue input")
    timers = wiring["buzzer"][1], wiring["backlight"][1]
    if timers[0] == timers[1] or not set(timers) <= set(board.chip["timers"]):
        raise _fault(board, "the buzzer and the backlight each need one of the chip's timers")
    if wiring.get("jack"):
        pin, timer = wiring["jack"]
        if pin != DAC_PIN:
            raise _fault(board, f"the jack is on {pin}, but the DAC's pin is {DAC_PIN}")
        if timer in timers or timer not in _JACK_TIMERS:
            raise _fault(board, f"the jack needs a timer of its own, one of {_JACK_TIMERS}")


def _panel_bus(board: Board) -> list[str]:
    if (bus := board.wiring["panel_spi"]) not in board.chip["spi"]:
        raise _fault(board, f"panel_spi is {bus!r}, which is not one of its SPI buses")
    return list(board.chip["spi"][bus])


def _fault(board: Board, reason: str) -> PillboxError:
    return PillboxError(f"boards/{board.name}.py: {reason}.")
