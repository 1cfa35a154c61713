"""Errors as MicroPython prints them."""

import re
import traceback
from collections.abc import Mapping
from types import FrameType

_FRAMES_AT_EACH_END = 30
_TYPE_NAMES = {
    "RecursionError": "RuntimeError",
    "UnboundLocalError": "NameError",
    "UnicodeDecodeError": "UnicodeError",
    "TabError": "IndentationError",
}
_WORDING = {
    r"name '(\w+)' is not defined": r"name '\1' isn't defined",
    r"cannot access local variable .*": "local variable referenced before assignment",
    r"(float |integer )?(floor )?(division|modulo|division or modulo)( by zero)?": "divide by zero",
    r"module '[\w.]+' has no attribute (.*)": r"'module' object has no attribute \1",
    r"(\w+) assignment index out of range": r"\1 index out of range",
    r"('\w+' object) is not (callable|iterable|subscriptable)": r"\1 isn't \2",
    r"Interpreter\._(print\(\) .*)": r"\1",
    r"(maximum recursion depth exceeded).*": r"\1",
}


def _console_frames(error: BaseException, builtins: object) -> list[tuple[FrameType, int]]:
    """Console code is told from the emulator's by the builtins that it runs with."""
    frames = traceback.walk_tb(error.__traceback__)
    return [(frame, line) for frame, line in frames if frame.f_builtins is builtins]


def format_error(error: BaseException, builtins: object, file_names: Mapping[str, str]) -> str:
    def place(file: str, line: int | None) -> str:
        return f'  File "{file_names.get(file, file)}", line {line}'

    lines = [
        f"{place(frame.f_code.co_filename, line)}, in {frame.f_code.co_name}"
        for frame, line in _console_frames(error, builtins)
    ]
    if len(lines) > 2 * _FRAMES_AT_EACH_END:  # CPython recurses far deeper than the console can
        del lines[_FRAMES_AT_EACH_END:-_FRAMES_AT_EACH_END]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append(place(error.filename, error.lineno))
    if lines:
        lines.insert(0, "Traceback (most recent call last):")
    name = type(error).__name__
    return "\n".join([*lines, f"{_TYPE_NAMES.get(name, name)}: {_message(error)}\n"])


def _message(error: BaseException) -> str:
    if isinstance(error, SyntaxError | KeyError) and error.args:
        return str(error.args[0])
    message = str(error)
    for pattern, wording in _WORDING.items():
        if match := re.fullmatch(pattern, message):
            return match.expand(wording)
    return message
