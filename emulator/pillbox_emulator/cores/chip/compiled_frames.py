"""Reads which lines of `@compiled` code are running, from the frames kept for tracebacks."""

from collections.abc import Callable
from typing import NamedTuple

from pillbox_compiler import layout
from pillbox_emulator.cores.chip.cortex import Processor

_DEEPEST_INLINING = 8


class Site(NamedTuple):
    file: int  # an interned string
    function: int
    line: int


def running_sites(cpu: Processor, jump: int) -> list[Site]:
    """Innermost first. Empty if `jump` is the buffer of some other native code."""
    read = cpu.read_ram
    entry, guest = read(jump + layout.JUMP_VALUE), read(jump + layout.GUEST_ENTRY)
    if not _is_entry(read, entry):
        return []
    if read(entry + layout.ENTRY_IS_BARE, 1):
        return [_site_without_line(cpu, entry)]
    inner = _sites(read, guest, jump + layout.GUEST_FRAMES) if _is_entry(read, guest) else []
    return inner + _sites(read, entry, jump + layout.JUMP_FRAMES)


def running_in_sdk(cpu: Processor, start: int, end: int) -> Site | None:
    """The SDK keeps no frames. This is the outermost of its calls on that part of the stack."""
    for word in reversed(cpu.view(start, end - start).cast("I")):
        if word % 4 == 1 and _is_entry(cpu.read_ram, word - 1):
            return _site_without_line(cpu, word - 1)
    return None


def _site_without_line(cpu: Processor, entry: int) -> Site:
    read = cpu.read_ram
    function = read(entry + layout.ENTRY_FUNCTION)
    names = read(read(function + layout.FUNCTION_CONTEXT) + layout.CONTEXT_NAMES)
    numbers = read(names, 2), cpu.call("mp_obj_fun_get_name", function)
    file, name = (number << 3 | layout.NAME_TAG for number in numbers)
    return Site(file, name, 0)


def _is_entry(read: Callable[..., int], entry: int) -> bool:
    return read(read(entry + layout.ENTRY_FUNCTION) + layout.FUNCTION_CHILDREN) == entry != 0


def _sites(read: Callable[..., int], entry: int, frames: int) -> list[Site]:
    def name(number: int) -> int:
        is_listed = number < read(unit + layout.UNIT_NAME_COUNT)
        return read(read(unit + layout.UNIT_NAMES) + 8 * number) if is_listed else 0

    unit, sites = read(entry + layout.ENTRY_UNIT), list[Site]()
    for depth in range(layout.MOST_FRAMES):
        frame = read(frames + 2 * depth, 2)
        number, inlined = frame >> 1, list[Site]()
        while number and len(inlined) < _DEEPEST_INLINING:
            at = read(unit + layout.UNIT_SITES) + 8 * number
            file, function = (read(at + n, 2) for n in (layout.SITE_FILE, layout.SITE_FUNCTION))
            inlined.append(Site(name(file), name(function), read(at + layout.SITE_LINE, 2)))
            number = read(at + layout.SITE_CALLER, 2)
        # A function that has only just been called has not yet written its frame.
        sites[:0] = [site for site in inlined if site.file and site.function]
        if not frame & 1:
            break
    return sites
