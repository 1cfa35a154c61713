"""Builds the console's parts from its wiring. The rest of the firmware touches no pin."""

import machine
from machine import Pin
from micropython import const

from firmware import for_starting, mailbox
from firmware.config import OVERRIDES, PANEL, WIRING, chip
from firmware.drivers.battery import Battery
from firmware.drivers.keypad import Keypad
from firmware.drivers.panel import Panel
from firmware.drivers.pwm import Backlight, Buzzer
from firmware.drivers.sdcard import SdCard
from firmware.storage.card import Card
from firmware.storage.save_store import SaveStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.jack import Jack

# The mailbox's PANEL holds what `Panel.connect` takes, in this many bits each, and then the preset.
_PANEL_BITS = const((5, 3, 4, 3, 8))


class Console:
    """The `Parts` of interface.pyi."""

    has_battery = has_wiring = True
    has_one_game = False

    @for_starting
    def __init__(self) -> None:
        self.keypad = Keypad([Pin(name, Pin.IN, Pin.PULL_UP) for name in WIRING["buttons"]])
        self.buzzer = Buzzer(*WIRING["buzzer"])
        self.jack = _jack(self.buzzer) if WIRING.get("jack") else None
        self.backlight = Backlight(*WIRING["backlight"])
        self.battery = Battery(chip.Gauge(WIRING["battery"]))
        self.panel = _panel()
        # A card stays started through a soft reset, and to start it again would delay each game.
        started = machine.reset_cause() == machine.SOFT_RESET
        self.card = Card(_card_driver(), self.battery, started)

    def store(self, name: str) -> SaveStore:
        return SaveStore(self.card, name)

    @for_starting
    def use_panel(self, preset: str, slow: bool) -> None:
        from firmware.drivers.presets import PRESETS, module_for

        # The overrides describe the flashed module. They may be why another preset is being tried.
        module = module_for(preset, OVERRIDES if preset == PANEL else {}, slow)
        values = module.clock, module.offset, module.bias, module.ratio, module.contrast
        set_up = 2 * PRESETS.index(preset) + module.rows_reversed  # which an override may turn
        for at in reversed(range(len(values))):
            set_up = set_up << _PANEL_BITS[at] | values[at]
        self.panel.connect(*values)
        if mailbox.take(mailbox.PANEL) != set_up:
            from firmware.drivers.power_up import power_up

            power_up(self.panel, module)
        self.panel.sleep(False)
        mailbox.write(mailbox.PANEL, set_up)

    @for_starting
    def resume_panel(self) -> bool:
        set_up = mailbox.read(mailbox.PANEL)
        if not set_up:
            return False
        values = []
        for bits in _PANEL_BITS:
            values.append(set_up % (1 << bits))
            set_up >>= bits
        self.panel.connect(*values)
        self.panel.sleep(False)
        return True

    def doze(self) -> None:
        chip.doze()

    def restart(self) -> None:
        machine.soft_reset()

    def stop(self) -> None:
        """Leave nothing running at the REPL, or into a soft reset."""
        self.buzzer.play(0)
        if self.jack:
            self.jack.stop()
        self.keypad.stop()


_console: "Console | None" = None


def build() -> Console:
    """The parts, which are set up the first time."""
    global _console
    _console = _console or Console()
    return _console


def __getattr__(name: str) -> Card:
    """For mpremote: `from firmware.parts import card`."""
    if name != "card":
        raise AttributeError(name)
    return build().card


@for_starting
def _panel() -> Panel:
    bus = WIRING["panel_spi"]
    # Deselect first: Ctrl-C may have left a transfer open.
    cs = Pin(WIRING["panel_cs"], Pin.OUT, value=1)
    dc = Pin(WIRING["panel_dc"], Pin.OUT)
    reset = Pin(WIRING["panel_reset"], Pin.OUT, value=1)
    return Panel(machine.SPI(bus), cs, dc, reset, lambda: chip.hold_spi_pins(bus))


@for_starting
def _jack(buzzer: Buzzer) -> "Jack":
    from firmware.drivers.jack import Jack

    return Jack(chip.Dac, WIRING["jack"][1], buzzer)


@for_starting
def _card_driver() -> SdCard:
    cs = Pin(WIRING["card_cs"], Pin.OUT, value=1)
    sck, mosi, miso = (Pin(WIRING["card_" + line]) for line in ("sck", "mosi", "miso"))
    return SdCard(machine.SoftSPI(sck=sck, mosi=mosi, miso=miso), cs)
