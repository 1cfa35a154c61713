"""The names that MicroPython's compiler knows, for type checkers.

Import them under `if TYPE_CHECKING:`. That also spares a game's checker MicroPython's own stubs.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Result = TypeVar("_Result")

class micropython:
    @staticmethod
    def native(function: _Function) -> _Function: ...
    # Viper checks and converts its arguments when it is called.
    @staticmethod
    def viper(function: Callable[..., _Result]) -> Callable[..., _Result]: ...

# A pointer is both a cast and an annotation that accepts any buffer. Only Any can be both.
ptr8: Any
ptr16: Any
ptr32: Any
uint: TypeAlias = int
# Viper's name for a parameter that it does not convert, and which may then be used as anything.
object: TypeAlias = Any
