"""What happens once after each reset: the settings, then the chosen ROM or the launcher."""

import random
import sys

import vfs
from micropython import const

import pillbox
from firmware import library, settings, shell
from firmware.parts import card, entropy, keypad, registers
from firmware.transient import load
from pillbox import save, scene

_LAUNCH = const(0)
_SEED = const(1)
_CONTROL = const(2)
_STATUS = const(3)
_LAST_GAME = const(9)
_SEEDED = const(1)
_OUT_OF_MEMORY = const(2)
_GAME = const(2)
_CRASHED = const(4)
_ARMV7EMSP = const(7)
_ARMV7EMDP = const(8)


def prepare() -> "list[str] | None":
    """Mount the chosen ROM and give the `screen` names that it uses, or push another scene."""
    chosen = registers[_LAUNCH]
    registers[_LAUNCH] = 0
    problem = card.mount()
    settings.restore(problem)
    if chosen == _OUT_OF_MEMORY:
        raise MemoryError("the game filled the heap")
    if not chosen:
        scene.push(load("launcher"))
        powered_on = not registers[_STATUS]
        if powered_on and keypad.poll():
            scene.push(load("rescue"))
        return None
    try:
        name = None if problem else library.find(chosen)
        if name:
            return _mount(name, chosen)
    except ValueError as error:
        problem = str(error)
    except OSError:
        problem = "The card cannot be read"
    crash = load("crash")
    crash.refuse(problem or "This game is not on the card")
    scene.push(crash)
    shell.status = _CRASHED
    return None


def _mount(name: bytes, code: int) -> "list[str]":
    rom, manifest = library.open_rom(name)
    ours = getattr(sys.implementation, "_mpy", 0)
    same_version = (manifest.get("mpy"), manifest.get("mpy_sub")) == (ours & 255, ours >> 8 & 3)
    if same_version and _ARMV7EMSP <= ours >> 10 & 15 <= _ARMV7EMDP:
        rom.hidden = b".py"
    vfs.mount(rom, "/rom")
    # With /flash off the path, a ROM's modules may have any name.
    sys.path.clear()
    sys.path.extend(("/rom", ".frozen"))
    pillbox.__path__ = "/rom/pillbox"  # type: ignore[assignment]
    shell.store = card.store(manifest["save"])
    save._attach(shell)

    if registers[_CONTROL] & _SEEDED:
        seed = registers[_SEED] & 0xFFFFFFFF
        registers[_SEED] = (seed * 69069 + 1) & 0x3FFFFFFF
    else:
        seed = entropy()
    random.seed(seed)
    registers[_LAST_GAME] = code
    shell.status = _GAME
    shell.title = manifest["title"]
    uses: list[str] = manifest.get("uses", [])
    return uses
