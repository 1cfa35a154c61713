"""What the console's `json`, `math`, `random` and `re` have, and what they lack."""

import ast
import re
from collections.abc import Iterator

from pillbox_tools.rom.language.code import words
from pillbox_tools.rom.language.rules import Reasons, Rules

_SPLIT_BY_HAND = "Use `text.split(separator)`, or `re.compile(pattern).split(text)`."

# Rows of the tables in console_library.py, which says what each is for.
BUILT_IN: dict[str, str] = {
    "json": "dump dumps load loads",
    "math": """
        acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees e erf erfc exp expm1
        fabs factorial floor fmod frexp gamma inf isclose isfinite isinf isnan ldexp lgamma log
        log10 log2 modf nan pi pow radians sin sinh sqrt tan tanh tau trunc
    """,
    "re": "compile match search sub",
}
IN_PLACE_OF: dict[str, str] = {
    "math.cbrt": "Write `x ** (1 / 3)`.",
    "math.fsum": "Write `sum(values)`.",
    "random.Random": "Call `random.seed(n)`, and then the module's own functions.",
    "re.findall": "Call `re.search` in a loop, or use `text.split(separator)`.",
    "re.fullmatch": 'Write `re.match(pattern + "$", text)`.',
    "re.I": "Match against `text.lower()`.",
    "re.IGNORECASE": "Match against `text.lower()`.",
    "re.split": _SPLIT_BY_HAND,
}
MISSING_FROM_KIND: dict[str, dict[str, str]] = {
    "match": dict.fromkeys(words("end groupdict groups span start"), "Use `found.group(n)`."),
    "pattern": {
        "findall": IN_PLACE_OF["re.findall"],
        "finditer": IN_PLACE_OF["re.findall"],
        "fullmatch": IN_PLACE_OF["re.fullmatch"],
    },
}
KEYWORDS: dict[str, str] = {
    **dict.fromkeys(words("json.load json.loads re.compile re.match re.search re.sub"), ""),
    "json.dump": "separators",
    "json.dumps": "separators",
    **dict.fromkeys(words("random.choice random.randint random.randrange random.uniform"), ""),
    "random.sample": "population k",
}

_PATTERN_PART = re.compile(
    r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?[^:]|\{\d*,?\d*\}|[*+?]\+", re.DOTALL
)
_CONTROL = "Take the `r` off the string, so that Python writes the character."


class Library(Rules):
    def reasons(self, node: ast.stmt | ast.expr) -> Reasons:
        if isinstance(node, ast.Call):
            yield from self._arguments(node)
        elif isinstance(node, ast.Subscript) and self._code.kind(node.value) == "match":
            yield "the console cannot index a match. Write `found.group(n)`."

    def _arguments(self, node: ast.Call) -> Reasons:
        holder = node.func.value if isinstance(node.func, ast.Attribute) else node
        match self._means(node.func), self._method(node), node.args:
            case "re.compile" | "re.match" | "re.search" | "re.sub", _, [
                ast.Constant(str(text)),
                *_,
            ]:
                yield from pattern_reasons(text)
            case "random.getrandbits", _, [ast.Constant(int(bits))] if bits > 32:
                yield "the console gives at most 32 random bits. Join two draws."
            case "random.seed", _, [seed] if self._code.kind(seed) == "str":
                yield "the console's seed is a number. Write `binascii.crc32(text.encode())`."
            case "math.hypot", _, [_, _, _, _, *_]:
                yield "the console's `hypot` takes up to three numbers. Use `math.dist`."
            case _, "group", [] | [_, _, *_] if self._code.kind(holder) == "match":
                yield "the console's `group` takes exactly one number. The whole is `group(0)`."


def pattern_reasons(pattern: str) -> Iterator[str]:
    for part in _PATTERN_PART.findall(pattern):
        if advice := _in_place_of(part):
            yield f"the console's `re` does not know `{part}`. {advice}"


def _in_place_of(part: str) -> str | None:
    match part[0]:
        case "{":
            return "Write the repeats out, as in `\\d\\d\\d?`." if re.search(r"\d", part) else None
        case "(":
            return "It has only `(...)` and `(?:...)`, and no flags."
        case "[":
            escapes = re.findall(r"\\(.)", part)
            return _CONTROL if set(escapes) & set("afnrtvxu0") else None
        case "\\" if part[1] in "afnrtvxu0":
            return _CONTROL
        case "\\" if part[1] in "AZ":
            return "Write `^` or `$`."
        case "\\" if part[1] in "bB":
            return "Match what is beside the word, as with `(^|\\W)`."
        case "\\":
            return "Compare the groups afterwards." if part[1].isdigit() else None
    return "Leave out the `+`."
