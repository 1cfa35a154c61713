"""The console's circuits. Only the pins differ from board to board."""

# Some of schemdraw's elements have no annotations.
# mypy: allow-untyped-calls

from schemdraw import elements

from pillbox_base.board import Board
from pillbox_tools.wiring.pins import BUTTONS, UNUSED_MISO, header_places, signals, uses_own_slot
from pillbox_tools.wiring.sheet import Sheet
from pillbox_tools.wiring.sound_circuit import draw_sound


def draw_console(board: Board) -> Sheet:
    sheet, pins = Sheet(header_places(board)), signals(board)
    sheet.text((0, -2), f"Pillbox on the {board.title}", size=22)
    sheet.text(
        (0, -0.8),
        "Yellow labels are the board's pins. Every ground symbol goes to its GND. "
        "This circuit has never been built: its values are unverified.",
    )
    sheet.list_part("U", board.title, "Runs the firmware")
    sheet.section("Display", (0, 0), (14, 12))
    _display(sheet, pins)
    sheet.section("Card", (14, 0), (14, 12))
    if uses_own_slot(board):
        _own_slot(sheet)
    else:
        _card(sheet, pins)
    _card_supply(sheet)
    sheet.section("Buttons", (0, 12), (14, 8))
    _buttons(sheet, pins)
    sheet.section("Backlight (LCD only)", (14, 12), (14, 8))
    _backlight(sheet, pins["Backlight"])
    sheet.section("Power", (0, 20), (28, 9))
    _power(sheet, pins["Battery"])
    draw_sound(sheet, (0, 29), pins["Buzzer"], pins.get("Headphones"))
    return sheet


def _spi_module(sheet: Sheet, label: str, lines: dict[str, str], pulled_up: list[str]) -> None:
    """`lines` has the board's pin for each of the module's. Those pulled up come first."""
    rows = {name: 4.6 + 0.8 * row for row, name in enumerate(lines)}
    bottom = max(rows.values()) + 0.8
    terminals = {"VCC (3.3 V)": 2.2, **rows, "GND": bottom}
    sheet.module((10, 1.6), (3.4, bottom - 1.1), label, {n: (10, y) for n, y in terminals.items()})
    for name, y in {"3V3": 2.2, "GND": bottom, **rows}.items():
        sheet.pin((2, y), lines.get(name, name))
        sheet.wire((2, y), (10, y))
    for column, name in enumerate(pulled_up):
        x = 3.5 + 3 * column
        sheet.resistor((x, 2.2), (x, 4.2), "10 kΩ", f"Pulls the {label.split()[1]}'s {name} up")
        sheet.wire((x, 4.2), (x, rows[name]))
        sheet.join((x, 2.2), (x, rows[name]))


def _display(sheet: Sheet, pins: dict[str, str]) -> None:
    controllers = "ST7565R, ST7567, SSD1306, SSD1309 or SH1106"
    reference = sheet.list_part("U", f"128x64 SPI display module, 3.3 V: {controllers}", "Screen")
    names = {"CS": "CS", "RESET": "RESET", "D/C (A0, RS)": "D/C"}
    names |= {"SCK (SCL, D0)": "SCK", "MOSI (SDA, D1)": "MOSI"}
    lines = {name: pins[f"Display {signal}"] for name, signal in names.items()}
    _spi_module(sheet, f"{reference} display", lines, ["CS", "RESET"])
    sheet.text((0.7, 9.5), f"Leave {pins[UNUSED_MISO]} unconnected: the display's bus claims it.")


def _card(sheet: Sheet, pins: dict[str, str]) -> None:
    what = "microSD socket on a breakout board, 3.3 V, with no regulator or level shifter"
    reference = sheet.list_part("U", what, "Holds the card")
    names = {"CS": "CS", "MISO (DO)": "MISO", "SCK (CLK)": "SCK", "MOSI (DI)": "MOSI"}
    lines = {name: pins[f"Card {signal}"] for name, signal in names.items()}
    _spi_module(sheet, f"{reference} card socket", lines, ["CS", "MISO (DO)"])


def _own_slot(sheet: Sheet) -> None:
    sheet.text((7, 4), "The card goes in the board's own slot,", "center")
    sheet.text((7, 4.7), "which has its pull-ups. It needs no signal wires.", "center")


def _card_supply(sheet: Sheet) -> None:
    sheet.pin((2, 9.2), "3V3")
    sheet.wire((2, 9.2), (6.5, 9.2))
    sheet.join((3.5, 9.2))
    sheet.capacitor((3.5, 9.2), (3.5, 10.8), "47 µF", "Covers the card's inrush; + to 3V3")
    sheet.capacitor((6.5, 9.2), (6.5, 10.8), "100 nF", "Steadies the card's supply")
    sheet.ground((3.5, 10.8))
    sheet.ground((6.5, 10.8))
    sheet.text((9, 10), "As close to the card\nas they will go.")


def _buttons(sheet: Sheet, pins: dict[str, str]) -> None:
    for index, name in enumerate(BUTTONS):
        x, y = 2 + 6.7 * (index % 2), 2.4 + 2 * (index // 2)
        reference = sheet.list_part("S", "Push button, normally open", "The six buttons")
        sheet.pin((x, y), pins[name])
        sheet.between(elements.Button(), (x, y), (x + 3.6, y), f"{reference} {name}")
        sheet.ground((x + 3.6, y))


def _backlight(sheet: Sheet, pin: str) -> None:
    sheet.pin((2, 4.5), pin)
    sheet.wire((2, 4.5), (3, 4.5))
    sheet.join((3, 4.5))
    sheet.resistor((3, 4.5), (3, 6.7), "100 kΩ", "Keeps the backlight off during a reset")
    sheet.ground((3, 6.7))
    sheet.wire((3, 4.5), (5, 4.5))
    sheet.resistor((5, 4.5), (9.5, 4.5), "1 kΩ", "Base of the backlight's transistor")
    reference = sheet.list_part("Q", "NPN transistor, such as a BC337", "Switches the backlight")
    transistor = sheet.place(elements.BjtNpn(circle=True), (9.5, 4.5))
    sheet.text((11.1, 4.5), f"{reference} NPN")
    x, y = sheet.anchor(transistor, "collector")
    sheet.ground(sheet.anchor(transistor, "emitter"))
    sheet.pin((2, 2.4), "5V")  # 3.3 V is too close to a white LED's own drop
    sheet.resistor((2, 2.4), (5.5, 2.4), "100 Ω", "Limits the backlight's current")
    sheet.between(elements.LED().flip(), (5.5, 2.4), (x, 2.4), "the display's LED, A to K")
    sheet.wire((x, 2.4), (x, y))


def _power(sheet: Sheet, pin: str) -> None:
    cells = sheet.list_part("BT", "Holder for two AA cells, and alkaline cells", "Power")
    sheet.between(elements.Battery(), (1.5, 2.4), (1.5, 7.4), f" {cells}\n 2 x AA")
    sheet.text((1.1, 4), "+", "center")
    sheet.ground((1.5, 7.4))
    switch = sheet.list_part("S", "Slide switch", "On and off")
    sheet.between(elements.Switch(), (1.5, 2.4), (6, 2.4), f"{switch} on/off")
    sheet.wire((6, 2.4), (15.5, 2.4))

    sheet.resistor((6, 2.4), (6, 4.9), "100 kΩ", "Battery gauge's divider")
    sheet.resistor((6, 4.9), (6, 7.4), "100 kΩ", "Battery gauge's divider")
    sheet.capacitor((9, 4.9), (9, 7.4), "100 nF", "Steadies the gauge; close to the pin")
    sheet.wire((6, 4.9), (11.5, 4.9))
    sheet.pin((11.5, 4.9), pin, "right")
    sheet.join((6, 2.4), (6, 4.9), (9, 4.9))
    sheet.ground((6, 7.4))
    sheet.ground((9, 7.4))

    boost = sheet.list_part("U", "Boost converter module, 2 V in, 5 V at 300 mA out", "Power")
    terminals = {"IN": (15.5, 2.4), "GND": (15.5, 4.0), "OUT": (19.5, 2.4)}
    sheet.module((15.5, 1.6), (4, 3.2), f"{boost} boost to 5 V", terminals)
    sheet.wire((15.5, 4), (14.5, 4))
    sheet.ground((14.5, 4))
    diode = sheet.list_part(
        "D", "Schottky diode, such as a 1N5817", "Keeps USB power out of the boost"
    )
    sheet.between(elements.Schottky(), (19.5, 2.4), (24.5, 2.4), f"{diode} Schottky")
    sheet.pin((24.5, 2.4), "5V", "right")
    sheet.text((15.5, 6.5), "Switch off before plugging USB in.")
