"""The helpers that compiled code calls, in a dialect of Python that stands for machine code.

These modules are never imported: `dialect.py` translates their text. An `int` is a word that wraps,
and `primitives.pyi` lists all else that they can use. The firmware holds one copy of each helper,
but those marked `@inline` become part of their callers.
"""
