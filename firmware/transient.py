"""Code that is seldom needed is loaded for the moment, so that games have its room."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> "Any":
    """Import a firmware module. It and its imports are freed once nothing refers to them."""
    name = "firmware." + name
    resident = tuple(sys.modules)
    path = sys.path[:]
    sys.path[:] = [".frozen"]  # or `import os` would search the ROM first
    try:
        __import__(name)
        return sys.modules[name]
    finally:
        sys.path[:] = path
        for key in tuple(sys.modules):
            if key not in resident and key.startswith("firmware."):
                del sys.modules[key]
                package, _, child = key.rpartition(".")
                if hasattr(sys.modules[package], child):  # not if its import failed
                    delattr(sys.modules[package], child)
