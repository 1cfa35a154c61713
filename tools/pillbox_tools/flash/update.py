"""Brings /flash to a release's files.

/flash has no room for two firmwares. So all that will change is removed first, and each new file
gets its name only once it is verified. Whenever this stops, the board has whole files of one
release, and for want of the rest it starts at the REPL and not in half-written machine code.
"""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from pillbox_emulator import files
from pillbox_emulator.errors import PillboxError
from pillbox_tools.flash import backup
from pillbox_tools.flash.progress import say
from pillbox_tools.flash.release import BOOT, without_record
from pillbox_tools.flash.volume import Entry, Volume

FIRST = ("SKIPSD", BOOT)  # with these, a board starts from /flash and offers no USB drive
PARTIAL = "pillbox.tmp"

_SCRIPTS = (BOOT, "main.py")
_SPARE = 4096  # to leave this much, MicroPython's notes and Windows driver make way


@dataclass(frozen=True)
class Plan:
    writing: dict[str, bytes]
    removing: list[Entry]  # and not coming back
    replacing: list[Entry]
    foreign: list[Entry]  # those of both that Pillbox did not write


def plan(flash: Volume, release: dict[str, bytes], ours: Collection[str]) -> Plan:
    """Changes nothing. `ours` are the files of the flash before."""
    entries = flash.entries("")
    _check_nothing_hides(entries, release)
    writing, replacing = {}, []
    for name in sorted(release, key=lambda name: (name not in FIRST, name)):
        old, data = entries.get(name.lower()), release[name]
        if not (old and old.size == len(data) and flash.holds(name, data)):
            writing[name] = data
            replacing += [old] if old else []
    wanted = {name.lower(): data for name, data in release.items()}
    stale = {PARTIAL, *(name.lower() for name in ours)} - set(wanted)
    removing = [entry for key, entry in entries.items() if key in stale and not entry.is_folder]

    space = flash.space()

    def shortfall(leaving: list[Entry]) -> int:
        free = space.free + space.taken_by(file.size for file in leaving)
        # The old boot.py holds the record, so it stays until the new one is beside it.
        old_boot = space.taken_by(file.size for file in leaving if file.name.lower() == BOOT)
        both_boots = old_boot + space.taken_by([len(writing.get(BOOT, b""))])
        return max(space.taken_by(map(len, writing.values())), both_boots) - free

    cramped = writing and shortfall(removing + replacing) + _SPARE > 0
    factory = _factory_files(flash, entries) if cramped else []
    if (missing := shortfall(leaving := removing + replacing + factory)) > 0:
        others = [e for key, e in entries.items() if key not in wanted and e not in leaving]
        raise PillboxError(_no_room(missing, others))

    def is_foreign(file: Entry) -> bool:
        if (key := file.name.lower()) in _SCRIPTS:
            return without_record(flash.read(key, file.size)) != without_record(wanted[key])
        return file.name not in ours

    return Plan(writing, removing + factory, replacing, [*filter(is_foreign, replacing), *factory])


def carry_out(flash: Volume, plan: Plan, only: Collection[str] | None = None) -> None:
    if plan.foreign:
        folder = backup.new_place(backup.safety_folder(), "flash")
        for file in plan.foreign:
            files.write_bytes(folder / file.name, flash.read(file.name, file.size))
        names = ", ".join(file.name for file in plan.foreign)
        say(f"Kept a copy of the board's own {names} in {folder}")
    flash.remove(*(f.name for f in plan.removing + plan.replacing if f.name.lower() != BOOT))
    for file in plan.removing:
        say(f"Removed {file.name}.")
    for name, data in plan.writing.items():
        if only is None or name in only:
            flash.write(PARTIAL, data, name)
            flash.verify(PARTIAL, data, name)
            flash.rearrange([(PARTIAL, name)])
            say(f"Copied and verified {name} ({len(data):,} bytes).")


def _factory_files(flash: Volume, entries: dict[str, Entry]) -> list[Entry]:
    marks = {"readme.txt": b"MicroPython board", "pybcdc.inf": b";"}
    found = (entries[key] for key in marks if key in entries and not entries[key].is_folder)
    return [file for file in found if marks[file.name.lower()] in flash.read(file.name, 64)]


def _check_nothing_hides(entries: dict[str, Entry], release: dict[str, bytes]) -> None:
    """`import` prefers a folder or a .py file to a .mpy file."""
    modules = [PurePosixPath(name).stem for name in release if name.endswith(".mpy")]
    for key, entry in entries.items():
        if entry.is_folder:
            hides = key in (*modules, PARTIAL, *map(str.lower, release))
        else:
            hides = key in (f"{module}.py" for module in modules)
        if hides:
            raise PillboxError(
                f"/flash/{entry.name} is not Pillbox's, and would hide the firmware. Nothing was "
                f"written. Rename it, or remove it with: mpremote rm -r :/flash/{entry.name}"
            )


def _no_room(missing: int, others: list[Entry]) -> str:
    listing = "".join(
        f"\n  {file.name!r}: {'a folder' if file.is_folder else f'{file.size:,} bytes'}"
        for file in others
    )
    remedy = (
        f"Copy what you need of these to the PC, and remove them with "
        f"`mpremote rm -r :/flash/NAME`:{listing}"
        if others
        else "It has no other files, so it is damaged or too small. A factory reset formats it: "
        "see docs/build/flashing.md."
    )
    return f"/flash is {missing:,} bytes short of room. Nothing was written. {remedy}"
