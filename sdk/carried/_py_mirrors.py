"""Bases for a class that has only one of two comparisons, each the other turned round."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class GreaterFromLess:
    def __gt__(self, other: Any) -> Any:
        return other.__lt__(self)


class LessFromGreater:
    def __lt__(self, other: Any) -> Any:
        return other.__gt__(self)


class AtLeastFromAtMost:
    def __ge__(self, other: Any) -> Any:
        return other.__le__(self)


class AtMostFromAtLeast:
    def __le__(self, other: Any) -> Any:
        return other.__ge__(self)
