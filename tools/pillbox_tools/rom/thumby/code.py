"""Reads a game's code as text: what it needs of Thumby's hardware, and the changes made to it.

CPython's parser is of no use, since old MicroPython took code that CPython does not.
"""

import re
from pathlib import Path

from pillbox_tools.rom.convert.source import FileError

_STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]*|(\"\"\"|''')(?:\\.|[^\\])*?(?:\1|\Z)|(["'])(?:\\.|(?!\2)[^\\\n])*\2?""", re.S
)
_BARE_EXCEPT = r"\bexcept[ \t]*(?:BaseException\b|(?=:))"
_LEADING_ZEROS = r"(?<![\w.])0+(?=[1-9]\d*\b(?!\.))"
_PROBE = r"\bimport[ \t]+emulator\b(?![ \t]+as\b)"
_SPECIAL_HARDWARE = r"\b(_thread|rp2|screen_breakpoint)\b"
# Such code runs whatever the module `emulator` says, unless its own module asks.
_OUT_OF_REACH = {
    r"\bStateMachine\(": "it needs the state machines of Thumby's processor",
    r"\bmem(8|16|32)\[": "it needs the registers of Thumby's processor",
}
_STORING = r"\b(saveData|thumbySaves|write|dump|exec|print_exception)\b|\bfile *="


def without_strings(text: str) -> str:
    """With blanks in the place of strings and comments. Below, `codes` are the modules so."""
    return _STRING_OR_COMMENT.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)


def check_hardware(folder: Path, codes: dict[str, str]) -> None:
    for name, code in codes.items():
        for pattern, reason in _OUT_OF_REACH.items():
            if (found := re.search(pattern, code)) and not re.search(_PROBE, code):
                raise FileError(folder / name, reason, code.count("\n", 0, found.start()) + 1)


def may_store(codes: dict[str, str]) -> bool:
    return any(re.search(_STORING, code) for code in codes.values())


def adapted(modules: dict[str, str], codes: dict[str, str]) -> dict[str, str]:
    """Lines keep their numbers.

    A game that finds `emulator` does without the second core, but may also do without saving. So a
    module finds it only if it uses such hardware, or if another does that never asks.
    """
    special = [name for name, code in codes.items() if re.search(_SPECIAL_HARDWARE, code)]
    all_find_it = any(not re.search(_PROBE, codes[name]) for name in special)
    result = {}
    for name, text in modules.items():
        changes = {_BARE_EXCEPT: "except Exception", _LEADING_ZEROS: ""}  # Quit must get through
        if all_find_it or name in special:
            changes[_PROBE] = "import _emulator as emulator"
        edits = [
            (*found.span(), new)
            for pattern, new in changes.items()
            for found in re.finditer(pattern, codes[name])
        ]
        pieces, done = [], 0
        for start, end, new in sorted(edits):
            pieces += [text[done:start], new]
            done = end
        result[name] = "".join(pieces) + text[done:]
    return result
