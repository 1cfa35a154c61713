"""What a line's time goes on, told from the C functions of MicroPython that are running."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, pairwise, takewhile

from pillbox_emulator.cores.chip.c_calls import INTERPRETER, MACHINE_CODE
from pillbox_emulator.cores.chip.probe import Place
from pillbox_tools.profiling.results import Stack, is_game


class Cause(StrEnum):
    STRINGS = "making strings"
    KEYS = "colliding keys"
    SEARCHING = "searching a list"
    ALLOCATING = "allocating and collecting"
    COLLECTING = "calling gc.collect()"
    NAMES = "looking up names"


_COMPARING, _EQUALITY = "mp_obj_equal", "mp_obj_equal_not_equal"
_BY_CALLER_OF_COMPARING = {
    **dict.fromkeys(("mp_map_lookup", "mp_set_lookup"), Cause.KEYS),
    **dict.fromkeys(("mp_binary_op", "mp_seq_count_obj", "mp_seq_index_obj"), Cause.SEARCHING),
}
# How the functions' names start. The first cause with a function that is running has it.
_FUNCTIONS = {
    Cause.STRINGS: ("qstr_find_", "qstr_from_", "mp_obj_new_str", "mp_obj_str_format", "str_join"),
    Cause.ALLOCATING: ("gc_", "__wrap_gc_", "m_malloc", "m_realloc", "m_free", "mp_obj_malloc"),
    Cause.NAMES: ("mp_load_", "mp_store_", "mp_obj_class_lookup"),
}
_FOR_KEYS = ("__eq__", "__hash__")
_REWRITTEN = "stdlib/_py_"  # what stands in for the line's own Python


def explain(stack: Stack, calls: Iterator[str]) -> tuple[Place, str] | None:
    """The game's line and a Cause, or else the name of the library's function that it called.

    `calls` has the C functions, innermost first.
    """
    if not (line := _games_line(comparer(stack))):
        return None
    own = _up_to_python(calls)
    if comparing := stack[len(comparer(stack)) :]:
        callers = chain([own], (_up_to_python(calls) for _ in comparing))
        if cause := _comparing(next(filter(_calls_eq, callers), [])):
            return line, cause
    inside = stack[len(stack) - stack[::-1].index(line) :]
    if inside and not inside[0].file.startswith(_REWRITTEN):
        return line, f"in {inside[0].function} ({inside[0].file})"
    cause = _comparing(own) or _by_name(own)
    return (line, cause) if cause and not (inside and cause is Cause.NAMES) else None


def explain_collection(stack: Stack, calls: Iterator[str]) -> list[tuple[Place, str]]:
    """The game's line that asked for it, if one did. One that only set it off is not to blame."""
    if stack and is_game(stack[-1]) and "py_gc_collect" in _up_to_python(calls):
        return [(stack[-1], Cause.COLLECTING)]
    return []


def comparer(stack: Stack) -> Stack:
    """Without an `__eq__` or `__hash__`: the line to mend is the one that needs it so often."""
    return tuple(takewhile(lambda place: not place.function.endswith(_FOR_KEYS), stack))


def _games_line(stack: Stack) -> Place | None:
    return next(filter(is_game, reversed(stack)), None)


def _calls_eq(calls: list[str]) -> bool:
    return any(call.endswith(".__eq__") for call in calls)


def _up_to_python(calls: Iterator[str]) -> list[str]:
    return list(takewhile(INTERPRETER.__ne__, calls))


def _comparing(calls: list[str]) -> Cause | None:
    for caller, function in pairwise(reversed(calls)):
        if (caller, function) == (MACHINE_CODE, _EQUALITY):  # as the standard dicts and sets do
            return Cause.KEYS
        if ".__" in caller:  # what a special method compares is its own affair
            return None
        if function == _COMPARING or (caller, function) == ("mp_binary_op", "mp_iternext"):
            return _BY_CALLER_OF_COMPARING.get(caller)
    return None


def _by_name(calls: list[str]) -> Cause | None:
    for cause, starts in _FUNCTIONS.items():
        if any(function.startswith(starts) for function in calls):
            return cause
    return None
