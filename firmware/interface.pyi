"""What a board gives the firmware. parts.py builds the console's, and web/parts.py a browser's."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

# Puts the picture in the panel's layout, and gives a bit for each page that changed.
ToPages: TypeAlias = Callable[[bytearray], int]

class Panel(Protocol):
    def show(self, pages: bytearray, mask: int, /) -> object:
        """Send the pages whose bits are set in `mask`."""
    def set_contrast(self, step: int, /) -> None:
        """From -8 to 8."""
    def sleep(self, on: bool, /) -> None: ...

class Keypad(Protocol):
    def poll(self) -> int:
        """The buttons held in this frame. Call it once in each."""

class Dimmable(Protocol):
    def set_level(self, level: int, /) -> None:
        """From 0, which is off, to 4."""

class Buzzer(Dimmable, Protocol):
    def play(self, hz: int, /) -> None:
        """0 is silence."""

class Jack(Dimmable, Protocol):
    @property
    def mixer(self) -> object:
        """The SDK's, which only a console with a jack loads."""
    def feed(self, ticks: int, late_us: int, /) -> None:
        """Mix and play a frame of this many sixtieths, which was due to begin that long ago."""

class Battery(Protocol):
    def millivolts(self) -> int:
        """0 on USB power."""
    def entropy(self) -> int:
        """30 random bits."""

class Store(Protocol):
    """One save. Its methods raise CardError."""

    def read(self) -> bytes | None: ...
    def read_chunks(self) -> Sequence[bytes]: ...
    def write(self, *chunks: bytes) -> None: ...

class Card(Protocol):
    @property
    def volume(self) -> object:
        """Another object for each mount, and None while there is none."""
    @property
    def failed(self) -> bool:
        """Whether a transfer of this mount has failed."""
    def mount(self, writing: bool = False) -> None:
        """See that /sd is the card now in the slot, or raise CardError."""
    def unmount(self) -> None: ...

class Parts(Protocol):
    has_battery: bool
    has_wiring: bool  # which a builder may want to test
    has_one_game: bool  # and can take no other

    @property
    def panel(self) -> Panel: ...
    @property
    def keypad(self) -> Keypad: ...
    @property
    def buzzer(self) -> Buzzer: ...
    @property
    def jack(self) -> Jack | None: ...
    @property
    def backlight(self) -> Dimmable: ...
    @property
    def battery(self) -> Battery: ...
    @property
    def card(self) -> Card: ...
    def store(self, name: str, /) -> Store: ...
    def use_panel(self, preset: str, slow: bool, /) -> None:
        """Set the panel up as this preset, unless it is already. `slow` is for its clock."""
    def resume_panel(self) -> bool:
        """Go on with the panel as it was before a soft reset. False if it must be set up."""
    def doze(self) -> None:
        """Save power until a button moves, or for a moment."""
    def restart(self) -> None:
        """A soft reset."""
