"""Rewrites viper functions as plain Python, for CPython and for MicroPython in a browser.

Viper computes in 32-bit words. Cutting every result down to a word would be slow, so each
expression carries the range that it can lie in, and is cut only where that range is too wide
and the surplus would show. A pointer becomes a buffer, with an index beside it if it ever moves.

Two things differ from the chip. A pointer has no address: `int(p)` is allowed only in the
move `ptr32(int(p) + bytes)`, by whole items. Going past a buffer's end raises IndexError.
"""

import ast
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

Span = tuple[int, int]

_SPANS: dict[str, Span] = {"int": (-(2**31), 2**31 - 1), "uint": (0, 2**32 - 1)}
_ITEM_BYTES = {"ptr8": 1, "ptr16": 2, "ptr32": 4}
_WIDE: Span = (-(2**64), 2**64)
RUNTIME = Path(__file__).with_name("viper_runtime.py")


def lower(tree: ast.Module) -> ast.Module:
    """Rewrite a module in place, so that it needs neither the viper nor the native emitter."""
    if lowered := lower_functions(tree):
        runtime = ast.parse(RUNTIME.read_text(encoding="utf-8")).body[1:]
        start = 0 if ast.get_docstring(tree) is None else 1
        tree.body[start:start] = [_placed(statement, lowered[0]) for statement in runtime]
    return ast.fix_missing_locations(tree)


def lower_functions(tree: ast.Module) -> list[ast.FunctionDef]:
    """The same without adding RUNTIME. Gives the functions that need it.

    What a statement becomes starts where that did. The casts of arguments start at the `def`.
    """
    constants = _constants(tree)
    lowered = []
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef):
            _remove_decorator(node, "micropython.native")
            if _remove_decorator(node, "micropython.viper"):
                _Function(node, constants).lower()
                lowered.append(node)
    return lowered


def _remove_decorator(function: ast.FunctionDef, name: str) -> bool:
    before = function.decorator_list
    function.decorator_list = [node for node in before if ast.unparse(node) != name]
    return len(function.decorator_list) < len(before)


def _constants(tree: ast.Module) -> dict[str, int]:
    """The module's integer `const()` names, which viper treats as literals."""
    found: dict[str, int] = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [argument])):
                value = _Function.fold(argument, found)
                if value is not None:
                    found[name] = value
    return found


def _placed(statement: ast.stmt, place: ast.stmt | ast.expr) -> ast.stmt:
    """Put generated code on the first line of `place`, for tracebacks and coverage."""
    for node in ast.walk(statement):
        if isinstance(node, ast.stmt | ast.expr | ast.arg | ast.alias | ast.excepthandler):
            node.lineno = node.end_lineno = place.lineno
            node.col_offset = node.end_col_offset = place.col_offset
    return statement


def _statements(source: str, place: ast.stmt | ast.expr) -> list[ast.stmt]:
    return [_placed(statement, place) for statement in ast.parse(source).body]


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _binary(left: ast.expr, operator: ast.operator, right: int) -> ast.expr:
    return ast.BinOp(left, operator, ast.Constant(right))


def _call(function: str, argument: ast.expr) -> ast.expr:
    return ast.Call(_name(function), [argument], [])


def _within(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


@dataclass(frozen=True)
class _Value:
    """Python code whose result lies in `span`, and has the same low 32 bits as on the chip."""

    code: ast.expr
    type: str = "object"
    span: Span = _WIDE

    @staticmethod
    def literal(number: int, type: str = "int") -> "_Value":
        return _Value(ast.Constant(number), type, (number, number))

    def exact(self) -> "_Value":
        """The very number that the chip has."""
        if self.type not in _SPANS or _within(self.span, _SPANS[self.type]):
            return self
        low, high = span = _SPANS[self.type]
        if isinstance(self.code, ast.Constant):
            return _Value.literal((self.span[0] - low) % 2**32 + low, self.type)
        if self.type == "uint":
            return _Value(_binary(self.code, ast.BitAnd(), high), "uint", span)
        # Most values fit already, and comparing is cheaper than arithmetic on long integers.
        kept = ast.NamedExpr(ast.Name("_viper_word", ast.Store()), self.code)
        fits = ast.Compare(kept, [ast.Lt()], [ast.Constant(2**30 - 1)])
        if self.span[0] < low:
            fits = ast.Compare(
                ast.Constant(1 - 2**30), [ast.Lt(), ast.Lt()], [kept, *fits.comparators]
            )
        word = _name("_viper_word")
        return _Value(ast.IfExp(fits, word, _call("_viper_int", word)), "int", span)

    def masked(self, mask: int) -> ast.expr:
        if _within(self.span, (0, mask)):
            return self.code
        return _binary(self.code, ast.BitAnd(), mask)


def _operate(left: _Value, operator: ast.operator, right: _Value) -> _Value:
    """One binary operation on words. The result has the type of the left side."""
    if isinstance(operator, ast.RShift | ast.FloorDiv | ast.Mod):
        left, right = left.exact(), right.exact()
    if isinstance(operator, ast.LShift | ast.RShift) and not _within(right.span, (0, 255)):
        right = _Value(right.masked(255), "int", (0, 255))  # the processor reads only one byte
    (a, b), (c, d) = left.span, right.span
    match operator:
        case ast.Add() | ast.Sub():
            span = (a + c, b + d) if isinstance(operator, ast.Add) else (a - d, b - c)
        case ast.Mult():
            span = (min(a * c, a * d, b * c, b * d), max(a * c, a * d, b * c, b * d))
        case ast.LShift():
            span = (min(a << c, a << d), max(b << c, b << d))
        case ast.RShift():
            span = (min(a >> c, a >> d), max(b >> c, b >> d))
        case ast.BitAnd() if a >= 0 or c >= 0:
            span = (0, min(high for low, high in (left.span, right.span) if low >= 0))
        case ast.BitAnd() | ast.BitOr() | ast.BitXor():
            size = 1 << max(max(end, ~end).bit_length() for end in (a, b, c, d))
            span = (0 if min(a, c) >= 0 else -size, size - 1)
        case ast.FloorDiv() | ast.Mod():
            span = _SPANS["int"]
        case _:
            span = _WIDE
    return _Value(ast.BinOp(left.code, operator, right.code), left.type, span)


class _Function(ast.NodeTransformer):
    """Lowers one function. As in viper, a local has the type of what is first stored in it."""

    def __init__(self, function: ast.FunctionDef, constants: dict[str, int]) -> None:
        self.function = function
        nodes = list(ast.walk(function))
        self.stores = Counter(
            [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
            + [argument.arg for argument in function.args.args]
        )
        self.constants = {name: n for name, n in constants.items() if name not in self.stores}
        self.globals = {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
        self.locals: dict[str, _Value] = {}
        self.moving = _moving_pointers(nodes)

    @staticmethod
    def fold(node: ast.expr, constants: dict[str, int]) -> int | None:
        """The value of an expression made of integer literals and constants only."""
        for part in ast.walk(node):
            match part:
                case ast.Name(name) if name in constants:
                    pass
                case ast.Constant(value) if type(value) is int:
                    pass
                case ast.BinOp() | ast.UnaryOp():
                    pass
                case ast.expr() | ast.Div() | ast.Not():
                    return None
        code = compile(ast.fix_missing_locations(ast.Expression(node)), "<constant>", "eval")
        return int(eval(code, {}, constants))

    def lower(self) -> None:
        function = self.function
        entry = [f"{name}__at = 0" for name in sorted(self.moving)]
        for argument in function.args.args:
            name, type = argument.arg, _annotated_type(argument.annotation)
            self.locals[name] = _Value(_name(name), type, _SPANS.get(type, _WIDE))
            if type == "int":
                entry.append(
                    f"{name} = {name} if _viper_type({name}) is _viper_integer"
                    f" and -0x3FFFFFFF < {name} < 0x3FFFFFFF else _viper_int({name})"
                )
            elif type != "object":
                entry.append(f"{name} = _viper_{type}({name})")
            argument.annotation = None
        self.returns, function.returns = _annotated_type(function.returns), None
        start = 0 if ast.get_docstring(function) is None else 1
        body = ast.Module(function.body[start:], [])
        self.generic_visit(body)
        function.body[start:] = _statements("\n".join(entry), function) + body.body

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if isinstance(node, ast.expr):
            return ast.copy_location(self.value(node).exact().code, node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            return node
        result: ast.AST | list[ast.stmt] = super().visit(node)
        return result

    def value(self, node: ast.expr) -> _Value:
        number = self.fold(node, self.constants)
        if number is not None:
            return _Value.literal(number)
        match node:
            case ast.Name(name, ast.Load()) if name in self.locals:
                local = self.locals[name]
                return _Value(node, local.type, local.span)
            case ast.BinOp(left, operator, right):
                sides = self.value(left), self.value(right)
                if sides[0].type in _SPANS and sides[1].type in _SPANS:
                    return _operate(sides[0], operator, sides[1])
                return _Value(ast.BinOp(sides[0].exact().code, operator, sides[1].exact().code))
            case ast.UnaryOp(ast.USub() | ast.Invert() as sign, operand):
                inner = self.value(operand)
                minuend = _Value.literal(0 if isinstance(sign, ast.USub) else -1, inner.type)
                result = _operate(minuend, ast.Sub(), inner)
                return _Value(ast.UnaryOp(sign, inner.code), inner.type, result.span)
            case ast.IfExp(test, body, orelse):
                yes, no = self.value(body).exact(), self.value(orelse).exact()
                code = ast.IfExp(self.value(test).exact().code, yes.code, no.code)
                return _Value(code, no.type, (min(yes.span + no.span), max(yes.span + no.span)))
            case ast.BoolOp(operator, operands):
                values = [self.value(operand).exact() for operand in operands]
                ends = [end for value in values for end in value.span]
                either = ast.BoolOp(operator, [value.code for value in values])
                return _Value(either, values[-1].type, (min(ends), max(ends)))
            case ast.Call(ast.Name("int" | "uint" as type), [argument]):
                inner = self.value(argument)
                if inner.type in _SPANS:
                    cast = _Value(inner.code, type, inner.span)
                    return cast.exact() if isinstance(inner.code, ast.Constant) else cast
                return _Value(_call(f"_viper_{type}", inner.code), type, _SPANS[type])
            case ast.Call(ast.Name(type), [_]) if type in _ITEM_BYTES:
                return _Value(self.pointer(node)[0], type)
            case ast.Subscript(base, index) if size := _ITEM_BYTES.get(self.pointer_type(base)):
                buffer, at = self.pointer(base)
                item = ast.Subscript(buffer, _plus(at, self.value(index).exact().code), node.ctx)
                return _Value(item, "int", (0, 256**size - 1))
        self.generic_visit(node)
        return _Value(node)

    def pointer_type(self, node: ast.expr) -> str:
        match node:
            case ast.Name(name) if name in self.locals and self.locals[name].type in _ITEM_BYTES:
                return self.locals[name].type
            case ast.Call(ast.Name(type), [_]) if type in _ITEM_BYTES:
                return type
        return ""

    def pointer(self, node: ast.expr) -> tuple[ast.expr, ast.expr]:
        """The buffer that a pointer is in, and its index there."""
        if isinstance(node, ast.Name):
            moves = node.id in self.moving
            return _name(node.id), _name(f"{node.id}__at") if moves else ast.Constant(0)
        assert isinstance(node, ast.Call)
        type = self.pointer_type(node)
        source, offset = _split_move(node.args[0])
        source_type = self.pointer_type(source)
        if not source_type:
            return _call(f"_viper_{type}", self.value(node.args[0]).exact().code), ast.Constant(0)
        buffer, at = self.pointer(source)
        shift = _ITEM_BYTES[type] // 2
        step = self.value(offset).exact()
        if source_type != type:
            at = _plus(_binary(at, ast.Mult(), _ITEM_BYTES[source_type]), step.code)
            return _call(f"_viper_{type}", buffer), _binary(at, ast.RShift(), shift)
        if isinstance(step.code, ast.Constant):
            return buffer, _plus(at, ast.Constant(step.span[0] >> shift))
        return buffer, _plus(at, _binary(step.code, ast.RShift(), shift) if shift else step.code)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        target = node.targets[0]
        if len(node.targets) == 1 and isinstance(target, ast.Name):
            type = self.pointer_type(node.value)
            if type and target.id in self.moving:
                buffer, at = self.pointer(node.value)
                self.locals[target.id] = _Value(target, type)
                source = f"{target.id}__at = {ast.unparse(at)}"
                if ast.unparse(buffer) != target.id:
                    source += f"; {target.id} = {ast.unparse(buffer)}"
                return _statements(source, node)
        value = self.value(node.value)
        stored = [self.store(target, value) for target in node.targets]
        node.value = stored[0]
        return node

    def store(self, target: ast.expr, value: _Value) -> ast.expr:
        """Lower `target` in place, and return `value` as it must be stored there."""
        if isinstance(target, ast.Name) and target.id not in self.globals:
            value = value.exact()
            if self.stores[target.id] > 1:
                value = _Value(value.code, value.type, _SPANS.get(value.type, _WIDE))
            self.locals.setdefault(target.id, value)
            return value.code
        if isinstance(target, ast.Subscript) and self.pointer_type(target.value):
            item = self.value(target)
            assert isinstance(item.code, ast.Subscript)
            target.value, target.slice = item.code.value, item.code.slice
            return value.masked(item.span[1])
        self.generic_visit(target)
        return value.exact().code

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        match node.target:
            case ast.Name(name) if name in self.locals and self.locals[name].type in _SPANS:
                pass
            case ast.Subscript(base) if self.pointer_type(base):
                pass
            case _:
                return self.generic_visit(node)
        [statement] = _statements(ast.unparse(node.target), node)
        assert isinstance(statement, ast.Expr)
        value = ast.BinOp(statement.value, node.op, node.value)
        return self.visit_Assign(ast.copy_location(ast.Assign([node.target], value), node))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | list[ast.stmt]:
        if node.value is None:
            return node
        return self.visit_Assign(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_For(self, node: ast.For) -> ast.AST:
        match node:
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [*bounds])):
                start = bounds[0] if len(bounds) > 1 else ast.Constant(0)
                type = self.value(ast.parse(ast.unparse(start), mode="eval").body).type
                self.locals.setdefault(name, _Value(node.target, type, _SPANS.get(type, _WIDE)))
        return self.generic_visit(node)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value is not None:
            value = self.value(node.value)
            if self.returns in _SPANS and value.type in _SPANS:
                value = _Value(value.code, self.returns, value.span)
            node.value = value.exact().code
        return node


def _annotated_type(annotation: ast.expr | None) -> str:
    match annotation:
        case ast.Name(name) if name in (*_SPANS, *_ITEM_BYTES, "bool"):
            return name
    return "object"


def _plus(left: ast.expr, right: ast.expr) -> ast.expr:
    match left, right:
        case ast.Constant(0), _:
            return right
        case _, ast.Constant(0):
            return left
    return ast.BinOp(left, ast.Add(), right)


def _split_move(address: ast.expr) -> tuple[ast.expr, ast.expr]:
    """Split `int(p) + a - b` into `p` and `a - b`. Anything else has an offset of 0."""
    match address:
        case ast.Call(ast.Name("int" | "uint"), [source]):
            return source, ast.Constant(0)
        case ast.BinOp(left, ast.Add(), right):
            source, offset = _split_move(left)
            return source, _plus(offset, right)
        case ast.BinOp(left, ast.Sub(), right):
            source, offset = _split_move(left)
            return source, ast.BinOp(offset, ast.Sub(), right)
    return address, ast.Constant(0)


def _moving_pointers(nodes: list[ast.AST]) -> set[str]:
    """The locals that may point anywhere but at the start of a buffer."""
    moving: set[str] = set()
    copies: list[tuple[str, str]] = []
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                match value:
                    case ast.Call(ast.Name(type), [ast.BinOp()]) if type in _ITEM_BYTES:
                        moving.add(name)
                    case ast.Call(ast.Name(type), [ast.Name(source)]) if type in _ITEM_BYTES:
                        copies.append((name, source))
                    case ast.Name(source):
                        copies.append((name, source))
    while more := {name for name, source in copies if source in moving} - moving:
        moving |= more
    return moving
