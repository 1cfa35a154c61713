"""Turns a saved value into JSON and back, alike on every interpreter."""

import json
from math import frexp, isfinite, ldexp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LIMIT = 4000
_DEEPEST = 16


def encode(value: object) -> bytes:
    """Raises ValueError for what would not come back, or is past the limits."""
    out = bytearray()
    try:
        _write(value, out, 0, True)
    except ValueError:
        # An exact float's length depends on the board, so the limit is on this shorter form.
        out = bytearray()
        _write(value, out, 0, False)
    return bytes(out)


def _write(value: "Any", out: bytearray, depth: int, exact: bool) -> None:
    # Not json.dumps: that takes what cannot come back, and its text differs between interpreters.
    kind: type = dict if isinstance(value, dict) else type(value)  # the builder orders some dicts
    if kind is float and isfinite(value):
        out.extend((_exact(value) if exact else _six_digits(value)).encode())
    elif value is None or kind is bool or kind is int:
        out.extend(json.dumps(value).encode())
    elif kind is str:
        out.append(34)
        for byte in value[:LIMIT].encode():
            if byte < 32 or byte == 34 or byte == 92:
                out.extend(("\\u%04x" % byte).encode())
            else:
                out.append(byte)
        out.append(34)
    elif depth == _DEEPEST:
        raise ValueError("save is nested over %d deep" % _DEEPEST)
    elif kind is dict or kind is list or kind is tuple:
        out.extend(b"{" if kind is dict else b"[" if kind is list else b'{"()":[')
        comma = b""
        for item in value:
            out.extend(comma)
            comma = b","
            if kind is dict:
                if type(item) is not str or item == "()" or item == "2^":
                    raise ValueError("cannot save the key %r" % (item,))
                _write(item, out, depth, exact)
                out.append(58)
                item = value[item]
            _write(item, out, depth + 1, exact)
        out.extend(b"}" if kind is dict else b"]" if kind is list else b"]}")
    else:
        raise ValueError("cannot save %s" % (value if kind is float else kind.__name__))
    if len(out) > LIMIT:
        raise ValueError("save is over %d bytes" % LIMIT)


def _exact(value: float) -> str:
    if json.loads(repr(value)) == value:
        return repr(value)
    fraction, exponent = frexp(value)  # the console prints and parses floats inexactly
    bits = 53 if ldexp(fraction, 24) % 1 else 24
    return '{"2^":[%d,%d]}' % (int(ldexp(fraction, bits)), exponent - bits)


def _six_digits(value: float) -> str:
    """Worked out in integers from a single float's 24 bits, so that every board agrees."""
    if not value:
        return "0.0"
    fraction, exponent = frexp(abs(value))
    bits = int(ldexp(fraction, 25)) + 1 >> 1
    places = 8 + max(-exponent, 0) // 3
    scaled = str(bits * 10**places << max(exponent, 0) >> 24 + max(-exponent, 0))
    rounded = str((int(scaled[:7]) + 5) // 10)
    digits = rounded.rstrip("0")
    power = len(scaled) - 6 - places + len(rounded) - len(digits)
    text = "%se%d" % (digits, power)
    if power < 0:
        padded = "0" * (1 - power - len(digits)) + digits
        text = min(padded[:power] + "." + padded[power:], text, key=len)
    return "-" + text if value < 0 else text


def decode(data: bytes) -> "Any":
    return _revive(json.loads(data))


def _revive(value: "Any") -> "Any":
    """Bring back the tuples and exact floats, which JSON has no way to write."""
    if type(value) is dict:
        if "2^" in value:
            return ldexp(*value["2^"])
        if "()" in value:
            return tuple(_revive(value["()"]))
        for key in value:
            value[key] = _revive(value[key])
    elif type(value) is list:
        for index in range(len(value)):
            value[index] = _revive(value[index])
    return value
