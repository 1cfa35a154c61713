"""Tools that take functions and give functions."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_NOTHING = object()


def reduce(function: Any, iterable: Iterable[Any], initial: Any = _NOTHING) -> Any:
    result = initial
    for item in iterable:
        result = item if result is _NOTHING else function(result, item)
    if result is _NOTHING:
        raise TypeError("reduce() of empty iterable with no initial value")
    return result


class partial:
    def __init__(self, func: Any, *args: Any, **keywords: Any) -> None:
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self.func(*(self.args + args), **(self.keywords | keywords))


def wraps(wrapped: Any) -> Callable[[Any], Any]:
    """The wrapper keeps its own name: MicroPython cannot rename a function."""
    return lambda wrapper: wrapper


def lru_cache(maxsize: Any = 128) -> Any:
    if callable(maxsize):
        return _Cached(maxsize, 128)
    return lambda function: _Cached(function, maxsize)


def cache(function: Any) -> Any:
    return _Cached(function, None)


class _Cached:
    def __init__(self, function: Any, limit: int | None) -> None:
        from _dicts import new  # which a game with no dicts does not load

        self.__wrapped__ = function
        self._limit = limit
        self._known = new()  # with a limit, the result that was last wanted comes last

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        key = args + (_NOTHING,) + tuple(sorted(keywords.items())) if keywords else args
        known, limit = self._known, self._limit
        result = known.get(key, _NOTHING) if limit is None else known.pop(key, _NOTHING)
        if result is _NOTHING:
            result = self.__wrapped__(*args, **keywords)
        elif limit is None:
            return result
        known[key] = result
        if limit is not None and len(known) > limit:
            del known[next(iter(known))]
        return result

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else partial(self, instance)

    def cache_clear(self) -> None:
        self._known.clear()


class cached_property:
    def __init__(self, func: Any) -> None:
        self.func = func

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        value = self.func(instance)
        try:
            setattr(instance, self.func.__name__, value)  # a compiled class must see each store
        except AttributeError:  # it is frozen
            object.__setattr__(instance, self.func.__name__, value)
        return value


def total_ordering(cls: Any) -> Any:
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    members_class = getattr(cls, "_class_", cls)  # see enum.py
    given = [name for name in names if _is_defined(members_class, name)]
    if not given:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    compare = getattr(cls, given[0])
    when_true = -1 if given[0] in names[:2] else 1

    def derived(signs: tuple[int, ...]) -> Callable[[Any, Any], Any]:
        def method(self: Any, other: Any) -> Any:
            result = compare(self, other)
            if result is NotImplemented:  # type: ignore[name-defined]
                return result
            return (0 if self == other else when_true if result else -when_true) in signs

        return method

    for name, signs in zip(names, ((-1,), (-1, 0), (1,), (0, 1))):
        if name not in given:
            setattr(members_class, name, derived(signs))
    return cls


def _is_defined(cls: Any, name: str) -> bool:
    return getattr(cls, name, None) is not getattr(object, name, None)


def cmp_to_key(mycmp: Any) -> Any:
    @total_ordering
    class Key:
        def __init__(self, obj: Any) -> None:
            self.obj = obj

        def __lt__(self, other: Any) -> Any:
            return mycmp(self.obj, other.obj) < 0

        def __eq__(self, other: Any) -> Any:
            return mycmp(self.obj, other.obj) == 0

    return Key
