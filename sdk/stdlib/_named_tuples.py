"""Named tuples with defaults and methods. ROMs hold `NamedTuple` and `as_base` for good.

MicroPython's own have only their fields. On a chip, machine code gives such a type the rest. One
with a property or a special method is instead a subclass, as all are where no machine code runs.
"""

import ucollections
from _records import extend_named_tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_built_in: "Any" = ucollections.namedtuple
_MOST_FIELDS = 200  # of a type that machine code extends
_OF_ANY_CLASS = ("__module__", "__qualname__", "__annotations__", "__classcell__", "_fields_")


class _Methods:
    @classmethod
    def _make(cls: "Any", iterable: "Iterable[Any]") -> "Any":
        values = tuple(iterable)
        if len(values) != len(cls._fields):
            raise TypeError("expected %d values, not %d" % (len(cls._fields), len(values)))
        return cls(*values)

    @classmethod
    def _padded_(cls: "Any", *values: "Any", **named: "Any") -> "Any":
        return cls(*_with_defaults(cls, values, named))

    def _replace(self: "Any", **changes: "Any") -> "Any":
        values = list(self)
        for name in changes:
            if name not in self._fields:
                raise ValueError("%s has no field %r" % (type(self).__name__, name))
            values[self._fields.index(name)] = changes[name]
        return type(self)(*values)

    def _asdict(self: "Any") -> "Any":
        from _dicts import new  # which a game with no dicts does not load

        return new(zip(self._fields, self))


def _with_defaults(cls: "Any", values: "tuple[Any, ...]", named: "Any") -> "tuple[Any, ...]":
    for name in cls._fields[len(values) :]:
        if name not in named and name not in cls._field_defaults:
            raise TypeError("%s() lacks a value for %r" % (cls.__name__, name))
        values += (named.pop(name) if name in named else cls._field_defaults[name],)
    for name in named:
        raise TypeError("%s() cannot take %r here" % (cls.__name__, name))
    return values


def _subclass(base: "Any", body: "dict[str, Any]") -> "Any":
    def __init__(self: "Any", *values: "Any", **named: "Any") -> None:
        super(made, self).__init__(*_with_defaults(made, values, named))

    def __setattr__(self: "Any", name: str, value: "Any") -> None:
        if type(self) is made or name in made._fields:
            raise AttributeError("can't set attribute")
        object.__setattr__(self, name, value)

    own: dict[str, Any] = {"__setattr__": __setattr__, "__str__": lambda self: repr(self)}
    for in_place, name in (("__iadd__", "__add__"), ("__isub__", "__sub__")):
        if name in body:  # MicroPython would ask the tuple inside
            own[in_place] = body[name]
    if body["_field_defaults"]:
        own["__init__"] = __init__
    made: Any = type(base.__name__, (base,), own | body)
    return made


def make(name: str, fields: "tuple[str, ...]", defaults: "list[Any]", body: "Any") -> "Any":
    """The defaults are those of the last fields."""
    if len(defaults) > len(fields):
        raise TypeError("there are more defaults than fields")
    base = _built_in(name, fields)
    body["_field_defaults"] = dict(zip(fields[len(fields) - len(defaults) :], defaults))
    if hasattr(base, "_make"):  # CPython's own has the rest
        base.__new__.__defaults__ = tuple(defaults)
        for key in body:
            setattr(base, key, body[key])
        return base
    is_plain = not any(key.startswith("__") or isinstance(body[key], property) for key in body)
    body = _Methods.__dict__ | {"_fields": fields, "__match_args__": fields} | body
    if extend_named_tuple and is_plain and len(fields) <= _MOST_FIELDS:
        return extend_named_tuple(base, dict(tuple.__dict__) | body)
    return _subclass(base, body)


def as_base(named_tuple: "Any") -> "Any":
    """For a class that is built on one, so that `_replace` gives an instance of that class."""
    body = named_tuple.__dict__
    if "index" not in body:  # it is a class already
        return named_tuple
    return _subclass(named_tuple, {key: body[key] for key in body if key.startswith("_")})


class _Maker:
    """A class statement calls the type of its first base. The builder lists the fields."""

    def __new__(cls, name: str = "", bases: "Any" = (), body: "Any" = None) -> "Any":
        if not bases:
            return object.__new__(cls)
        fields = body.get("_fields_", ())
        defaults = [body[field] for field in fields if field in body]
        if not all(field in body for field in fields[len(fields) - len(defaults) :]):
            raise TypeError("in %s, a field with no default follows one with a default" % name)
        rest = {key: body[key] for key in body if key not in fields + _OF_ANY_CLASS}
        return make(name, fields, defaults, rest)

    def __call__(self, typename: str, fields: "Iterable[tuple[str, Any]]") -> "Any":
        return make(typename, tuple(name for name, _ in fields), [], {})


NamedTuple = _Maker()
