"""Annotations that the compiler does not check."""

from typing import TypeAlias

Color: TypeAlias = int  # `valid_color` checks it, so as to name the colours
Flag: TypeAlias = bool  # any true or false value will do
Integer: TypeAlias = int  # of any size
Number: TypeAlias = int | float  # that a public call has checked
