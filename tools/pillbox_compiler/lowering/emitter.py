"""The state of lowering one function: where code goes, and what each variable holds there."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from pillbox_compiler import ir
from pillbox_compiler.ir import WORD
from pillbox_compiler.liveness import Liveness
from pillbox_compiler.program import Function, Meaning, Module
from pillbox_compiler.tables import Site
from pillbox_compiler.values import Boxed, Flag, Held, Value

if TYPE_CHECKING:
    from pillbox_compiler.unit import Unit

FRAMES = "%p0"  # the first parameter of every function of a game
INVARIANT = ", !invariant.load !{}"
CELL = "#cell "  # starts the key of a field's cell: see `likely_floats.py`

# By key. "?key" says whether a variable is bound, where it may not be. "#" starts the key of
# an object that is only remembered: a record's, or a fixed name's.
Variables = dict[str, Value]
# For each loop, the shapes of the variables that it changes. They are found by trying.
Guesses = dict[str, dict[str, Held]]


class Path(NamedTuple):
    """A way through the code, which has not yet been told where to go next."""

    block: ir.Block
    variables: Variables
    site: int | None  # that the frame is known to hold


class Exits(NamedTuple):
    breaks: list[Path]
    continues: list[Path]


@dataclass
class Scope:
    """The function being compiled, or one that is inlined in it."""

    function: Function
    prefix: str
    caller: int  # a site
    liveness: Liveness
    line: int
    renamed: dict[str, str] = field(default_factory=dict)  # the variables of comprehensions
    loops: list[Exits] = field(default_factory=list)
    returns: list[Path] = field(default_factory=list)


class Emitter:
    def __init__(self, unit: "Unit", function: Function, guesses: Guesses) -> None:
        self.unit = unit
        self.program = unit.program
        self.tables = unit.tables
        self.code = ir.Builder(unit.runtime.floats)
        self.guesses = guesses
        self.guessed_wrong = False
        self.variables: Variables = {}
        self.scopes: list[Scope] = []
        self.loop_depth = 0
        self.call_depth = 0  # of calls whose arguments are being worked out
        self.frames_needed = 1
        self.joints = 0  # that `joining.py` has made
        self.slow_lines: set[int] = set()
        self.in_range: set[ast.AST] = set()  # subscripts that `hoisting.py` has checked
        self._site: int | None = None
        self._is_cold = False
        self.enter(function, "", 0)

    @property
    def scope(self) -> Scope:
        return self.scopes[-1]

    @property
    def module(self) -> Module:
        return self.scope.function.module

    def enter(self, function: Function, prefix: str, caller: int) -> None:
        liveness = self.unit.liveness(function)
        self.scopes.append(Scope(function, prefix, caller, liveness, function.marked.node.lineno))

    def key(self, name: str) -> str | None:
        """None for a global."""
        if name in self.scope.renamed:
            return self.scope.renamed[name]
        return self.scope.prefix + name if name in self.scope.function.local_names else None

    def is_bound(self, key: str) -> Value:
        return self.variables.get(f"?{key}", Flag(str(key in self.variables).lower()))

    def key_for(self, node: ast.AST) -> str:
        """One that no other node has, and that is the same at each try."""
        return f"{self.scope.prefix}<{id(node)}>"

    def meaning(self, node: ast.expr) -> Meaning | None:
        match node:
            case ast.Name(name) if not self.key(name):
                return self.program.lookup(self.module, name)
            case ast.Attribute(holder, name):
                return self.program.member(self.meaning(holder), name)
        return None

    def path(self, block: ir.Block | None = None) -> Path:
        return Path(block or self.code.block, dict(self.variables), self._site)

    def resume(self, path: Path) -> None:
        self.code.block, self.variables, self._site = path.block, dict(path.variables), path.site

    def fork(self, flag: str, likely: bool = False) -> tuple[Path, Path]:
        yes, no = self.code.fork(flag, likely)
        return self.path(yes), self.path(no)

    def site(self) -> int:
        if self.unit.library:
            return 0
        function = self.scope.function
        name = function.marked.node.name
        return self.tables.site(
            Site(self.scope.line, function.module.file, name, self.scope.caller)
        )

    def note_site(self, is_direct_call: bool = False) -> None:
        """Before anything that may raise."""
        if not self.unit.library and (number := 2 * self.site() + is_direct_call) != self._site:
            self.code.store("i16", FRAMES, 0, ir.integer(number, "i16"), self.unit.ITEMS)
            self._site = number

    def forget_cells(self) -> None:
        """A rare path makes them 0, so that the usual one keeps its own where the two meet."""
        for key in [key for key in self.variables if key.startswith(CELL)]:
            if self._is_cold:
                self.variables[key] = Boxed("0")
            else:
                del self.variables[key]

    def forget_site(self) -> None:
        self._site = None

    def pure(self, helper: str, *arguments: str | int) -> str:
        """Calls a helper that cannot raise, allocate or run Python."""
        return self.code.call(self.unit.runtime.signatures[helper], *arguments)

    def call(self, helper: str, *arguments: str | int) -> str:
        self.note_site()
        self.forget_cells()
        return self.pure(helper, *arguments)

    def call_slow(self, helper: str, *arguments: str | int) -> str:
        """Calls a helper that must look at types or allocate, which a profile points out."""
        if not self._is_cold:
            self.slow_lines.add(self.scopes[0].line)
        return self.call(helper, *arguments)

    def go_on_if(self, flag: str, others: list[Path], likely: bool = True) -> None:
        """Carries on where `flag` is true, and adds the other path to the list."""
        usual, other = self.fork(flag, likely)
        others.append(other)
        self.resume(usual)

    @contextmanager
    def rarely(self, path: Path) -> Iterator[None]:
        self.resume(path)
        was_cold, self._is_cold = self._is_cold, True
        yield
        self._is_cold = was_cold

    @contextmanager
    def unless(self, flag: str) -> Iterator[None]:
        """The body runs if `flag` is false, and must raise."""
        good, bad = self.fork(flag, likely=True)
        with self.rarely(bad):
            yield
        self.resume(good)

    def name(self, text: str) -> str:
        """An interned string, as an object."""
        return self.code.load(WORD, self.tables.name(text), 0, INVARIANT)

    def name_number(self, text: str) -> str:
        return self.code.binary("lshr", WORD, self.name(text), 3)

    def constant(self, text: str) -> str:
        return self.code.load(WORD, self.tables.constant(text), 0, INVARIANT)

    def row(self, words: list[str]) -> str:
        """The address of these on the stack, until the next row."""
        address = self.code.scratch("row", len(words))
        for at, each in enumerate(words):
            self.code.store(WORD, address, 4 * at, each)
        return address
