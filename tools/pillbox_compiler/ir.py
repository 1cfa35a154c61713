"""Writes one function of LLVM's IR as text. An operand is a string, such as `%7` or `0`."""

import struct
from dataclasses import dataclass, field
from typing import NamedTuple

from pillbox_compiler.layout import Floats

WORD = "i32"
LONG = "i64"
FLAG = "i1"
# Without `no-builtins`, LLVM would turn loops into calls of a C library that is not there.
ATTRIBUTES = 'nounwind optsize "no-builtins"'
CONVENTION = "arm_aapcs_vfpcc"  # floats go in their own registers
LIKELY = '!{!"branch_weights", i32 2000, i32 1}'


class Signature(NamedTuple):
    symbol: str
    parameters: tuple[str, ...]
    result: str
    attributes: str = ""

    def declaration(self) -> str:
        parameters = ", ".join(self.parameters)
        heading = f"{CONVENTION} {self.result} @{self.symbol}({parameters})"
        return f"declare {heading} nounwind {self.attributes}"


@dataclass(eq=False)
class Block:
    label: str
    lines: list[str] = field(default_factory=list)


def real_type(floats: Floats) -> str:
    return "float" if floats == "single" else "double"


def pair_type(floats: Floats) -> str:
    return f"{{i32, {real_type(floats)}}}"


def integer(number: int, type: str = WORD) -> str:
    """The low bits of a number."""
    half = 1 << int(type[1:]) - 1
    return str((number + half) % (2 * half) - half)


def real(number: float) -> str:
    """It must be exact as a single float."""
    return f"0x{struct.pack('>d', number).hex()}"


class Builder:
    def __init__(self, floats: Floats) -> None:
        self.real = real_type(floats)
        self.pair = pair_type(floats)
        self._count = 0
        self._scratch: dict[str, tuple[str, int]] = {}
        self._blocks: list[Block] = []
        self._entry = self.new_block()  # for the stack's slots alone
        self.block = self.new_block()

    def new_block(self) -> Block:
        self._blocks.append(Block(f"b{len(self._blocks)}"))
        return self._blocks[-1]

    def name(self) -> str:
        self._count += 1
        return f"%v{self._count}"

    def do(self, instruction: str) -> None:
        self.block.lines.append(instruction)

    def value(self, instruction: str) -> str:
        self.do(f"{(name := self.name())} = {instruction}")
        return name

    def binary(self, operation: str, type: str, left: str, right: str | int) -> str:
        return self.value(f"{operation} {type} {left}, {right}")

    def cast(self, operation: str, source: str, operand: str, target: str) -> str:
        return self.value(f"{operation} {source} {operand} to {target}")

    def select(self, flag: str, type: str, yes: str, no: str) -> str:
        return self.value(f"select i1 {flag}, {type} {yes}, {type} {no}")

    def invert(self, flag: str) -> str:
        return self.binary("xor", FLAG, flag, "true")

    def variable(self, type: str) -> str:
        """A pointer to a slot on the stack, which LLVM will keep in a register if it can."""
        self._entry.lines.append(f"{(name := self.name())} = alloca {type}, align 8")
        return name

    def stack(self, words: int) -> str:
        """The address of room on the stack."""
        return self.cast("ptrtoint", "ptr", self.variable(f"[{words} x i32]"), WORD)

    def scratch(self, use: str, words: int) -> str:
        """Likewise, but all that have the same `use` share it. The console's stack is small."""
        name, most = self._scratch.get(use) or (self.name(), 1)
        self._scratch[use] = name, max(most, words)
        return self.cast("ptrtoint", "ptr", name, WORD)

    def pointer(self, address: str, offset: str | int) -> str:
        base = self.cast("inttoptr", WORD, address, "ptr")
        return self.value(f"getelementptr i8, ptr {base}, i32 {offset}")

    def load(self, type: str, address: str, offset: str | int = 0, notes: str = "") -> str:
        return self.value(f"load {type}, ptr {self.pointer(address, offset)}{_align(type)}{notes}")

    def store(self, type: str, address: str, offset: str | int, item: str, notes: str = "") -> None:
        self.do(f"store {type} {item}, ptr {self.pointer(address, offset)}{_align(type)}{notes}")

    def call(self, callee: Signature, *arguments: str | int) -> str:
        typed = ", ".join(f"{t} {a}" for t, a in zip(callee.parameters, arguments, strict=True))
        text = f"call {CONVENTION} {callee.result} @{callee.symbol}({typed})"
        if callee.result != "void":
            return self.value(text)
        self.do(text)
        return ""

    def join_pair(self, word: str, number: str) -> str:
        first = self.value(f"insertvalue {self.pair} undef, i32 {word}, 0")
        return self.value(f"insertvalue {self.pair} {first}, {self.real} {number}, 1")

    def split_pair(self, pair: str) -> tuple[str, str]:
        word = self.value(f"extractvalue {self.pair} {pair}, 0")
        return word, self.value(f"extractvalue {self.pair} {pair}, 1")

    def jump(self, target: Block, notes: str = "") -> None:
        self.do(f"br label %{target.label}{notes}")

    def fork(self, flag: str, likely: bool = False) -> tuple[Block, Block]:
        """Ends the block, and gives the two that follow it."""
        yes, no = self.new_block(), self.new_block()
        weights = f", !prof {LIKELY}" if likely else ""
        self.do(f"br i1 {flag}, label %{yes.label}, label %{no.label}{weights}")
        return yes, no

    def finish(self, signature: Signature, linkage: str, suffix: str = "") -> str:
        """The parameters are `%p0` and so on. A block left open cannot be reached."""
        parameters = ", ".join(f"{type} %p{at}" for at, type in enumerate(signature.parameters))
        head = f"define {linkage} {CONVENTION} {signature.result} @{signature.symbol}({parameters})"
        lines = [f"{head} {ATTRIBUTES} {signature.attributes} {suffix} {{"]
        for name, words in self._scratch.values():
            self._entry.lines.append(f"{name} = alloca [{words} x i32], align 8")
        self._entry.lines.append("br label %b1")
        for block in self._blocks:
            lines += [f"{block.label}:", *block.lines]
            if not block.lines or not block.lines[-1].startswith(("br ", "ret ")):
                lines.append("unreachable")
        return "\n".join([*lines, "}"])


def address_of(symbol: str, offset: int = 0) -> str:
    return f"ptrtoint (ptr getelementptr (i8, ptr @{symbol}, i32 {offset}) to i32)"


def _align(type: str) -> str:
    return {"i8": "", "i16": ", align 2", "double": ", align 8"}.get(type, ", align 4")
