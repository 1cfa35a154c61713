"""Makes the console ready for one game: its ROM at /rom, /flash out of reach, and a seed."""

import os
import sys
from errno import ENOENT

import urandom
import vfs

import firmware
from firmware import mailbox
from firmware.storage import library
from firmware.storage.errors import CardError, RomError
from firmware.storage.rom_index import open_rom
from firmware.storage.rom_mount import RomMount

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.interface import Card, Parts
    from firmware.storage.rom_reader import RomReader

    Game = RomMount

# A running game has no use for these. They must hold no state, and a module that stays must import
# them only inside a function.
_STARTING_MODULES = (
    "firmware.launch",
    "firmware.settings",
    "firmware.drivers.contrast",
    "firmware.drivers.power_up",
    "firmware.drivers.presets",
    "firmware.storage.library",
    "firmware.storage.rom_index",
)


def prepare(parts: "Parts", code: int) -> "Game":
    """Make the ROM with this code ready for `import main`. Raises RomError or CardError."""
    game = RomMount(_find_rom(parts.card, code))
    vfs.mount(game, "/rom")
    _protect_flash()
    # The firmware's folder is left out, so a ROM's modules may have any name.
    system = str(firmware.__path__).rpartition("/")[0]
    sys.path[:] = ["/rom", system + "/stdlib", ".frozen"]
    urandom.seed(_next_seed(parts))
    return game


def drop_starting_code() -> None:
    """Give the game the heap of the modules above, and of all that is marked `for_starting`."""
    for name in _STARTING_MODULES:
        if sys.modules.pop(name, None):
            package, _, module = name.rpartition(".")
            delattr(sys.modules[package], module)
    for function in firmware.starting_code:
        _delete(function)
    firmware.starting_code = []


def _delete(function: "Any") -> None:
    name, names = function.__name__, function.__globals__
    if names.get(name) is function:
        del names[name]
        return
    for value in names.values():
        if isinstance(value, type) and getattr(value, name, None) is function:
            setattr(value, name, None)  # MicroPython's delattr would leave it in the table


def _find_rom(card: "Card", code: int) -> "RomReader":
    card.mount()
    try:
        name = library.find(code)
        if name:
            library.remember(name)
            return open_rom(card, name, whole=True)
    except OSError as error:
        if error.errno != ENOENT:
            raise CardError("Cannot read the card")
    raise RomError("This game is not on the card")


def _protect_flash() -> None:
    """Make it read-only until the next reset. A power cut during a write could erase it all."""
    mounts: Any = vfs.mount()
    for filesystem, folder in mounts:
        if folder == "/flash":
            vfs.umount(folder)
            vfs.mount(filesystem, folder, readonly=True)
            os.chdir(folder)


def _next_seed(parts: "Parts") -> int:
    if not mailbox.read(mailbox.CONTROL) & mailbox.SEEDED:
        return parts.battery.entropy()
    seed = mailbox.read(mailbox.SEED)
    mailbox.write(mailbox.SEED, (seed * 69069 + 1) & 0x3FFFFFFF)  # so that a restart differs
    return seed
