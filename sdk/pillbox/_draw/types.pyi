"""Annotations that the compiler does not check."""

from collections.abc import Sequence
from typing import TypeAlias

Color: TypeAlias = int  # `valid_color` checks it, so as to name the colours
Corners: TypeAlias = Sequence[Sequence[float]]
Flag: TypeAlias = bool  # any true or false value will do
Integer: TypeAlias = int  # of any size
