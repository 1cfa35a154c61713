"""Everything that a game on the host core has in memory, by name."""

from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from types import FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

from pillbox_base import paths
from pillbox_emulator.console import Console

RANDOM = "the state of `random`"

_PLAIN = (int, float, complex, str, bytes, range, type(None))
_WORD, _BLOCK = 4, 16  # on the chip
# These hold the picture, the pen, and drawing's scratch space.
_DRAWING = ("pillbox.screen", "pillbox._")
_PAUSE = "pillbox.pause"  # its scene holds the picture that it lies over
# These hold only caches and scratch space, and load each other on demand.
_LIBRARYS_OWN = frozenset(file.stem for file in paths.STDLIB.glob("_*.py"))


def snapshot(console: Console) -> dict[str, object]:
    """As in {"main.ships[2].x": 17, "main.ships[2]": "<Ship>", ...}, by the shortest names."""
    return {name: _summary(value) for name, value in _reachable(console)}


def size(console: Console) -> int:
    """Roughly what the chip would need for it, in bytes. It serves to show growth."""
    total = 0
    for name, value in _reachable(console):
        if name == RANDOM:
            continue
        if isinstance(value, str | bytes | bytearray | array):
            total += _BLOCK + len(value)
        elif isinstance(value, int):
            total += _WORD * (1 + value.bit_length() // 32)
        else:
            total += _BLOCK
    return total


def _reachable(console: Console) -> Iterator[tuple[str, object]]:
    modules = console.core.evaluate("import sys, urandom\nprint(*sys.modules)").split()
    waiting: deque[tuple[str, Any]] = deque()
    for name in sorted(modules, key=lambda name: (name.startswith("pillbox"), name)):
        if name not in _LIBRARYS_OWN:
            waiting.append((name, console.core.module(name)))
    generator = vars(console.core.module("__main__").urandom.seed.__self__)
    yield RANDOM, str([part for part in generator.values() if isinstance(part, int)])
    canvas = console.core.module("pillbox._draw.canvas")
    drawing = canvas.words, canvas.origin, canvas.margins, canvas.shading
    seen = set()
    while waiting:
        name, value = waiting.popleft()
        if any(value is part for part in drawing):  # whoever imported them
            continue
        yield name, value
        if not isinstance(value, _PLAIN) and id(value) not in seen:
            seen.add(id(value))
            waiting.extend((name + step, part) for step, part in _parts(value))


def _parts(value: Any) -> Iterable[tuple[str, object]]:
    if isinstance(value, list | tuple | deque):
        return [*((f"[{index}]", part) for index, part in enumerate(value)), *_attributes(value)]
    if isinstance(value, dict):
        keys = (key if isinstance(key, _PLAIN) else number for number, key in enumerate(value))
        return [(f"[{key!r}]", part) for key, part in zip(keys, value.values(), strict=True)]
    if isinstance(value, set | frozenset):
        # Objects are hashed by address, so their order differs between two runs.
        return [(f"{{{n}}}", part) for n, part in enumerate(sorted(map(_plain_text, value)))]
    if isinstance(value, MethodType):
        return [(".__self__", value.__self__)]
    if isinstance(value, GeneratorType):
        frame = value.gi_frame
        return [(".line", frame.f_lineno), *_named(frame.f_locals)] if frame else ()
    if isinstance(value, FunctionType):
        return [("()", part) for part in [value.__defaults__] if part] + _closure(value)
    return _attributes(value)


def _attributes(value: Any) -> list[tuple[str, object]]:
    if isinstance(value, ModuleType):
        return _named(vars(value)) if _is_games(value.__name__) else []
    kind = value if isinstance(value, type) else type(value)
    if kind.__module__ == _PAUSE or not _is_games(kind.__module__, objects=True):
        return []
    slots = {name: getattr(value, name, None) for name in getattr(kind, "__slots__", ())}
    return [*_named(slots | dict(getattr(value, "__dict__", {}))), (".__class__", kind)]


def _is_games(module: str, objects: bool = False) -> bool:
    """A game's own tile maps and animations are its state, though drawing defines them."""
    foreign = ("firmware", "pillbox_base", "pillbox_emulator", "builtins", "__main__")
    is_scratch = module.startswith(_DRAWING) or module in _LIBRARYS_OWN
    return module.partition(".")[0] not in foreign and (objects or not is_scratch)


def _named(names: dict[str, object]) -> list[tuple[str, object]]:
    return [(f".{name}", part) for name, part in names.items() if not name.startswith("__")]


def _closure(function: FunctionType) -> list[tuple[str, object]]:
    cells = []
    if _is_games(function.__module__ or "builtins"):
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            try:
                cells.append((f".{name}", cell.cell_contents))
            except ValueError:  # not yet assigned
                continue
    return cells


def _plain_text(value: object) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_plain_text, value))})"
    fields = (f" {name}={_summary(part)!r}" for name, part in _attributes(value))
    return f"{_summary(value)}{''.join(fields)}"


def _summary(value: object) -> object:
    if isinstance(value, float) and value != value:
        return "nan"
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, bytearray | array | memoryview):
        return bytes(value)
    if isinstance(value, list | tuple | dict | set | deque):
        return f"<{type(value).__name__} of {len(value)}>"
    return f"<{getattr(value, '__name__', type(value).__name__)}>"
