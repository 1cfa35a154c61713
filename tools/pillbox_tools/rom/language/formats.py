"""Rewrites the fields of `"...".format()` and `"..." % values` that MicroPython may get wrong.

F-strings have become calls of `format` by now.
"""

import ast
import re
import string
from itertools import count
from typing import NamedTuple

from pillbox_tools.rom.language.rules import Rules

_PAD = r"(?:[ -z|~]?[<>^=])?[-+ ]?"  # MicroPython fills only with ASCII
_RIGHT = re.compile(rf"{_PAD}\d*(?:\.\d+)?[eEgG]|")
# Right for a plain int or for ASCII, which `_py_padding` looks for.
_PADDED = re.compile(rf"{_PAD}(?:#?\d*[bdoxX]|\d*(?:\.\d+)?s?|(?:[1-9]\d*)?,d?)")
_FIXED = re.compile(rf"{_PAD}\d*(?:\.(\d+))?f")  # right but for a half
_PERCENTAGE = re.compile(r"[-+ ]?(?:\.(\d+))?%")
_INNER = re.compile(r"\{(\d+)\}")
_PERCENT_FIELD = re.compile(r"%(\(.*?\))?([-+ #0]*)([\d*]*)(?:\.([\d*]*))?(.)", re.DOTALL)
_CONVERSIONS = {"r": "'{!r}'.format", "s": "'{}'.format"}  # `str` may be a variable
_DEFAULT_DIGITS = "6"


class Field(NamedTuple):
    before: str
    name: str | None  # None for the text after the last field
    spec: str
    conversion: str | None
    after: str = ""

    def is_right(self) -> bool:
        is_plain = self.conversion != "a" and not re.search(r"[.\[]", self.name or "")
        return is_plain and bool(_RIGHT.fullmatch(self.spec))

    def is_padded(self) -> bool:
        spec = _INNER.sub("1", self.spec)
        return not self.is_right() and not self.conversion and bool(_PADDED.fullmatch(spec))

    def text(self) -> str:
        before = self.before.replace("{", "{{").replace("}", "}}")
        if self.name is None:
            return before
        conversion = f"!{self.conversion}" if self.conversion else ""
        spec = f":{self.spec}" if self.spec else ""
        return f"{before}{{{self.name}{conversion}{spec}}}{self.after}"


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
        if all(field.is_right() for field in fields):
            return
        values = [*call.args, *(keyword.value for keyword in call.keywords)]
        numbered = _numbered(call, fields)
        if numbered is None:
            self._wrap(template, f"{self._helper('Template', 'templates')}(", ")")
            return
        for keyword in call.keywords:
            self._drop_name(keyword)
        fields = [self._mend(field, values) for field in numbered]
        unsure = [
            field
            for field in fields
            if not (
                field.is_right() or _FIXED.fullmatch(field.spec) or self._is_whole(field, values)
            )
        ]
        if not unsure:
            self._rename(template, repr(_joined(fields)))
            return
        bare = _joined([field._replace(spec="") if field in unsure else field for field in fields])
        specs = tuple((int(field.name or ""), field.spec) for field in unsure)
        if all(field.is_padded() for field in unsure):
            widths = tuple(int(each) for field in unsure for each in _INNER.findall(field.spec))
            opening = f"{self._helper('fill', 'padding')}({_joined(fields)!r}, {widths}, "
        else:
            opening = f"{self._helper('fill')}("
        _, end = self._edits.find("(", self._edits.span(call.func)[1])
        self._edits.rewrite((self._edits.span(call)[0], end), f"{opening}{bare!r}, {specs}, ")

    def _mend(self, field: Field, values: list[ast.expr]) -> Field:
        if field.is_right():
            return field
        value = values[int(field.name or "")]
        if field.conversion:
            convert = _CONVERSIONS.get(field.conversion) or self._helper("ascii_repr", "encodings")
            self._wrap(value, f"{convert}((", "))")
            return field._replace(conversion=None)
        if fixed := _FIXED.fullmatch(field.spec):
            self._settle(value, fixed[1])
        elif percentage := _PERCENTAGE.fullmatch(field.spec):
            self._settle(value, percentage[1], "percentage")
            return field._replace(spec=field.spec.replace("%", "f"), after="%")
        elif self._is_whole(field, values):
            self._wrap(value, "+(", ")")  # which makes a plain int of a bool or an IntEnum's member
        return field

    def _is_whole(self, field: Field, values: list[ast.expr]) -> bool:
        """Whether it pads what can only be an int, and so needs no helper."""
        if not _PADDED.fullmatch(field.spec):
            return False
        return field.spec.endswith(tuple("bdoxX")) or self._is_int(values[int(field.name or "")])

    def _percent(self, text: str, values: ast.expr) -> None:
        fields = [found for found in _PERCENT_FIELD.finditer(text) if found[5] != "%"]
        if any(found[1] or "*" in found[0] for found in fields):
            return
        digits = [(found[4] or "0") if "." in found[0] else None for found in fields]
        halves = {i: digits[i] for i, found in enumerate(fields) if found[5] in "fF"}
        match values:
            case ast.Tuple(parts) if len(parts) == len(fields) and not _has_stars(parts):
                for index, places in halves.items():
                    self._settle(parts[index], places)
            case _ if halves and len(fields) == 1:
                self._settle(values, halves[0])
            case _ if halves:
                counts = tuple(
                    int(halves[i] or _DEFAULT_DIGITS) if i in halves else None
                    for i in range(len(fields))
                )
                self._wrap(values, f"{self._helper('settle_all', 'rounding')}((", f"), {counts})")
            case _ if len(fields) > 1:  # to MicroPython, a named tuple is one value
                self._wrap(values, f"{self._helper('tuple_of', 'sequences')}(*(", "))")

    def _settle(self, value: ast.expr, digits: str | None, helper: str = "settle") -> None:
        settle = self._helper(helper, "rounding")
        self._wrap(value, f"{settle}((", f"), {int(digits or _DEFAULT_DIGITS)})")


def _fields(template: str) -> list[Field]:
    parts = string.Formatter().parse(template)
    return [Field(before, name, spec or "", conversion) for before, name, spec, conversion in parts]


def _has_stars(values: list[ast.expr]) -> bool:
    return any(isinstance(value, ast.Starred) for value in values)


def _joined(fields: list[Field]) -> str:
    return "".join(field.text() for field in fields)


def _numbered(call: ast.Call, fields: list[Field]) -> list[Field] | None:
    """With each field's argument by its position, or None unless each has one to itself."""
    if _has_stars(call.args) or not all(keyword.arg for keyword in call.keywords):
        return None
    names = [*map(str, range(len(call.args))), *(keyword.arg for keyword in call.keywords)]
    unused = {name: str(index) for index, name in enumerate(names)}
    automatic = map(str, count())

    def number(field: Field) -> Field:
        if field.name is None:
            return field
        name = unused.pop(field.name or next(automatic))
        return field._replace(name=name, spec=_joined([*map(number, _fields(field.spec))]))

    try:
        return [*map(number, fields)]
    except KeyError:
        return None
