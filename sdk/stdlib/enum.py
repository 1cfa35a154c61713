"""Enumerations. The builder lists the members of each, in order, in `_order_`.

A class on MicroPython cannot be looped over or indexed, so an enumeration is an object of
`EnumType`. A class statement calls the type of its first base, and so makes one of those.
The members belong to a real class, `_class_`, which the builder hands to `isinstance`.

A member of an IntEnum or a StrEnum is an instance of a subclass, which MicroPython's own int and
str do not take everywhere. `a < b` fails for a plain int and a member, unless it is compiled or the
builder can see a number or the member in that comparison.
"""

from ucollections import OrderedDict as _InOrder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class auto:
    """Stands for a value until the enumeration is made."""

    def __init__(self, *parts: Any) -> None:
        self._parts = parts
        self.value: Any = None

    def __or__(self, other: Any) -> "auto":
        return auto(self, other)

    def _settle(self, following: Any) -> Any:
        if self._parts:
            a, b = (part._settle(0) if isinstance(part, auto) else part for part in self._parts)
            return a | b
        if self.value is None:
            self.value = following
        return self.value


class _Member:
    _enum_: Any
    name: Any
    value: Any

    def __init__(self, *parts: Any) -> None:
        """An enumeration's own is given the member's value, or the parts of a tuple."""

    def __str__(self) -> str:
        return "%s.%s" % (self._enum_.__name__, self.name)

    def __repr__(self) -> str:
        return "<%s.%s: %r>" % (self._enum_.__name__, self.name, self.value)

    def __copy__(self, *memo: Any) -> "_Member":
        return self

    __deepcopy__ = __copy__


class _IntMember(int):
    """MicroPython's int does not take a subclass's object on its right."""

    def __lt__(self, other: Any) -> Any:
        return int(self) < +other

    def __le__(self, other: Any) -> Any:
        return int(self) <= +other

    def __gt__(self, other: Any) -> Any:
        return int(self) > +other

    def __ge__(self, other: Any) -> Any:
        return int(self) >= +other

    def __radd__(self, other: Any) -> Any:
        return other + int(self)

    def __rsub__(self, other: Any) -> Any:
        return other - int(self)

    def __rmul__(self, other: Any) -> Any:
        return other * int(self)

    def __rfloordiv__(self, other: Any) -> Any:
        return other // int(self)

    def __rtruediv__(self, other: Any) -> Any:
        return other / int(self)

    def __rmod__(self, other: Any) -> Any:
        return other % int(self)

    def __rlshift__(self, other: Any) -> Any:
        return other << int(self)

    def __rrshift__(self, other: Any) -> Any:
        return other >> int(self)

    def __rand__(self, other: Any) -> Any:
        return other & int(self)

    def __ror__(self, other: Any) -> Any:
        return other | int(self)

    def __rxor__(self, other: Any) -> Any:
        return other ^ int(self)

    def __rpow__(self, other: Any) -> Any:  # type: ignore[override]
        return other ** int(self)

    def __float__(self) -> float:
        return float(int(self))


class _StrMember(str):
    """Nor does its str."""

    value: str

    def __lt__(self, other: Any) -> Any:
        return self.value < _text(other)

    def __le__(self, other: Any) -> Any:
        return self.value <= _text(other)

    def __gt__(self, other: Any) -> Any:
        return self.value > _text(other)

    def __ge__(self, other: Any) -> Any:
        return self.value >= _text(other)

    def __radd__(self, other: Any) -> Any:
        return other + self.value

    def __str__(self) -> str:
        return self.value

    __repr__ = _Member.__repr__


def _text(value: Any) -> Any:
    return value.value if isinstance(value, _StrMember) else value


class _FlagMember(_Member):
    def __or__(self, other: "_FlagMember") -> Any:
        return self._enum_(self.value | other.value)

    def __and__(self, other: "_FlagMember") -> Any:
        return self._enum_(self.value & other.value)

    def __xor__(self, other: "_FlagMember") -> Any:
        return self._enum_(self.value ^ other.value)

    def __invert__(self) -> Any:
        return self._enum_(sum(flag.value for flag in self._enum_) & ~self.value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __contains__(self, other: "_FlagMember") -> bool:
        return not other.value & ~self.value

    def __iter__(self) -> Iterator[Any]:
        return (flag for flag in self._enum_ if flag.value & self.value)

    def __len__(self) -> int:
        return bin(self.value).count("1")

    def __str__(self) -> str:
        return super().__str__() if self.name else self._enum_.__name__ + "(0)"

    @classmethod
    def _missing_(cls, value: int) -> Any:
        flags = [flag for flag in cls._enum_ if flag.value & value]
        if sum(flag.value for flag in flags) == value:
            return cls._enum_._add("|".join(flag.name for flag in flags) or None, value)


class EnumType:
    def __init__(self, name: str, bases: tuple[Any, ...], body: dict[str, Any]) -> None:
        self.__name__ = name
        self._by_name = _InOrder()
        self._listed: list[Any] = []  # without aliases
        self._by_value: dict[Any, Any] = {}
        names = body.get("_order_", "").split()
        methods = {key: value for key, value in body.items() if key not in names}
        methods["_enum_"] = self
        self._class_: Any = type(
            name, tuple(getattr(base, "_class_", base) for base in bases), methods
        )
        is_flag = issubclass(self._class_, _FlagMember)
        following = 1
        for key in names:
            value = body[key]
            if isinstance(value, auto):
                value = value._settle(key.lower() if issubclass(self._class_, str) else following)
            member = self._find(value)
            if member is None:
                member = self._add(key, value)
                if not is_flag or len(member) == 1:
                    self._listed.append(member)
            while is_flag and following <= value:
                following *= 2
            if isinstance(value, int):
                following = max(following, value + 1)
            self._by_name[key] = member
            setattr(self, key, member)
            setattr(self._class_, key, member)

    def _add(self, name: str | None, value: Any) -> Any:
        is_its_value = issubclass(self._class_, (int, str))
        if issubclass(self._class_, str) and not isinstance(value, str):
            raise TypeError("%r is not a string" % (value,))
        member = self._class_(value) if is_its_value else object.__new__(self._class_)
        member.name = member._name_ = name
        member.value = member._value_ = value
        if not is_its_value:
            member.__init__(*(value if isinstance(value, tuple) else (value,)))
        try:
            self._by_value[value] = member
        except TypeError:  # such a value is searched for
            pass
        return member

    def _find(self, value: Any) -> Any:
        try:
            return self._by_value[value]
        except (KeyError, TypeError):
            for member in self._listed:
                if member.value == value:
                    return member

    def __call__(self, value: Any, names: Any = None, *, start: int = 1) -> Any:
        if names is not None:
            return self._from_names(value, names, start)
        member = value if isinstance(value, self._class_) else self._find(value)
        if member is None and hasattr(self._class_, "_missing_"):
            member = self._class_._missing_(value)
        if member is None:
            raise ValueError("%r is not a valid %s" % (value, self.__name__))
        return member

    def _from_names(self, title: str, names: Any, start: int) -> "EnumType":
        if isinstance(names, str):
            names = names.replace(",", " ").split()
        body: dict[str, Any] = _InOrder()
        for item in names.items() if isinstance(names, dict) else names:
            name, value = (item, auto() if body else start) if isinstance(item, str) else item
            body[name] = value
        body["_order_"] = " ".join(body)
        return EnumType(title, (self,), body)

    def __getattr__(self, name: str) -> Any:
        if name == "__members__":
            from _dicts import new  # which a game with no dicts does not load

            return new(self._by_name)
        return getattr(self._class_, name)

    def __getitem__(self, name: str) -> Any:
        return self._by_name[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._listed)

    def __reversed__(self) -> Iterator[Any]:
        return reversed(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def __bool__(self) -> bool:
        return True

    def __contains__(self, item: Any) -> bool:
        return isinstance(item, self._class_) or self._find(item) is not None

    def __repr__(self) -> str:
        return "<enum '%s'>" % self.__name__


Enum = EnumType("Enum", (_Member,), {})
Flag = EnumType("Flag", (_FlagMember,), {})
IntEnum = EnumType("IntEnum", (_IntMember,), {})
StrEnum = EnumType("StrEnum", (_StrMember,), {})


def unique(enumeration: EnumType) -> EnumType:
    for name, member in enumeration._by_name.items():
        if name != member.name:
            raise ValueError("duplicate values found in %r: %s" % (enumeration, name))
    return enumeration
