"""Rewrites the fields of `"...".format()` and `"..." % values` that MicroPython may get wrong.

F-strings have become calls of `format` by now.
"""

import ast
import re
import string
from typing import NamedTuple

from pillbox_tools.rom.language.rules import Rules

_PAD = r"(?:[ -z|~]?[<>^=])?[-+ ]?"  # MicroPython fills only with ASCII
_WHOLE = re.compile(rf"{_PAD}(?:#?\d*[bdoxX]|(?:[1-9]\d*)?,d)|")  # right as they are
_UNTYPED = re.compile(rf"{_PAD}(?:\d*|(?:[1-9]\d*)?,)")  # right for an int
_FIXED = re.compile(rf"{_PAD}\d*(?:\.(\d+))?f")  # right but for a half
_PERCENT_FIELD = re.compile(r"%(\(.*?\))?([-+ #0]*)([\d*]*)(?:\.([\d*]*))?(.)", re.DOTALL)
_CONVERSIONS = {"r": "'{!r}'.format", "s": "'{}'.format"}  # `str` may be a variable
_DEFAULT_DIGITS = "6"


class Field(NamedTuple):
    before: str
    name: str | None  # None for the text after the last field
    spec: str
    conversion: str | None

    def is_right(self) -> bool:
        is_plain = self.conversion != "a" and not re.search(r"[.\[]", self.name or "")
        return is_plain and bool(_WHOLE.fullmatch(self.spec))

    def text(self) -> str:
        before = self.before.replace("{", "{{").replace("}", "}}")
        if self.name is None:
            return before
        conversion = f"!{self.conversion}" if self.conversion else ""
        spec = f":{self.spec}" if self.spec else ""
        return f"{before}{{{self.name}{conversion}{spec}}}"


class Formats(Rules):
    topic = "formats"

    def rewrite(self, node: ast.AST) -> None:
        match node:
            case ast.Call(ast.Attribute(ast.Constant(str(text)) as template, "format")):
                try:
                    self._format(node, template, _fields(text))
                except ValueError:
                    return  # it fails on every core
            case ast.BinOp(ast.Constant(str(text)), ast.Mod(), values):
                self._percent(text, values)

    def _format(self, call: ast.Call, template: ast.expr, fields: list[Field]) -> None:
        values = _values(call, fields)
        for field, own in zip(fields, values or (), strict=False):
            if self._context.int_enums and field.spec.endswith(tuple(",bcdoxX")):
                self._wrap(own[0], "+(", ")")  # which makes an IntEnum's member a plain int
        if all(field.is_right() for field in fields):
            return
        if values is None:
            self._wrap(template, f"{self._helper('Template', 'templates')}(", ")")
            return
        mended = [self._mend(*pair) for pair in zip(fields, values, strict=True)]
        if mended != fields:
            self._rename(template, repr("".join(field.text() for field in mended)))

    def _mend(self, field: Field, values: list[ast.expr]) -> Field:
        """`values` are the field's own, and then those of the fields within its spec."""
        if field.is_right():
            return field
        value, *inner = values
        if (fixed := _FIXED.fullmatch(field.spec)) and not field.conversion:
            self._settle(value, fixed[1])
            return field
        if inner:
            span = self._outer_span(value)[0], self._outer_span(inner[-1])[1]
            self._edits.wrap(span, f"{self._helper('format_value')}(", "))")
            self._edits.wrap((self._outer_span(inner[0])[0], span[1]), f"{field.spec!r}.format(")
        elif _UNTYPED.fullmatch(field.spec):
            template = f"{{:{field.spec}}}"
            self._wrap(value, f"{self._helper('pad', 'padding')}((", f"), {template!r})")
        else:
            self._wrap(value, f"{self._helper('format_value')}((", f"), {field.spec!r})")
        if field.conversion:
            convert = _CONVERSIONS.get(field.conversion) or self._helper("ascii_repr", "encodings")
            self._wrap(value, f"{convert}(", ")")
        return field._replace(spec="", conversion=None)

    def _outer_span(self, node: ast.expr) -> tuple[int, int]:
        return self._edits.with_brackets(self._edits.span(node))

    def _percent(self, text: str, values: ast.expr) -> None:
        fields = [found for found in _PERCENT_FIELD.finditer(text) if found[5] != "%"]
        if any(found[1] or "*" in found[0] for found in fields):
            return
        digits = [(found[4] or "0") if "." in found[0] else None for found in fields]
        halves = {i: digits[i] for i, found in enumerate(fields) if found[5] in "fF"}
        match values:
            case ast.Tuple(parts) if len(parts) == len(fields) and not _has_stars(parts):
                for index, count in halves.items():
                    self._settle(parts[index], count)
            case _ if halves:
                counts = tuple(
                    int(halves[i] or _DEFAULT_DIGITS) if i in halves else None
                    for i in range(len(fields))
                )
                self._wrap(values, f"{self._helper('settle_all', 'rounding')}((", f"), {counts})")
            case _ if len(fields) > 1:  # to MicroPython, a named tuple is one value
                self._wrap(values, f"{self._helper('tuple_of', 'sequences')}(*(", "))")

    def _settle(self, value: ast.expr, digits: str | None) -> None:
        settle = self._helper("settle", "rounding")
        self._wrap(value, f"{settle}((", f"), {int(digits or _DEFAULT_DIGITS)})")


def _fields(template: str) -> list[Field]:
    parts = string.Formatter().parse(template)
    return [Field(before, name, spec or "", conversion) for before, name, spec, conversion in parts]


def _has_stars(values: list[ast.expr]) -> bool:
    return any(isinstance(value, ast.Starred) for value in values)


def _values(call: ast.Call, fields: list[Field]) -> list[list[ast.expr]] | None:
    """The arguments of each field, or None unless each is evident and serves just one."""
    if _has_stars(call.args):
        return None
    unused = {str(index): value for index, value in enumerate(call.args)}
    unused |= {each.arg: each.value for each in call.keywords if each.arg}
    found, position = [], 0
    for field in fields:
        inner = [each for each in _fields(field.spec) if each.name is not None]
        if inner and (field.name or any(each.name for each in inner)):
            return None
        names = [field.name] if field.name else []
        if field.name == "":
            names = [str(position + index) for index in range(1 + len(inner))]
            position += len(names)
        if not unused.keys() >= set(names):
            return None
        found.append([unused.pop(name) for name in names])
    return found
