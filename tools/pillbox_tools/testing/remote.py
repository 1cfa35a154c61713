"""Proxies for the objects in a chip core's heap, so that one test runs on either core."""

import ast
import builtins
import weakref
from collections.abc import Iterator
from typing import Any

from pillbox_emulator.cores.base import Core
from pillbox_tools.testing.constants import Constants

# Runs on the console. Plain values come back as they are; any other object is kept, under its id.
_SERVER = """
import sys
class _Server:
    kept = {}
    def send(value):
        kind = type(value)
        if value is None or kind in (bool, int, str, bytes):
            return "plain", value
        if kind is float:
            return "float", repr(value)
        if kind is tuple:
            return "tuple", [_Server.send(item) for item in value]
        _Server.kept[id(value)] = value
        return kind.__name__, id(value)
"""
_REQUEST = """
for _key in {dropped}:
    _Server.kept.pop(_key, None)
try:
    _value = None
    {statement}
    print("\\0" + repr(_Server.send(_value)))
except (AttributeError, LookupError, TypeError, ValueError) as _error:
    print("\\0" + repr(("error", (type(_error).__name__, str(_error)))))
"""
_CONTAINERS = {"list": list, "set": set, "bytearray": bytearray}


class RemoteHeap:
    """The way to one console's objects."""

    def __init__(self, core: Core, constants: Constants) -> None:
        self.constants = constants
        self._core = core
        self._remotes: weakref.WeakValueDictionary[int, Remote] = weakref.WeakValueDictionary()
        self._kept: set[int] = set()

    def module(self, name: str) -> Any:
        if self._core.evaluate('print("_Server" in globals())').strip() != "True":
            self._remotes.clear()  # the console has been reset
            self._kept.clear()
            self._core.evaluate(_SERVER)
        return self.ask("sys.modules.get({})", name)

    def ask(self, template: str, *values: object) -> Any:
        """The value on the console of `template`, with `values` in place of its braces."""
        return self.run(f"_value = {template}", *values)

    def run(self, template: str, *values: object) -> Any:
        dropped = self._kept.difference(self._remotes)
        self._kept -= dropped
        statement = template.format(*map(self._source, values))
        printed = self._core.evaluate(_REQUEST.format(dropped=list(dropped), statement=statement))
        output, _, reply = printed.rpartition("\0")
        print(output, end="")
        return self._received(*ast.literal_eval(reply))

    def _received(self, kind: str, content: Any) -> Any:
        match kind:
            case "plain":
                return content
            case "float":
                return float(content)
            case "tuple":
                return tuple(self._received(*item) for item in content)
            case "error":
                raise getattr(builtins, content[0], RuntimeError)(content[1])
        self._kept.add(content)
        return self._remotes.setdefault(content, Remote(self, content, kind))

    def _source(self, value: object) -> str:
        match value:
            case Remote():
                if self._remotes.get(value._remote_id) is not value:
                    raise LookupError("This object was lost when the console was reset.")
                return f"_Server.kept[{value._remote_id}]"
            case None | bool() | int() | str() | bytes() | bytearray():
                return repr(value)
            case float():
                return f"float('{value!r}')"
            case dict():
                return f"dict({self._source(list(value.items()))})"
            case list() | tuple() | set():
                items = "".join(f"{self._source(item)}," for item in value)
                kind = next(kind for kind in (list, tuple, set) if isinstance(value, kind))
                return f"{kind.__name__}([{items}])"
        raise TypeError(f"A {type(value).__name__} cannot be sent to the chip core.")


class Remote:
    """Reads, writes and calls go to the object on the console. One object has one proxy."""

    _remote_heap: RemoteHeap
    _remote_id: int
    _remote_kind: str

    def __init__(self, heap: RemoteHeap, identity: int, kind: str) -> None:
        vars(self).update(_remote_heap=heap, _remote_id=identity, _remote_kind=kind)

    def __getattr__(self, name: str) -> Any:
        return self._remote_heap.ask("getattr({}, {})", self, name)

    def __setattr__(self, name: str, value: object) -> None:
        constants = self._remote_heap.constants
        if constants.has(name):
            constants.check_store(self.__name__ if self._remote_kind == "module" else "", name)
        self._remote_heap.ask("setattr({}, {}, {})", self, name, value)

    def __call__(self, *arguments: object, **named: object) -> Any:
        return self._remote_heap.ask("{}(*{}, **{})", self, arguments, named)

    def __getitem__(self, key: object) -> Any:
        if isinstance(key, slice):
            return list(self)[key]
        return self._remote_heap.ask("{}[{}]", self, key)

    def __setitem__(self, key: object, value: object) -> None:
        self._remote_heap.run(f"{{}}[{_subscript(key)}] = {{}}", self, *_parts(key), value)

    def __delitem__(self, key: object) -> None:
        self._remote_heap.run(f"del {{}}[{_subscript(key)}]", self, *_parts(key))

    def __iter__(self) -> Iterator[Any]:
        yield from self._remote_heap.ask("tuple({})", self)

    def __len__(self) -> int:
        return int(self._remote_heap.ask("len({})", self))

    def __bool__(self) -> bool:
        return bool(self._remote_heap.ask("bool({})", self))

    def __contains__(self, item: object) -> bool:
        return bool(self._remote_heap.ask("{} in {}", item, self))

    def __instancecheck__(self, instance: object) -> bool:
        return bool(self._remote_heap.ask("isinstance({}, {})", instance, self))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Remote):
            return bool(self._remote_heap.ask("{} == {}", self, other))
        if self._remote_kind == "dict":
            return dict(self.items()) == other
        copy = _CONTAINERS.get(self._remote_kind)
        return copy is not None and copy(self) == other

    def __hash__(self) -> int:
        return self._remote_id

    def __repr__(self) -> str:
        return str(self._remote_heap.ask("repr({})", self))


def _parts(key: object) -> tuple[object, ...]:
    return (key.start, key.stop) if isinstance(key, slice) else (key,)


def _subscript(key: object) -> str:
    return ":".join("{}" for _ in _parts(key))
