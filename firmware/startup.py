"""What happens once after each reset: the card, the settings, and the chosen ROM."""

import sys

import vfs
from micropython import alloc_emergency_exception_buf, const

from firmware.parts import card, entropy, registers
from firmware.transient import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LAUNCH = const(0)
_SEED = const(1)
_CONTROL = const(2)
_ENOENT = const(2)
_MENU_REQUEST = const(8)
_SEEDED = const(1)
_OUT_OF_MEMORY = const(2)
_ARMV7EMSP = const(7)
_ARMV7EMDP = const(8)


def prepare() -> "tuple[object, Any]":
    """Mount the chosen ROM. Give what `shell.start` takes, and the store of the ROM's save."""
    alloc_emergency_exception_buf(100)  # so that a full heap still gives a file and line
    chosen = registers[_LAUNCH]
    registers[_LAUNCH] = 0
    registers[_CONTROL] &= ~_MENU_REQUEST  # one that there was no heap to meet
    if not chosen:
        return None, None
    problem = card.mount()
    load("kept").restore(problem)
    if chosen == _OUT_OF_MEMORY:
        return MemoryError("the game filled the heap"), None
    library = load("library")
    try:
        name = None if problem else library.find(chosen)
        if name:
            library.remember(name)
            return _mount(library, name)
    except ValueError as error:
        problem = str(error)
    except OSError as error:
        if error.errno != _ENOENT:
            problem = "The card cannot be read"
    return problem or "This game is not on the card", None


def _mount(library: "Any", name: bytes) -> "tuple[object, Any]":
    import urandom as random

    ours = getattr(sys.implementation, "_mpy", 0)
    compiled = _ARMV7EMSP <= ours >> 10 & 15 <= _ARMV7EMDP
    rom, manifest = library.open_rom(name, b".py" if compiled else b".mpy")
    if compiled and (manifest.get("mpy"), manifest.get("mpy_sub")) != (ours & 255, ours >> 8 & 3):
        library.index(rom, b".mpy")
    vfs.mount(rom, "/rom")
    del type(rom).mount  # it has done its work, and the game can use its room
    sys.path[:] = [
        "/rom",
        "/flash/system/stdlib",
    ]  # /flash is not on it, so a ROM's modules may have any name
    result = " ".join(manifest.get("uses", ())).encode(), card.store(manifest["save"])

    # Last, because it leaves garbage of varying size, which would move what came after it.
    if registers[_CONTROL] & _SEEDED:
        seed = registers[_SEED] & 0xFFFFFFFF
        registers[_SEED] = (seed * 69069 + 1) & 0x3FFFFFFF
    else:
        seed = entropy()
    random.seed(seed)
    return result
