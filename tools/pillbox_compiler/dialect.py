"""Translates the helpers in `runtime/` to LLVM's IR."""

import ast
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pillbox_compiler import ir, layout
from pillbox_compiler.ir import FLAG, LONG, WORD, Signature
from pillbox_compiler.layout import Floats

_FOLDER = Path(__file__).with_name("runtime")
_MODULES = ("objects", "numbers", "strings", "sequences", "attributes", "calls", "linking")
_INLINING = {"inline": "alwaysinline", "merged": "alwaysinline", "": ""}
_LOADS = {"word": WORD, "half": "i16", "byte": "i8", "real": "real", "single": "float"}
ON_INTEGERS: dict[type[ast.operator], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "ashr",
    ast.FloorDiv: "udiv",
}
ON_REALS = {ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv"}
# For signed integers, and for floats.
COMPARISONS = {
    ast.Lt: ("slt", "olt"),
    ast.LtE: ("sle", "ole"),
    ast.Gt: ("sgt", "ogt"),
    ast.GtE: ("sge", "oge"),
    ast.Eq: ("eq", "oeq"),
    ast.NotEq: ("ne", "une"),
}


class _Typed(NamedTuple):
    type: str
    operand: str


class Runtime:
    """The helpers, for one kind of floats."""

    def __init__(self, floats: Floats, modules: tuple[str, ...] = _MODULES) -> None:
        self.floats = floats
        self.constants = layout.constants(floats)
        self.statics: dict[str, int] = {}
        self.signatures: dict[str, Signature] = {}  # MicroPython's own are "mp.name"
        self._definitions = {
            node.name: node
            for module in modules
            for node in parse(f"{module}.py").body
            if isinstance(node, ast.FunctionDef)
        }
        self._translated: dict[str, str] = {}
        for name, node in self._definitions.items():
            types = tuple(self.type(each.annotation) for each in node.args.args)
            attributes = _INLINING.get(self.role(name), "noinline")
            if ast.unparse(node.returns or node) == "NoReturn":
                attributes += " noreturn cold"
            self.signatures[name] = Signature(name, types, self.type(node.returns), attributes)
        for name, annotation in _members("mp").items():
            assert isinstance(annotation, ast.Subscript) and isinstance(annotation.slice, ast.Tuple)
            parameters, result = annotation.slice.elts
            assert isinstance(parameters, ast.List)
            types = tuple(map(self.type, parameters.elts))
            attributes = "returns_twice" if name == "push_jump" else ""
            self.signatures[f"mp.{name}"] = Signature(
                f"mp.{name}", types, self.type(result), attributes
            )
        self.given = [f"given.{name}" for name in _members("given")]
        # What a module's code can import, by its place here.
        self.exports = self.given + [name for name in self._definitions if not self.role(name)]

    def role(self, name: str) -> str:
        """A helper's decorator."""
        decorators = self._definitions[name].decorator_list if name in self._definitions else []
        return ast.unparse(decorators[0]) if decorators else ""

    def type(self, annotation: ast.expr | None) -> str:
        assert annotation
        name = ast.unparse(annotation)
        if name in ("float", "Pair"):
            return (ir.real_type if name == "float" else ir.pair_type)(self.floats)
        return {"int": WORD, "Long": LONG, "bool": FLAG, "None": "void", "NoReturn": "void"}[name]

    def for_modules(self) -> str:
        """What a module's IR needs in order to call the helpers."""
        inline = [
            self._definition(name) for name in self._definitions if self.role(name) == "inline"
        ]
        others = [name for name in self.signatures if not self.role(name)]
        declared = [self.signatures[name].declaration() for name in others]
        return "\n".join([*inline, *declared, *self._externals()])

    def whole(self) -> str:
        """The IR of the firmware's copy. It begins at `start`."""
        lines = [self._definition(name) for name in self._definitions]
        lines += [each.declaration() for name, each in self.signatures.items() if "." in name]
        for name, words in self.statics.items():
            if name != "exports":
                lines.append(f"@{name} = global [{words} x i32] zeroinitializer, align 4")
        table = ", ".join("ptr null" if "." in name else f"ptr @{name}" for name in self.exports)
        lines.append(f"@exports = global [{len(self.exports)} x ptr] [{table}], align 4")
        return "\n".join([*lines, *self._externals()])

    def _externals(self) -> list[str]:
        return [f"@{name} = external global i8" for name in self.given]

    def _definition(self, name: str) -> str:
        if name not in self._translated:
            builder = _Translator(self, self._definitions[name]).builder
            role = self.role(name)
            linkage = "internal" if role and name != "start" else ""
            # The word before the code: the signature is the second child. See `layout.py`.
            suffix = "align 4 prefix i32 1" if role == "called_by_micropython" else ""
            self._translated[name] = builder.finish(self.signatures[name], linkage, suffix)
        return self._translated[name]


@cache
def runtime(floats: Floats) -> Runtime:
    return Runtime(floats)


@cache
def parse(file: str) -> ast.Module:
    return ast.parse((_FOLDER / file).read_text(encoding="utf-8"))


def _members(name: str) -> dict[str, ast.expr]:
    body = parse("primitives.pyi").body
    [found] = [node for node in body if isinstance(node, ast.ClassDef) and node.name == name]
    fields = [node for node in found.body if isinstance(node, ast.AnnAssign)]
    return {ast.unparse(node.target): node.annotation for node in fields}


class _Translator:
    def __init__(self, runtime: Runtime, function: ast.FunctionDef) -> None:
        self.builder = ir.Builder(runtime.floats)
        self._runtime = runtime
        self._variables: dict[str, _Typed] = {}
        signature = runtime.signatures[function.name]
        for at, parameter in enumerate(function.args.args):
            self._assign(parameter.arg, _Typed(signature.parameters[at], f"%p{at}"))
        self._run(function.body)
        if signature.result == "void":
            self.builder.do("ret void")

    def _run(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        code = self.builder
        match node:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self._value(value)
            case ast.Assign([ast.Name(name)], value):
                self._assign(name, self._value(value))
            case ast.Assign([ast.Tuple(targets)], value):
                if isinstance(value, ast.Tuple):
                    values = [self._value(each) for each in value.elts]
                else:
                    word, number = code.split_pair(self._value(value).operand)
                    values = [_Typed(WORD, word), _Typed(code.real, number)]
                for target, each in zip(targets, values, strict=True):
                    self._assign(ast.unparse(target), each)
            case ast.AugAssign(ast.Name(name) as target, operator, value):
                self._assign(name, self._value(ast.BinOp(target, operator, value)))
            case ast.Return(result):
                code.do("ret " + (" ".join(self._value(result)) if result else "void"))
                code.block = code.new_block()
            case ast.If(test, body, orelse):
                end = code.new_block()
                for code.block, branch in zip(self._fork(test), (body, orelse), strict=True):
                    self._run(branch)
                    code.jump(end)
                code.block = end
            case ast.While(test, body):
                head = code.new_block()
                code.jump(head)
                code.block = head
                code.block, end = self._fork(test)
                self._run(body)
                code.jump(head)
                code.block = end
            case _:
                raise SyntaxError(f"not in the dialect: {ast.unparse(node)}")

    def _assign(self, name: str, value: _Typed) -> None:
        if name not in self._variables:
            self._variables[name] = _Typed(value.type, self.builder.variable(value.type))
        assert self._variables[name].type == value.type, name
        self.builder.do(f"store {value.type} {value.operand}, ptr {self._variables[name].operand}")

    def _flag(self, node: ast.expr) -> str:
        type, operand = self._value(node)
        return operand if type == FLAG else self.builder.binary("icmp ne", type, operand, 0)

    def _fork(self, test: ast.expr) -> tuple[ir.Block, ir.Block]:
        match test:
            case ast.Call(ast.Name("likely"), [inner]):
                return self.builder.fork(self._flag(inner), likely=True)
        return self.builder.fork(self._flag(test))

    def _choose(self, test: ast.expr, yes: ast.expr, no: ast.expr) -> _Typed:
        code = self.builder
        end, incoming = code.new_block(), []
        for code.block, node in zip(self._fork(test), (yes, no), strict=True):
            type, operand = self._value(node)
            incoming.append(f"[{operand}, %{code.block.label}]")
            code.jump(end)
        code.block = end
        return _Typed(type, code.value(f"phi {type} {', '.join(incoming)}"))

    def _value(self, node: ast.expr) -> _Typed:
        code, constants = self.builder, self._runtime.constants
        match node:
            case ast.Constant(bool(flag)):
                return _Typed(FLAG, str(flag).lower())
            case ast.Constant(int(number)):
                return _Typed(WORD, str(number))
            case ast.Constant(float(number)):
                return _Typed(code.real, ir.real(number))
            case ast.Name("UNUSED"):
                return _Typed(code.real, "undef")
            case ast.Name(name) if name in self._variables:
                type, place = self._variables[name]
                return _Typed(type, code.value(f"load {type}, ptr {place}"))
            case ast.Name(name) | ast.Attribute(ast.Name("layout"), name):
                return _Typed(WORD, str(constants[name]))
            case ast.Attribute(ast.Name("given"), name):
                return _Typed(WORD, ir.address_of(f"given.{name}"))
            case ast.Tuple([word, number]):
                parts = self._value(word).operand, self._value(number).operand
                return _Typed(code.pair, code.join_pair(*parts))
            case ast.UnaryOp(ast.Not(), inner):
                return _Typed(FLAG, code.invert(self._flag(inner)))
            case ast.UnaryOp(ast.Invert(), inner):
                return self._value(ast.BinOp(inner, ast.BitXor(), ast.Constant(-1)))
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
                return _Typed(WORD, str(-number))
            case ast.UnaryOp(ast.USub(), inner):
                return _Typed(code.real, code.value(f"fneg {' '.join(self._value(inner))}"))
            case ast.BinOp(left, operator, right):
                (type, a), (_, b) = self._value(left), self._value(right)
                names = ON_REALS if type == code.real else ON_INTEGERS
                return _Typed(type, code.binary(names[operator.__class__], type, a, b))
            case ast.Compare(left, [comparison], [right]):
                (type, a), (_, b) = self._value(left), self._value(right)
                signed, ordered = COMPARISONS[comparison.__class__]
                operation = f"fcmp {ordered}" if type == code.real else f"icmp {signed}"
                return _Typed(FLAG, code.binary(operation, type, a, b))
            case ast.BoolOp(joiner, [first, *others]):
                if not others:
                    return _Typed(FLAG, self._flag(first))
                rest = ast.BoolOp(joiner, others)
                if isinstance(joiner, ast.And):
                    return self._choose(first, rest, ast.Constant(False))
                return self._choose(first, ast.Constant(True), rest)
            case ast.IfExp(test, yes, no):
                return self._choose(test, yes, no)
            case ast.Call(ast.Name("ord"), [ast.Constant(str(letter))]):
                return _Typed(WORD, str(ord(letter)))
            case ast.Call(ast.Name("address"), [ast.Name(name)]):
                return _Typed(WORD, ir.address_of(name))
            case ast.Call(ast.Name("static"), [ast.Constant(str(name)), ast.Constant(int(words))]):
                self._runtime.statics[name] = words
                return _Typed(WORD, ir.address_of(name))
            case ast.Call(ast.Name("stack"), [size]):
                return _Typed(WORD, self._stack(size))
            case ast.Call(function, arguments):
                return self._call(ast.unparse(function), [self._value(each) for each in arguments])
        raise SyntaxError(f"not in the dialect: {ast.unparse(node)}")

    def _stack(self, size: ast.expr) -> str:
        code = self.builder
        if any(isinstance(n, ast.Name) and n.id in self._variables for n in ast.walk(size)):
            room = code.value(f"alloca i32, i32 {self._value(size).operand}")
            return code.cast("ptrtoint", "ptr", room, WORD)
        return code.stack(eval(ast.unparse(size), {"layout": layout}))

    def _call(self, name: str, arguments: list[_Typed]) -> _Typed:
        code = self.builder
        operands = [each.operand for each in arguments]
        if signature := self._runtime.signatures.get(name):
            assert signature.parameters == tuple(each.type for each in arguments), name
            return _Typed(signature.result, code.call(signature, *operands))
        if name.removeprefix("set_") in _LOADS:
            return self._access(name, operands)
        match name, arguments:
            case "below", [(_, a), (_, b)]:
                return _Typed(FLAG, code.binary("icmp ult", WORD, a, b))
            case "quotient", [(_, a), (_, b)]:
                return _Typed(WORD, code.binary("sdiv", WORD, a, b))
            case "product_overflows", [(_, a), (_, b)]:
                both = code.value(f"call {{i32, i1}} @llvm.smul.with.overflow(i32 {a}, i32 {b})")
                return _Typed(FLAG, code.value(f"extractvalue {{i32, i1}} {both}, 1"))
            case "to_real", [(_, a)]:
                return _Typed(code.real, code.cast("sitofp", WORD, a, code.real))
            case "to_word", [(type, a)]:
                return _Typed(WORD, code.cast("trunc" if type == LONG else "fptosi", type, a, WORD))
            case "to_long", [(_, a)]:
                return _Typed(LONG, code.cast("zext", WORD, a, LONG))
            case "magnitude", [(type, a)]:
                return _Typed(type, code.value(f"call {type} @llvm.fabs({type} {a})"))
            case "call_address", [(_, target), *rest]:
                pointer = code.cast("inttoptr", WORD, target, "ptr")
                typed = ", ".join(map(" ".join, rest))
                return _Typed(
                    code.pair, code.value(f"call {ir.CONVENTION} {code.pair} {pointer}({typed})")
                )
            case "show_word", [(_, address), (_, value)]:
                code.do(f"store volatile i32 {value}, ptr {code.pointer(address, 0)}")
            case "save_float_registers", []:
                code.do('call void asm sideeffect "", "~{d11},~{d12},~{d13},~{d14},~{d15}"()')
            case "unreachable", []:
                code.block = code.new_block()
            case _:
                raise SyntaxError(f"not in the dialect: {name}")
        return _Typed("void", "")

    def _access(self, name: str, operands: list[str]) -> _Typed:
        code = self.builder
        stored = _LOADS[name.removeprefix("set_")].replace("real", code.real)
        is_integer = stored.startswith("i")
        held = WORD if is_integer else code.real
        narrow, widen = ("trunc", "zext") if is_integer else ("fptrunc", "fpext")
        if name.startswith("set_"):
            address, offset, item = operands
            item = item if stored == held else code.cast(narrow, held, item, stored)
            code.store(stored, address, offset, item)
            return _Typed("void", "")
        item = code.load(stored, *operands)
        return _Typed(held, item if stored == held else code.cast(widen, stored, item, held))
