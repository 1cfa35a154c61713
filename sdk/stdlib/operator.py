"""Python's operators as functions, and the getters that serve as keys for sorting."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def itemgetter(key: Any, *more: Any) -> Callable[[Any], Any]:
    if more:
        return lambda holder: tuple(holder[each] for each in (key,) + more)
    return lambda holder: holder[key]


def attrgetter(name: str, *more: str) -> Callable[[Any], Any]:
    if more:
        getters = [attrgetter(each) for each in (name,) + more]
        return lambda holder: tuple(get(holder) for get in getters)
    path = name.split(".")

    def get(holder: Any) -> Any:
        for step in path:
            holder = getattr(holder, step)
        return holder

    return get


def methodcaller(name: str, *args: Any, **kwargs: Any) -> Callable[[Any], Any]:
    return lambda holder: getattr(holder, name)(*args, **kwargs)


def neg(a: Any) -> Any:
    return -a


def add(a: Any, b: Any) -> Any:
    return a + b


def sub(a: Any, b: Any) -> Any:
    return a - b


def mul(a: Any, b: Any) -> Any:
    return a * b


def truediv(a: Any, b: Any) -> Any:
    return a / b


def floordiv(a: Any, b: Any) -> Any:
    return a // b


def mod(a: Any, b: Any) -> Any:
    return a % b


def pow(a: Any, b: Any) -> Any:
    return a**b


def and_(a: Any, b: Any) -> Any:
    return a & b


def or_(a: Any, b: Any) -> Any:
    return a | b


def xor(a: Any, b: Any) -> Any:
    return a ^ b


def lt(a: Any, b: Any) -> Any:
    return a < b


def le(a: Any, b: Any) -> Any:
    return a <= b


def eq(a: Any, b: Any) -> Any:
    return a == b


def ne(a: Any, b: Any) -> Any:
    return a != b


def ge(a: Any, b: Any) -> Any:
    return a >= b


def gt(a: Any, b: Any) -> Any:
    return a > b
