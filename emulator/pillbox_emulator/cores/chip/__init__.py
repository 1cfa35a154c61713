"""The chip core: real MicroPython, built for a Cortex-M and run under Unicorn."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pillbox_emulator.cores.chip.build import available
    from pillbox_emulator.cores.chip.core import ChipCore

__all__ = ["ChipCore", "available"]


def __getattr__(name: str) -> Any:
    # Loaded late, so that asking whether the core is available does not import Unicorn.
    if name == "available":
        from pillbox_emulator.cores.chip.build import available

        return available
    if name == "ChipCore":
        from pillbox_emulator.cores.chip.core import ChipCore

        return ChipCore
    raise AttributeError(name)
