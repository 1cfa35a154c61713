"""Viper's built-in names, for type checkers. Import them under `if TYPE_CHECKING:`."""

from typing import Any, TypeAlias

# A pointer is both a cast and an annotation that accepts any buffer. Only Any can be both.
ptr8: Any
ptr16: Any
ptr32: Any
uint: TypeAlias = int  # noqa: PYI042
