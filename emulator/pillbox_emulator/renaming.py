"""Gives the firmware's private names spellings that cost the console no heap.

MicroPython keeps each name that it has ever loaded, at about 20 bytes apiece, unless the name is
one of its own (builtin_names.txt). So each private name is swapped, in every .mpy file alike, for
one of those that our code does not use.
"""

import ast
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pillbox_emulator.errors import PillboxError

BUILTINS = Path(__file__).with_name("builtin_names.txt")

# What games, mpremote and the PC's tools reach by name, besides the SDK's public names.
INTERFACE = frozenset(
    [
        *("update", "draw", "enter", "leave"),
        *("frames", "choose", "run", "registers", "battery", "millivolts", "buzzer", "play"),
        *("card", "problem", "writable", "store", "identity"),
        *("_stack", "_frame", "_pages", "_reset", "_attach", "_tick", "_suspend", "_idle"),
        *("_tune", "_glyphs"),  # errors name these, when a game gives a string for a tune or a font
    ]
)

# MicroPython looks for these on our objects, or people would take them for errors or drawing calls.
_UNFIT = re.compile(
    r"_.*|E[A-Z]+|.*(Error|Exit|Iteration|Interrupt|Exception)|None|read.*|write.*|.*dir|.*mount"
    r"|.*stat.*|ioctl|open|close|flush|seek|tell|sync|count|mkfs|remove|rename|getcwd|send|throw"
    r"|.*line|fill.*|blit|ellipse|poly|scroll|invert|main|keys|args|errno|value"
)
_HEADER = 4


class _Names(NamedTuple):
    defined: frozenset[str]
    used: frozenset[str]
    reached: frozenset[str]  # attributes, imports and keywords: these may be another module's
    quoted: frozenset[str]  # they may be looked up by getattr, or shown
    public: frozenset[str]  # if this is a module of the SDK


@cache
def builtin_names() -> frozenset[str]:
    return frozenset(BUILTINS.read_text("utf-8").split())


def plan(modules: Mapping[str, str], outsiders: Iterable[str]) -> dict[str, str]:
    """The new spellings. `outsiders` are the sources that run beside `modules` without them."""
    ours = {path: _names(text) for path, text in modules.items()}
    kept = set(INTERFACE | builtin_names())
    taken: set[str] = set()
    for path, names in ours.items():
        kept |= names.quoted | set(PurePosixPath(path).with_suffix("").parts)
        kept |= names.public if path.startswith("pillbox/") else set()
        taken |= names.used | names.quoted
    for names in map(_names, outsiders):
        kept |= names.quoted | names.reached
        taken |= names.used
    private = {name for names in ours.values() for name in names.defined} - kept
    # Constants are compiled away, and special methods are Python's to name.
    private = {name for name in private if not re.fullmatch(r"_[A-Z][A-Z0-9_]+|__.*", name)}
    spare = [name for name in sorted(builtin_names() - taken) if not _UNFIT.fullmatch(name)]
    # If they run out, the rest merely keep their cost.
    return dict(zip(sorted(private), spare, strict=False))


def apply(mpy: bytes, spellings: Mapping[str, str]) -> bytes:
    """Rewrite the table of names with which a .mpy file starts. All its code refers to that."""
    source = io.BytesIO(mpy)
    if source.read(_HEADER)[:2] != b"M\6":
        raise PillboxError("mpy-cross wrote a format that Pillbox does not know.")
    count = _read_number(source)
    _read_number(source)
    result = mpy[: source.tell()]
    for _ in range(count):
        start = source.tell()
        number = _read_number(source)
        name = "" if number & 1 else source.read(number // 2 + 1)[:-1].decode()
        if name in spellings:
            result += bytes([2 * len(spellings[name])]) + spellings[name].encode() + b"\0"
        else:
            result += mpy[start : source.tell()]
    return result + source.read()


def _read_number(source: io.BytesIO) -> int:
    number = 0
    while (byte := source.read(1)[0]) & 0x80:
        number = (number | byte & 0x7F) << 7
    return number | byte


@cache
def _names(text: str) -> _Names:
    tree = ast.parse(text)
    defined, reached, quoted, local = (set[str]() for _ in range(4))
    # A function's own variables have no names on the console.
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    inner = {node for function in functions for node in ast.walk(function)}
    for node in _walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.arg(arg=name):
                defined.add(name)
            case ast.Name(id=name):
                is_global = isinstance(node.ctx, ast.Store) and node not in inner
                (defined if is_global else local).add(name)
            case ast.Attribute(attr=name):
                reached.add(name)
                if isinstance(node.ctx, ast.Store):
                    defined.add(name)
            case ast.alias(name=name) | ast.keyword(arg=str(name)):
                reached.add(name)
            case ast.Constant(value=str(name)):
                quoted.add(name)
    used = defined | reached | local
    return _Names(*map(frozenset, (defined, used, reached, quoted, _public(tree))))


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    """Like ast.walk, without the annotations, which MicroPython drops."""
    yield node
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _walk(child)


def _public(scope: ast.Module | ast.ClassDef) -> Iterator[str]:
    """What a game may use, and the names of all functions, since its tracebacks show them."""
    for statement in scope.body:
        match statement:
            case ast.ClassDef(name=name) if not name.startswith("_"):
                yield name
                yield from _public(statement)
            case ast.FunctionDef(name=name):
                yield name
                for node in ast.walk(statement):
                    if isinstance(node, ast.arg) and not re.match("_[a-z]", name):
                        yield node.arg
                    elif isinstance(node, ast.Attribute) and not node.attr.startswith("_"):
                        yield from [node.attr] * isinstance(scope, ast.ClassDef)
            case ast.Assign() | ast.AnnAssign():
                names = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
                yield from (name for name in names if not name.startswith("_"))
