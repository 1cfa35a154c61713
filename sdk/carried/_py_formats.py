"""`format`. MicroPython writes the digits, and this adds the sign, groups and padding."""

from _py_rounding import percentage, settle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BASES = {"b": "0b", "o": "0o", "x": "0x", "X": "0X"}
_MOST_KEPT = 32
_specs: dict[str, "_Spec"] = {}


def format_value(value: Any, text: str = "") -> str:
    if not text:
        return str(value)
    if text not in _specs:
        if len(_specs) == _MOST_KEPT:
            _specs.clear()
        _specs[text] = _Spec(text)
    spec = _specs[text]
    if isinstance(value, float):
        return spec.number(value)
    return spec.number(int(value)) if isinstance(value, (int, bool)) else spec.words(str(value))


def fill(bare: str, specs: tuple[tuple[int, str], ...], *values: Any) -> str:
    """`specs` pairs values' numbers with their specs, and `bare` is the template without those."""
    texts = list(values)
    for index, spec in specs:
        texts[index] = format_value(values[index], spec.format(*values) if "{" in spec else spec)
    return bare.format(*texts)


class _Spec:
    def __init__(self, text: str) -> None:
        self._rest = text
        self.fill = ""
        if text[1:2] and text[1] in "<>^=":
            self.fill, self._rest = text[0], text[1:]
        self.align = self._take("<>^=", 1)
        self.sign = self._take("+- ", 1)
        self.has_no_minus_zero = self._take("z", 1)
        self.has_prefix = self._take("#", 1)
        self.has_zeros = self._take("0", 1)
        self.fill = self.fill or self.has_zeros or " "
        self.width = int(self._take("0123456789", 9) or "0")
        self.separator = self._take(",_", 1)
        self.precision = int(self._take("0123456789", 9)) if self._take(".", 1) else None
        self.kind = self._take("bcdeEfFgGnosxX%", 1)
        if self._rest:
            raise ValueError("invalid format specifier '%s'" % text)

    def _take(self, characters: str, most: int) -> str:
        rest = self._rest
        count = min(len(rest) - len(rest.lstrip(characters)), most)
        self._rest = rest[count:]
        return rest[:count]

    def words(self, text: str) -> str:
        if self.kind not in ("", "s") or self.sign or self.separator or self.align == "=":
            raise ValueError("this format is only for numbers")
        return self._padded("", text[: self.precision], self.align or "<")

    def number(self, value: Any) -> str:
        digits = self._digits(value)
        sign = self.sign.strip("-")
        if digits[0] == "-":
            digits = digits[1:]
            if digits.strip("0.%") or not self.has_no_minus_zero:
                sign = "-"
        if self.has_prefix:
            sign += _BASES.get(self.kind, "")
        align = self.align or ("=" if self.has_zeros else ">")
        if self.separator:
            digits = self._grouped(
                digits, self.width - len(sign) if self.fill + align == "0=" else 0
            )
        return self._padded(sign, digits, align)

    def _digits(self, value: Any) -> str:
        kind, precision = self.kind, self.precision
        if kind == "c":
            return chr(value)
        if not kind and precision is None:
            return str(value)
        if kind in ("f", "F", "%"):
            precision = 6 if precision is None else precision
            if kind == "%":
                return "%.*f%%" % (precision, percentage(value, precision))
            if type(value) is int:  # which may have more digits than a float
                return str(value) + ("." + "0" * precision if precision else "")
            value = settle(value, precision)
        elif not kind and precision is not None:
            return _like_repr(value, max(precision, 1))
        places = "" if precision is None else ".%d" % precision
        return ("{:" + places + kind + "}").format(value)

    def _grouped(self, digits: str, width: int) -> str:
        size = 4 if self.kind in _BASES else 3
        rest = "" if self.kind in _BASES else digits.lstrip("0123456789")
        whole = digits[: len(digits) - len(rest)]
        if not whole:  # inf or nan
            return digits
        while len(whole) + (len(whole) - 1) // size + len(rest) < width:
            whole = "0" + whole
        ends = range((len(whole) - 1) % size + 1, len(whole) + 1, size)
        return self.separator.join([whole[max(end - size, 0) : end] for end in ends]) + rest

    def _padded(self, sign: str, body: str, align: str) -> str:
        spare, fill = max(self.width - len(sign) - len(body), 0), self.fill
        if align == "=":
            return sign + fill * spare + body
        left = 0 if align == "<" else spare if align == ">" else spare // 2
        return fill * left + sign + body + fill * (spare - left)


def _like_repr(value: float, precision: int) -> str:
    """As `g`, but with a point or else an exponent."""
    text = "%.*g" % (precision, value)
    digits = text.lstrip("-")
    if not digits.isdigit():
        return text
    if len(digits) < precision:
        return text + ".0"
    mantissa, _, exponent = ("%.*e" % (precision - 1, value)).partition("e")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + "e" + exponent
