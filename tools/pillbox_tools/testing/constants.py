"""Stops a test from changing, on the chip core, what machine code would not see changed."""

import ast

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_compiler.changes import Changes
from pillbox_tools.rom import machine_code

_OTHER_WAY = 'run this test with core="host"'


class Constants:
    def __init__(self, rom: Rom) -> None:
        self._names = machine_code.constants(rom)

    def has(self, name: str) -> bool:
        return any(own == name for _, own in self._names)

    def check_store(self, module: str, name: str) -> None:
        """`module` is empty for a class or an instance."""
        if (module, name) not in self._names:
            return
        if not module:
            raise PillboxError(
                f"Compiled code calls the method {name} directly, so it would not see this change. "
                f"Leave it as it is, or {_OTHER_WAY}."
            )
        raise PillboxError(
            f"Compiled code takes {module}.{name} for a constant, so it would not see this change. "
            f"Add the line `global {name}` at the top of that module, or {_OTHER_WAY}."
        )

    def check_code(self, code: str) -> None:
        if not self._names:
            return
        try:
            changes = Changes(list(ast.walk(ast.parse(code))))
        except SyntaxError:  # the console will say so
            return
        if changes.bypasses_classes:
            raise PillboxError(f"__setattr__ goes round a compiled class. Use =, or {_OTHER_WAY}.")
        for module, name in sorted(self._names):
            is_open = changes.may_set_anything_in(module) if module else False
            if name in changes.stored or (is_open and changes.has_unnamed_in_others):
                self.check_store(module, name)
