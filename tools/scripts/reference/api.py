"""Reads the SDK's public names from its source, which a PC cannot simply import."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

CORE = ("screen", "buttons", "assets", "sound", "save", "scene")

Kind = Literal["module", "class", "function", "constant"]


@dataclass
class Entry:
    name: str  # as a game writes it: "screen.Sprite.read"
    kind: Kind
    doc: str = ""
    signature: str = ""
    members: list["Entry"] = field(default_factory=list)

    @property
    def prose(self) -> str:
        return self._parts()[0].rstrip()

    @property
    def example(self) -> str:
        return textwrap.dedent(self._parts()[2]).strip("\n")

    def _parts(self) -> tuple[str, str, str]:
        return self.doc.partition("\nExample:\n")

    def walk(self) -> Iterator["Entry"]:
        yield self
        for member in self.members:
            yield from member.walk()


def read_sdk(folder: Path) -> list[Entry]:
    """The public modules: the core first, then the helpers by name."""
    names = {file.stem for file in folder.glob("[!_]*.py")}
    ordered = [name for name in CORE if name in names] + sorted(names - set(CORE))
    return [_module(folder, name) for name in ordered]


def undocumented(modules: list[Entry]) -> Iterator[str]:
    """The names without a docstring. A constant may be explained in another of its module's."""
    for module in modules:
        words = {word for entry in module.walk() for word in re.findall(r"\w+", entry.prose)}
        for entry in module.walk():
            explained = entry.kind == "constant" and entry.name.rpartition(".")[2] in words
            if not entry.doc and not explained:
                yield entry.name


def _parse(folder: Path, module: str) -> ast.Module:
    file = folder.joinpath(*module.split(".")).with_suffix(".py")
    return ast.parse(file.read_text(encoding="utf-8"))


def _module(folder: Path, name: str) -> Entry:
    tree = _parse(folder, name)
    members = list(_members(tree.body, name))
    if exported := _exported(tree):
        found = {entry.name: entry for entry in (*_imported(tree, folder, name), *members)}
        members = [found[f"{name}.{each}"] for each in exported]
    return Entry(name, "module", ast.get_docstring(tree) or "", members=members)


def _exported(tree: ast.Module) -> list[str]:
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name("__all__")], names):
                return list(ast.literal_eval(names))
    return []


def _imported(tree: ast.Module, folder: Path, owner: str) -> Iterator[Entry]:
    """What a module takes from private ones."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("pillbox._"):
            source = _parse(folder, str(node.module).removeprefix("pillbox."))
            wanted = {f"{owner}.{alias.name}" for alias in node.names}
            yield from (entry for entry in _members(source.body, owner) if entry.name in wanted)


def _members(body: list[ast.stmt], owner: str) -> Iterator[Entry]:
    for node, following in zip(body, [*body[1:], None], strict=True):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if name[0] != "_":
                yield _definition(node, f"{owner}.{name}")
            case ast.Assign(targets=targets):
                yield from _constants(targets, following, owner)
            case ast.AnnAssign(target=target):
                yield from _constants([target], following, owner)


def _definition(node: ast.FunctionDef | ast.ClassDef, name: str) -> Entry:
    doc = ast.get_docstring(node) or ""
    if isinstance(node, ast.FunctionDef):
        result = f" -> {_annotation(node.returns)}" if node.returns else ""
        return Entry(name, "function", doc, _parameters(node) + result.removesuffix(" -> None"))
    methods = {each.name: each for each in node.body if isinstance(each, ast.FunctionDef)}
    # A class that is read from an asset is not one that games construct.
    made = "__init__" in methods and "read" not in methods
    signature = _parameters(methods["__init__"]) if made else ""
    return Entry(name, "class", doc, signature, list(_members(node.body, name)))


def _constants(targets: list[ast.expr], following: ast.stmt | None, owner: str) -> Iterator[Entry]:
    doc = ""
    match following:
        case ast.Expr(value=ast.Constant(value=str(text))):
            doc = inspect.cleandoc(text)
    for target in targets:
        if isinstance(target, ast.Name) and target.id[0] != "_" and target.id != "TYPE_CHECKING":
            yield Entry(f"{owner}.{target.id}", "constant", doc)


def _parameters(function: ast.FunctionDef) -> str:
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg) and argument.annotation:
            argument.annotation = ast.Name(_annotation(argument.annotation))
    written = re.sub(r"^self(, |$)", "", ast.unparse(function.args))
    return "({})".format(re.sub(r"(?<=[\w\]])=", " = ", written))


def _annotation(node: ast.expr) -> str:
    """Without the quotes that keep it from being evaluated, or a type variable's underscore."""
    quoted = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return re.sub(r"\b_", "", ast.literal_eval(node) if quoted else ast.unparse(node))
