"""Lowers the compiled functions of one module to one module of IR."""

import ast
from typing import TYPE_CHECKING, NamedTuple

from pillbox_compiler import dialect, ir, layout, marks, stubs, values
from pillbox_compiler.float_fields import FloatFields
from pillbox_compiler.ir import WORD, Signature
from pillbox_compiler.layout import Floats
from pillbox_compiler.liveness import Liveness
from pillbox_compiler.lowering import boxing, flow, signatures, statements
from pillbox_compiler.lowering.emitter import FRAMES, INVARIANT, Emitter, Guesses
from pillbox_compiler.obstacles import Obstacle, obstacle
from pillbox_compiler.program import Function, Module, Program
from pillbox_compiler.tables import Tables
from pillbox_compiler.values import Held, Mixed, Value

if TYPE_CHECKING:
    from pillbox_compiler.library import Library

_DEEPEST_CALLS = 8  # of functions that wait for another to be lowered
_LARGEST_COPIED = 200  # nodes
# Tells LLVM that storing an item in a buffer leaves its length and address as they were.
_ALIASING = [
    '!0 = !{!"memory"}',
    '!1 = !{!"items", !0, i64 0}',
    '!2 = !{!"others", !0, i64 0}',
    "!3 = !{!1, !1, i64 0}",
    "!4 = !{!2, !2, i64 0}",
]
_UNROLLING = '!5 = distinct !{!5, !{!"llvm.loop.unroll.count", i32 16}}'


class Body(NamedTuple):
    signature: Signature
    result: Held
    frames_needed: int
    slow_lines: list[int]
    text: str


class Unit:
    ITEMS = ", !tbaa !3"
    NOT_ITEMS = ", !tbaa !4"
    UNROLLED = ", !llvm.loop !5"

    def __init__(
        self, program: Program, module: Module, floats: Floats, library: "Library | None" = None
    ) -> None:
        self.program = program
        self.module = module
        self.library = library
        self.runtime = dialect.runtime(floats)
        self.tables = Tables()
        self.float_fields = FloatFields(program)
        self._obstacles: dict[Function, Obstacle | None] = {}
        self._liveness: dict[Function, Liveness] = {}
        self._bodies: dict[Function, Body] = {}
        self._lowering: list[Function] = library.lowering if library else []
        self.called_elsewhere: dict[Function, Signature] = {}  # in a library's other modules
        self.made_up: dict[ast.AST, ast.GeneratorExp] = {}  # kept, so each try has the same nodes
        self.has_long_shift = False  # of 64 bits, by a count that varies
        self._numbers: dict[Function, int] = {}
        self.functions = [each for each in module.functions.values() if self.can_compile(each)]

    def obstacle(self, function: Function) -> Obstacle | None:
        if function not in self._obstacles:
            self._obstacles[function] = obstacle(self.program, function)
        return self._obstacles[function]

    def can_compile(self, function: Function) -> bool:
        return self.obstacle(function) is None

    def liveness(self, function: Function) -> Liveness:
        if function not in self._liveness:
            self._liveness[function] = Liveness(function.marked.node)
        return self._liveness[function]

    def entry_address(self, function: Function) -> str:
        if self.library:
            self.library.taken_as_objects.add(function.marked.name)
        return ir.address_of(f"{self.symbols(function)[1]}.data")

    def needs_object(self, function: Function) -> bool:
        """Not if it is only ever called directly. Ask once every body has been lowered."""
        return not (self.library and self.library.is_spare(self.module, function.marked.name))

    def can_take_in(self, function: Function) -> bool:
        """Whether its code can stand in this module, inlined or as a copy."""
        if function.module is self.module:
            return True
        return function.size <= _LARGEST_COPIED and not any(
            isinstance(each, ast.Global | ast.Lambda) for each in function.nodes
        )

    def symbols(self, function: Function) -> tuple[str, str]:
        """Of its body, and of the code that takes its arguments as objects."""
        number = self._numbers.setdefault(function, len(self._numbers))
        home = f".{self.module.name}" if self.library else ""
        return f"body{number}{home}", f"entry{number}"

    def body(self, function: Function) -> Body | None:
        """None for one that must be called through the runtime, which checks the stack."""
        if self.library and function.module is not self.module:
            return self.library.units[function.module].body(function)
        if function not in self._bodies:
            is_elsewhere = not self.can_take_in(function)
            if is_elsewhere or function in self._lowering or len(self._lowering) >= _DEEPEST_CALLS:
                return None
            self._lowering.append(function)
            guesses: Guesses = {}
            while not (body := self._try_body(function, guesses)):
                pass
            self._bodies[function] = body
            self._lowering.pop()
        return self._bodies[function]

    def note_call(self, function: Function, body: Body) -> None:
        if self.library and function.module is not self.module:
            self.library.called_from_afar.add(function)
            self.called_elsewhere[function] = body.signature
            self.code_of(function.module)

    def code_of(self, module: Module) -> int:
        """The number of the constant that leads to another module's code."""
        return self.tables.constant_number(self.expression_for(module, stubs.DECORATOR))

    def expression_for(self, module: Module, name: str) -> str:
        """Python for a fixed name of any module in the library."""
        assert self.library
        self.library.taken_as_objects.add(name)
        if name == stubs.DECORATOR or (name in module.bindings and module is not self.module):
            return f"{stubs.MODULES}[{module.name!r}].{name}"
        if name in self.module.bindings and module is not self.module:
            return f"__import__('builtins').{name}"
        return name

    def text(self) -> str:
        definitions, entries = list[str](), list[str]()
        bodies = [self.body(function) for function in self.functions]
        for function, body in zip(self.functions, bodies, strict=True):
            assert body
            if self.needs_object(function):
                definitions.append(self._entry_code(function, body))
                offset = layout.ENTRY_SIZE * len(entries)
                place = f"getelementptr (i8, ptr @entries, i32 {offset})"
                definitions.append(
                    f"@{self.symbols(function)[1]}.data = private alias i8, ptr {place}"
                )
                entries.append(self._entry(function))
        for function, body in self._bodies.items():
            is_exported = self.library and function in self.library.called_from_afar
            definitions.append(
                body.text.replace(" internal ", " ", 1) if is_exported else body.text
            )
        definitions += [each.declaration() for each in self.called_elsewhere.values()]
        tables = self.tables.definitions(entries)
        return "\n".join(
            [self.runtime.for_modules(), *definitions, *tables, *_ALIASING, _UNROLLING]
        )

    def _try_body(self, function: Function, guesses: Guesses) -> Body | None:
        out = Emitter(self, function, guesses)
        types, arguments = [] if self.library else [WORD], list[Value]()
        for shape in signatures.shapes(out, function):
            own = flow.types(out, shape)
            operands = [f"%p{len(types) + at}" for at in range(len(own))]
            arguments.append(flow.with_operands(shape, operands))
            types += own
        out.note_site()  # for the profiler
        value = statements.body(out, arguments)
        if out.guessed_wrong:
            return None
        shape = values.shape(value)
        result = boxing.to_shape(out, value, shape)
        if isinstance(result, Mixed):
            type, operand = out.code.pair, out.code.join_pair(result.operand, result.real)
        else:
            [type], [operand] = flow.types(out, result), flow.operands(out, result)
        out.code.do(f"ret {type} {operand}")
        signature = Signature(self.symbols(function)[0], tuple(types), type)
        text = out.code.finish(signature, "internal")
        return Body(signature, shape, out.frames_needed, sorted(out.slow_lines), text)

    def _entry_code(self, function: Function, body: Body) -> str:
        """Takes the frames, the two rows of arguments and their count. See `runtime/calls.py`."""
        out = Emitter(self, function, {})
        least, span = _counts(function)
        float_size = self.runtime.constants["FLOAT_SIZE"]
        arguments: list[Value] = []
        for at, name in enumerate(marks.parameters(function.marked.node)):
            paths = []
            if span and at >= least:
                given, missing = out.fork(out.code.binary("icmp ugt", WORD, "%p3", at))
                out.resume(missing)
                paths.append(flow.carrying(out, signatures.default(out, function, name)))
                out.resume(given)
            place = _bound_order(function).index(name)
            argument = Mixed(
                out.code.load(WORD, "%p1", 4 * place),
                out.code.load(out.code.real, "%p2", float_size * place, INVARIANT),
            )
            arguments.append(flow.choose(out, [*paths, flow.carrying(out, argument)]))
        out.note_site()  # once, or each check would have its own copy
        operands = [] if self.library else [FRAMES]
        checked = signatures.checked(out, function, arguments)
        for value, shape in zip(checked, signatures.shapes(out, function), strict=True):
            operands += flow.operands(out, boxing.to_shape(out, value, shape))
        operand = out.code.call(body.signature, *operands)
        out.forget_site()
        if not isinstance(body.result, Mixed):
            operand = out.code.join_pair(
                *boxing.pair(out, flow.with_operands(body.result, [operand]))
            )
        out.code.do(f"ret {out.code.pair} {operand}")
        # Every game has a library's in its heap. But with `minsize`, a long shift calls libgcc.
        attributes = "minsize" if self.library and not self.has_long_shift else ""
        signature = Signature(self.symbols(function)[1], (WORD,) * 4, out.code.pair, attributes)
        return out.code.finish(signature, "internal")

    def _entry(self, function: Function) -> str:
        counts = (
            *_counts(function),
            len(marks.parameters(function.marked.node)),
            int(bool(self.library)),
        )
        listed = ", ".join(f"i8 {count}" for count in counts)
        return f"{{ptr @{self.symbols(function)[1]}, i32 0, ptr @unit, i32 0, [4 x i8] [{listed}]}}"


def _bound_order(function: Function) -> list[str]:
    """MicroPython moves `*args` to the end, by swapping it with the last keyword-only parameter."""
    heading, names = function.marked.node.args, marks.parameters(function.marked.node)
    if heading.vararg and heading.kwonlyargs:
        last = names.index(heading.kwonlyargs[-1].arg)
        names.insert(last + 1 - len(heading.kwonlyargs), names.pop(last))
    return names


def _counts(function: Function) -> tuple[int, int]:
    """ENTRY_LEAST and ENTRY_SPAN."""
    heading = function.marked.node.args
    if heading.vararg or heading.kwarg or heading.kwonlyargs:
        return 0, 0
    positional = len(heading.posonlyargs) + len(heading.args)
    return positional - len(heading.defaults), len(heading.defaults) + 1
