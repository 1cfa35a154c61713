"""`@dataclass`. MicroPython drops annotations, so the builder lists the fields in `_fields_`.

On a chip, `__init__`, `__eq__` and `__hash__` are machine code. Elsewhere they are compiled from
text, as the others are, which makes them as fast as those that one writes out.
"""

import _records
from ucollections import OrderedDict as _InOrder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MISSING = _records.MISSING
_ORDERINGS = (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">="))


class FrozenInstanceError(AttributeError):
    pass


class Field:
    def __init__(
        self,
        *,
        default: Any = MISSING,
        default_factory: Any = MISSING,
        init: bool = True,
        repr: bool = True,
        compare: bool = True,
        kw_only: bool | None = None,
        metadata: Any = None,
    ) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.name = ""
        self.default, self.default_factory = default, default_factory
        self.init, self.repr, self.compare, self.kw_only = init, repr, compare, kw_only
        self.metadata = metadata or {}


field = Field


def dataclass(
    cls: Any = None,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,  # they would save nothing on MicroPython
) -> Any:
    def complete(cls: Any) -> Any:
        written = set(cls.__dict__)
        own_hash = cls.__dict__.get("__hash__")
        cls.__dataclass_fields__ = _collect_fields(cls, kw_only)
        methods: dict[str, Any] = {}
        if init:
            methods["__init__"] = _quickened(_initialiser(cls, frozen), cls, frozen)
        if match_args:
            methods["__match_args__"] = tuple(each.name for each in _positional(cls))
        if repr:
            methods["__repr__"] = _represent
        if eq:
            make = _records.make_eq
            methods["__eq__"] = make(_compared_names(cls)) if make else _comparison(cls, "==")
        for name, sign in _ORDERINGS if order else ():
            methods["__%s__" % name] = _comparison(cls, sign)
        if frozen:
            methods["__setattr__"] = methods["__delattr__"] = _refuse_change
        for name, method in methods.items():
            if name not in written:
                setattr(cls, name, method)
        if (eq or unsafe_hash) and not own_hash:
            cls.__hash__ = _hasher(cls) if frozen or unsafe_hash else None
        return cls

    return complete if cls is None else complete(cls)


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj, "__dataclass_fields__")


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    found: tuple[Field, ...] = class_or_instance.__dataclass_fields__
    return found


def replace(obj: Any, **changes: Any) -> Any:
    for each in fields(obj):
        if each.init and each.name not in changes:
            changes[each.name] = getattr(obj, each.name)
    return type(obj)(**changes)


def asdict(obj: Any, *, dict_factory: Any = _InOrder) -> Any:
    """The default is what the ROMs of 0.2.0 count on. The builder gives a newer game's own dict."""
    fields(obj)  # which raises for any other object
    return _unpacked(obj, dict_factory, dict_factory)


def astuple(obj: Any, *, dict_factory: Any = _InOrder) -> Any:
    """`dict_factory` makes the dicts within it, as for `asdict`."""
    fields(obj)
    return _unpacked(obj, lambda pairs: tuple(value for _, value in pairs), dict_factory)


def _unpacked(value: Any, make_record: Any, make_dict: Any) -> Any:
    def unpacked(part: Any) -> Any:
        return _unpacked(part, make_record, make_dict)

    if is_dataclass(value):
        names = [each.name for each in fields(value)]
        return make_record([(name, unpacked(getattr(value, name))) for name in names])
    if type(value) in (list, tuple) or isinstance(value, set):
        return type(value)(map(unpacked, value))
    if isinstance(value, dict):
        return make_dict([(key, unpacked(item)) for key, item in value.items()])
    return value


def _collect_fields(cls: Any, kw_only: bool) -> tuple[Field, ...]:
    found = _InOrder()
    for base in reversed(cls.__bases__):
        for each in getattr(base, "__dataclass_fields__", ()):
            found[each.name] = each
    for name in cls.__dict__.get("_fields_", ()):
        each = getattr(cls, name, MISSING)
        if not isinstance(each, Field):
            each = Field(default=each)
        elif each.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, each.default)
        if isinstance(each.default, (list, dict, set)):
            raise ValueError("mutable default for field %s: use default_factory" % name)
        each.name = _records.interned(name)
        if each.kw_only is None:
            each.kw_only = kw_only
        found[name] = each
    return tuple(found.values())


def _initialiser(cls: Any, frozen: bool) -> Any:
    scope = {"_MISSING": MISSING, "_set": object.__setattr__}
    positional: list[str] = []
    named: list[str] = []
    body = []
    for each in fields(cls):
        name = parameter = value = each.name
        start = "_start_of_" + name
        if each.default_factory is not MISSING:
            scope[start] = each.default_factory
            parameter += "=_MISSING"
            value = start + "()"
            if each.init:
                value += " if %s is _MISSING else %s" % (name, name)
        elif each.default is not MISSING:
            scope[start] = each.default
            parameter += "=" + start
            value = name if each.init else start
        elif not each.init:
            continue
        elif not each.kw_only and positional and "=" in positional[-1]:
            raise TypeError("non-default argument '%s' follows default argument" % name)
        if each.init:
            (named if each.kw_only else positional).append(parameter)
        body.append(("_set(self, '%s', %s)" if frozen else "self.%s = %s") % (name, value))
    body.append("self.__post_init__()" if hasattr(cls, "__post_init__") else "pass")
    parameters = ["self"] + positional + (["*"] + named if named else [])
    exec("def __init__(%s): %s" % (", ".join(parameters), "; ".join(body)), scope)
    return scope["__init__"]


def _positional(cls: Any) -> list[Field]:
    return [each for each in fields(cls) if each.init and not each.kw_only]


def _quickened(initialiser: Any, cls: Any, frozen: bool) -> Any:
    every = _positional(cls)
    if not _records.make_init or len(every) < len(fields(cls)):
        return initialiser
    names, defaults = tuple(each.name for each in every), tuple(each.default for each in every)
    return _records.make_init(
        (names, defaults, initialiser, bool(frozen), hasattr(cls, "__post_init__"))
    )


def _hasher(cls: Any) -> Any:
    if _records.make_hash:
        return _records.make_hash(_compared_names(cls))
    return eval("lambda self: hash(%s)" % _compared(cls, "self"))


def _comparison(cls: Any, sign: str) -> Any:
    text = "lambda a, b: %s %s %s if b.__class__ is a.__class__ else NotImplemented"
    return eval(text % (_compared(cls, "a"), sign, _compared(cls, "b")))


def _compared(cls: Any, holder: str) -> str:
    return "(%s)" % "".join("%s.%s," % (holder, name) for name in _compared_names(cls))


def _compared_names(cls: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(cls) if each.compare)


def _represent(self: Any) -> str:
    names = [each.name for each in fields(self) if each.repr]
    shown = ["%s=%r" % (name, getattr(self, name)) for name in names]
    return "%s(%s)" % (type(self).__name__, ", ".join(shown))


def _refuse_change(self: Any, name: str, *value: Any) -> None:
    raise FrozenInstanceError("cannot assign to field '%s'" % name)
