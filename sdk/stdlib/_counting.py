"""What the Counter of `_mappings.py` shares with that of 0.2.0, in `collections.py`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Counting:
    """It stands before a dict among the bases of a Counter, which gives `_new_counter`."""

    def update(self: Any, source: Any = (), **more: int) -> None:
        self._add(source, 1)
        self._add(more, 1)

    def subtract(self: Any, source: Any = (), **more: int) -> None:
        self._add(source, -1)
        self._add(more, -1)

    def _add(self: Any, source: Any, sign: int) -> None:
        count_of = self.get
        if isinstance(source, dict):
            for key, number in source.items():
                self[key] = count_of(key, 0) + sign * number
        else:
            for key in source:
                self[key] = count_of(key, 0) + sign

    def total(self: Any) -> Any:
        return sum(self.values())

    def most_common(self: Any, n: int | None = None) -> list[tuple[Any, Any]]:
        ranked = sorted((-pair[1], place, pair) for place, pair in enumerate(self.items()))
        return [entry[2] for entry in ranked[: None if n is None else max(n, 0)]]

    def elements(self: Any) -> Iterator[Any]:
        return (key for key, number in self.items() for _ in range(number))

    def copy(self: Any) -> Any:
        return self._new_counter(self)

    def _merged(self: Any, other: Any, combine: Any) -> Any:
        result = self._new_counter()
        for key in list(self) + list(other):
            number = combine(self[key], other[key])
            if number > 0:
                result[key] = number
        return result

    def __add__(self: Any, other: Any) -> Any:
        return self._merged(other, lambda a, b: a + b)

    def __sub__(self: Any, other: Any) -> Any:
        return self._merged(other, lambda a, b: a - b)

    def __or__(self: Any, other: Any) -> Any:
        return self._merged(other, max)

    def __and__(self: Any, other: Any) -> Any:
        return self._merged(other, min)

    def _become(self: Any, other: Any) -> Any:
        self.clear()
        self.update(other)
        return self

    def __iadd__(self: Any, other: Any) -> Any:
        return self._become(self + other)

    def __isub__(self: Any, other: Any) -> Any:
        return self._become(self - other)

    def __ior__(self: Any, other: Any) -> Any:
        return self._become(self | other)

    def __iand__(self: Any, other: Any) -> Any:
        return self._become(self & other)

    def __pos__(self: Any) -> Any:
        return self + self._new_counter()

    def __le__(self: Any, other: Any) -> bool:
        return not self - other

    def __ge__(self: Any, other: Any) -> bool:
        return not other - self
