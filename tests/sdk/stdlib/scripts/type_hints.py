# ruff: noqa
# fmt: off
import typing as t
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, Dict, Generic, List, Literal, NewType, Optional, Protocol, TypeAlias, TypedDict, TypeVar, Union
from typing import assert_never, cast, final, overload, runtime_checkable

T = TypeVar("T", bound="Stack")
Score = NewType("Score", int)
Mode = Literal["easy", "hard"]
Json: TypeAlias = Union[Dict[str, Any], List["Json"], None]
Handler = Callable[[int], None] | None
Maybe = Optional[str]
Table = dict[str, int] | set[int]
Number = int | float
Grid = list[
    list[int]] | None

@runtime_checkable
class Drawable(Protocol):
    def draw(self) -> str: ...

@final
class Stack(Drawable, Generic[T]):
    def __init__(self): self.items = []
    @overload
    def top(self) -> T: ...
    @overload
    def top(self, default: T) -> T: ...
    def top(self, default=None): return self.items[-1] if self.items else default

class Letters(Iterable[str]):
    def __iter__(self): return iter("ab")

class Pile(Stack[int]): pass
class Save(TypedDict, total=False):
    level: int
class Longer(Save):
    name: str
class Way(Enum):
    UP = 1
class A: pass
class B: pass
Either = A | B
Wide = Either | Number | Way
Up, Down = 1, 2
Both = Up | Down

print(cast(int, 1 + 2) * 2, t.cast("list[int]", [1],), cast(
    List[int], cast(Any, (4))), Score(3) + 1, Stack[str]().top("none"), Pile().top(), list(Letters()), t.TYPE_CHECKING, Both)
print(Longer(name="a", level=2), Save(level=1) == {"level": 1})
for value in (1, True, 1.5, "a", None, A(), B(), Way.UP):
    print([isinstance(value, kind) for kind in (Number, Maybe, Either, Wide)], isinstance(value, int), isinstance(value, (str, int)),
          isinstance(value, str | None), isinstance(value, A | Number), isinstance(value, Way | B))
print(issubclass(bool, int), issubclass(A, Either))
attempt(lambda: assert_never(1))
