"""Ways of calling that MicroPython's built-in functions lack."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_END = object()


def unbound(of: Any, name: str) -> Any:
    """Such as `str.title`. `of` is that of the module which supplies the method."""
    return lambda value, *args, **keywords: getattr(of(value, name), name)(*args, **keywords)


def with_keywords(function: Any, names: tuple[str, ...]) -> Any:
    def call(*args: Any, **keywords: Any) -> Any:
        given = list(args)
        for name in names[len(args) :]:
            if any(later in keywords for later in names):
                given.append(keywords.pop(name, None))
        return function(*given, **keywords)

    return call


def call_until(function: Any, end: Any) -> Iterator[Any]:
    """`iter` with two arguments."""
    while (value := function()) != end:
        yield value


def zip_strictly(*iterables: Any, strict: bool = False) -> Iterator[Any]:
    return _of_one_length(iterables) if strict and iterables else zip(*iterables)


def _of_one_length(iterables: Any) -> Iterator[Any]:
    for row in zip(*[_with_end(each) for each in iterables]):
        ends = [item is _END for item in row]
        if all(ends):
            return
        if any(ends):
            raise ValueError("zip() was given sequences of different lengths")
        yield row


def _with_end(iterable: Any) -> Iterator[Any]:
    yield from iterable
    yield _END
