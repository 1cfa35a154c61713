"""The runtime of `@compiled` machine code. Only a chip imports it.

The build puts the runtime's own code in the place of the first function here. `link` is None if
this MicroPython does not lay out its objects as that code expects.
"""

import builtins
import sys
from array import array

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Where a ROM has its modules for this chip. The number is the compiler's `layout.VERSION`.
FOLDER = "machine-code/1-" + ("single/" if float("1e39") == float("inf") else "double/")


def _start(given: "tuple[Any, ...]", samples: "tuple[Any, ...]") -> "Any":
    return None


@micropython.native
def _native() -> None:
    pass


def _check(value: "Any", kind: "Any", name: str) -> "Any":
    from pillbox._annotations import check

    return check(value, kind, name)


def _refuse(value: "Any", kind: "Any", name: str) -> None:
    from pillbox._annotations import refuse

    refuse(value, kind, name)


def _find_global(owner: "Any", name: str) -> "Any":
    if isinstance(owner, str):
        owner = sys.modules[owner].__dict__
    if name in owner:
        return owner[name]
    return eval(name, {})  # only this sees what has been put in `builtins`


def _unbound() -> None:
    raise NameError("local variable referenced before assignment")


def _indistinct() -> None:
    raise TypeError("compiled code must compare numbers with ==, not `is`")


def _poll(turns: int = 7) -> None:
    """MicroPython looks for Ctrl-C whenever bytecode branches."""
    if turns:
        return


def _samples() -> "tuple[Any, ...]":
    class Sample:
        link = 0

    instance = Sample()
    instance.link = 0
    try:
        raise ValueError
    except ValueError as error:
        sequences = [7, 7], b"\7\7", bytearray(b"\7\7"), array("h", (7, 7))
        return (None, False, True, 3.0) + sequences + (instance, "link", error, _poll)


link = _start(
    (float, int, tuple, list, str, bytes, bytearray, array, type(sys), type(_native))
    + (builtins, len, isinstance, "__dict__", "float", "number", MemoryError)
    + (_check, _refuse, _find_global, _unbound, _poll, _indistinct),
    _samples(),
)
del _native, _samples
