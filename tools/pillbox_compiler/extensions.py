"""Builds the machine code of the standard modules `_dicts` and `_records`.

It is written in the runtime's dialect, in `runtime/`, but each block stands alone: a game loads it
only with its module, and no ROM depends on what is inside it.
"""

import ast
import re
from collections.abc import Callable

from pillbox_compiler import dialect, layout, linker
from pillbox_compiler.layout import Floats

_SHARED = ("objects", "attributes", "natives", "hashing")
_OWN = {"_dicts": ("tables", "dict_type", "set_type", "dict_start"), "_records": ("records",)}


def code(name: str, floats: Floats, assemble: Callable[[str, Floats], bytes]) -> linker.Code:
    text = _Extension(floats, (*_SHARED, *_OWN[name])).from_start()
    return linker.link(assemble(text, floats), {}, layout.function_table(floats))


class _Extension(dialect.Runtime):
    """Its modules may also have constants at their top level."""

    def __init__(self, floats: Floats, modules: tuple[str, ...]) -> None:
        super().__init__(floats, modules)
        for module in modules:
            for node in dialect.parse(f"{module}.py").body:
                if isinstance(node, ast.Assign):
                    exec(ast.unparse(node), {}, self.constants)

    def from_start(self) -> str:
        """The IR of `start` and of all that it reaches."""
        reached, lines = ["start"], []
        for name in reached:
            if name in self._definitions:
                lines.append(self._definition(name))
                reached += sorted(set(re.findall(r"@([\w.]+)", lines[-1])).difference(reached))
            elif name in self.signatures:
                lines.append(self.signatures[name].declaration())
            elif name in self.statics:
                lines.append(f"@{name} = global [{self.statics[name]} x i32] zeroinitializer")
        return "\n".join(lines)
