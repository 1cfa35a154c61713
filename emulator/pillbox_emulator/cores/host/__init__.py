"""The host core: the console's own sources, run by CPython in a MicroPython-shaped world."""

from pillbox_emulator.cores.host.core import HostCore

__all__ = ["HostCore"]
