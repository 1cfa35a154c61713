"""Machine code for dataclasses and named tuples. Each name here is None where that cannot run.

The build puts it in the place of the first function, from pillbox_compiler/runtime/records.py.
"""

from ucollections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _start(objects: "tuple[Any, ...]", samples: "tuple[Any, ...]") -> "Any":
    return None


MISSING = object()
_DECLINED: "Any" = NotImplemented  # type: ignore[name-defined]


def interned(name: str) -> str:
    """The machine code takes names only in this form, which is that of a keyword."""
    return dict(**{name: None}).popitem()[0]


def _start_natively() -> "Any":
    """The machine code knows these objects by their places."""
    instance = type("", (tuple,), {})((7,))
    instance._padded_ = None
    return _start(
        ("__hash__", tuple, float, _DECLINED, MISSING, interned("__post_init__"), "_padded_")
        + (namedtuple("Sample", ("start", "stop", "step")),),
        (None, True, 3.0, instance),
    )


# The first takes the fields' names, their defaults, the same method in Python, whether the class is
# frozen, and whether it has `__post_init__`, all in a tuple. The next two take a tuple of names.
make_init, make_eq, make_hash, extend_named_tuple = _start_natively() or (None,) * 4
