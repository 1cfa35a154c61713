"""Iterators for loops. Each is a generator, so a wrong argument is reported at the first item."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_END = object()


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start += step


def cycle(iterable: Iterable[Any]) -> Iterator[Any]:
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(object: Any, times: int | None = None) -> Iterator[Any]:
    for _ in count() if times is None else range(times):
        yield object


class _Chain:
    """An object, because a function cannot hold `from_iterable` on MicroPython."""

    def __call__(self, *iterables: Iterable[Any]) -> Iterator[Any]:
        return self.from_iterable(iterables)

    def from_iterable(self, iterables: Iterable[Iterable[Any]]) -> Iterator[Any]:
        for iterable in iterables:
            yield from iterable


chain = _Chain()


def accumulate(iterable: Iterable[Any], func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    total: Any = _END
    for item in iterable if initial is None else chain((initial,), iterable):
        total = item if total is _END else func(total, item) if func else total + item
        yield total


def batched(iterable: Iterable[Any], n: int) -> Iterator[tuple[Any, ...]]:
    if n < 1:
        raise ValueError("n must be at least one")
    items = iter(iterable)
    while batch := tuple(islice(items, n)):
        yield batch


def compress(data: Iterable[Any], selectors: Iterable[Any]) -> Iterator[Any]:
    return (item for item, wanted in zip(data, selectors) if wanted)


def dropwhile(predicate: Any, iterable: Iterable[Any]) -> Iterator[Any]:
    dropping = True
    for item in iterable:
        dropping = dropping and predicate(item)
        if not dropping:
            yield item


def takewhile(predicate: Any, iterable: Iterable[Any]) -> Iterator[Any]:
    for item in iterable:
        if not predicate(item):
            return
        yield item


def filterfalse(predicate: Any, iterable: Iterable[Any]) -> Iterator[Any]:
    return (item for item in iterable if not (predicate or bool)(item))


def groupby(iterable: Iterable[Any], key: Any = None) -> Iterator[tuple[Any, Iterator[Any]]]:
    """Reads each group whole before giving it."""
    group: list[Any] = []
    shared = None
    for item in iterable:
        own = key(item) if key else item
        if group and own != shared:
            yield shared, iter(group)
            group = []
        if not group:
            shared = own
        group.append(item)
    if group:
        yield shared, iter(group)


def islice(iterable: Iterable[Any], *limits: int | None) -> Iterator[Any]:
    start, stop, step = (0, limits[0], 1) if len(limits) == 1 else (limits + (1,))[:3]
    start, step = start or 0, 1 if step is None else step
    if start < 0 or step < 1 or (stop or 0) < 0:
        raise ValueError("islice takes no negative index, and a step of 1 or more")
    # The count comes first, so that no item is taken past the stop.
    for index, item in zip(count() if stop is None else range(max(start, stop)), iterable):
        if index >= start and (index - start) % step == 0:
            yield item


def pairwise(iterable: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    before = _END
    for item in iterable:
        if before is not _END:
            yield before, item
        before = item


def starmap(function: Any, iterable: Iterable[Any]) -> Iterator[Any]:
    return (function(*arguments) for arguments in iterable)


def zip_longest(*iterables: Iterable[Any], fillvalue: Any = None) -> Iterator[tuple[Any, ...]]:
    for row in zip(*[chain(iterable, repeat(_END)) for iterable in iterables]):
        if all(item is _END for item in row):
            return
        yield tuple(fillvalue if item is _END else item for item in row)


def product(*iterables: Iterable[Any], repeat: int = 1) -> Iterator[tuple[Any, ...]]:
    return _product([tuple(iterable) for iterable in iterables] * repeat)


def _product(pools: list[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    if not pools:
        yield ()
        return
    for start in _product(pools[:-1]):
        for item in pools[-1]:
            yield start + (item,)


def permutations(iterable: Iterable[Any], r: int | None = None) -> Iterator[tuple[Any, ...]]:
    pool = tuple(iterable)
    return _picks(pool, len(pool) if r is None else r, lambda rest, at: rest[:at] + rest[at + 1 :])


def combinations(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    return _picks(tuple(iterable), r, lambda rest, at: rest[at + 1 :])


def combinations_with_replacement(iterable: Iterable[Any], r: int) -> Iterator[tuple[Any, ...]]:
    return _picks(tuple(iterable), r, lambda rest, at: rest[at:])


def _picks(pool: tuple[Any, ...], length: int, left_after: Any) -> Iterator[tuple[Any, ...]]:
    """`left_after(pool, index)` gives what may follow the pick of that item."""
    if length < 0:
        raise ValueError("r must be non-negative")
    if length == 0:
        yield ()
    elif length == 1:
        yield from zip(pool)
    else:
        for index in range(len(pool)):
            first = (pool[index],)
            for rest in _picks(left_after(pool, index), length - 1, left_after):
                yield first + rest
