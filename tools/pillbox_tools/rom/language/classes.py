"""Rewrites classes for several bases, `super()`, and the comparisons that Python mirrors."""

import ast

from pillbox_tools.rom.language.code import Function, last_name, words
from pillbox_tools.rom.language.rules import Reasons, Rules

# With the first alone, a class gets the second from this base.
_MIRRORS = {
    ("__lt__", "__gt__"): "GreaterFromLess",
    ("__gt__", "__lt__"): "LessFromGreater",
    ("__le__", "__ge__"): "AtLeastFromAtMost",
    ("__ge__", "__le__"): "AtMostFromAtLeast",
}
_UNCHANGEABLE = words("bytes collections.namedtuple float frozenset int str tuple")
_ACCESSORS = {"fget": ("read", 1), "fset": ("write", 2)}


class Classes(Rules):
    topic = "mirrors"

    def rewrite(self, node: ast.AST) -> None:
        match node:
            case ast.ClassDef():
                self._add_bases(node)
            case ast.Attribute(ast.Call(ast.Name("super")) as above, _, ast.Load()):
                self._super(node, above)
            case ast.Call(ast.Attribute(_, "fget" | "fset" as name) as called, arguments):
                helper, count = _ACCESSORS[name]
                if len(arguments) == count:
                    self._wrap(called, f"{self._helper('Accessors', 'properties')}(", f").{helper}")
                    self._drop_attribute(called)
            case ast.Call(ast.Attribute(base, "__init__"), [ast.Name() as first, *_]):
                if self._is_sole_built_in_base(base):
                    self._rename(base, "super()")
                    self._edits.drop(self._edits.span(first))
            case ast.Attribute(_, "__mro__", ast.Load()):
                self._wrap(node, f"{self._helper('order_of', 'bases')}(", ")")
                self._drop_attribute(node)

    def reasons(self, node: ast.stmt | ast.expr) -> Reasons:
        match node:
            case ast.ClassDef(keywords=[_, *_]):
                yield "the console's classes take no keyword like `metaclass`. Use a decorator."
            case ast.Attribute(base, "__init__") if self._is_built_in(base):
                if not self._is_sole_built_in_base(base):
                    yield f"the console has no `{ast.unparse(node)}`. Write `super().__init__`."
            case ast.Call(ast.Attribute(_, "__new__"), [_, _, *_]):
                owner = self._code.spots[node].owner
                if owner and _UNCHANGEABLE.intersection(map(self._kind_of, owner.bases)):
                    yield "the console's `__new__` takes no value. Write a function that makes one."

    def _kind_of(self, base: ast.expr) -> str:
        """Such as "list" for `list[int]`."""
        match base:
            case ast.Subscript(inner) | ast.Call(inner):
                return self._means(inner)
        return self._means(base)

    def _may_be_tuple(self, base: ast.expr) -> bool:
        """`_named_tuples` sees to a class that stands on `NamedTuple` itself."""
        return self._kind_of(base) in ("", "tuple", "collections.namedtuple")

    def _is_built_in(self, base: ast.expr) -> bool:
        name = self._means(base)
        return name in ("dict", "list", "set") or ("." not in name and _is_error(name))

    def _is_sole_built_in_base(self, base: ast.expr) -> bool:
        owner = self._code.spots[base].owner
        bases = [self._means(each) for each in owner.bases] if owner else []
        return self._is_built_in(base) and bases == [self._means(base)]

    def _add_bases(self, node: ast.ClassDef) -> None:
        for base in node.bases:
            if self._kind_of(base) == "list":
                self._rename(base, self._helper("List", "lists"))
            elif _methods(node) & {"__add__", "__sub__"} and self._may_be_tuple(base):
                self._wrap(base, f"{self._helper('with_operators', 'lists')}(", ")")
        if node.name in self._context.diamonds and len(node.bases) > 1:
            bases = ", ".join(map(ast.unparse, node.bases))
            self._wrap(node.bases[0], f"{self._helper('ahead_of', 'diamonds')}({bases}), ")
        mirrors = {lacking: self._helper(base) for lacking, base in _mirrors(node).items()}
        if not mirrors:
            return
        # A base would come after inherited methods, as it should. But an enumeration takes none,
        # and it keeps a compiled class from its quickest forms.
        is_enum = node.name in self._context.enums
        given = "; ".join(f"{name} = {base}.{name}" for name, base in mirrors.items())
        is_added = (is_enum or not node.bases) and self._add_statement(node, given)
        if not is_added and not is_enum:
            self._append_bases(node, ", ".join(mirrors.values()))

    def _add_statement(self, node: ast.ClassDef, text: str) -> bool:
        """In front of an assignment or on an empty line, if the class has one."""
        edits = self._edits
        for statement in node.body:
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                edits.lead(edits.span(statement)[0], f"{text}; ")
                return True
            if isinstance(statement, Function):
                line = min(each.lineno for each in (statement, *statement.decorator_list))
                above = edits.line_start(line - 1)
                if not edits.between(above, edits.line_start(line)).strip():
                    indent = edits.between(
                        edits.line_start(statement.lineno), edits.span(statement)[0]
                    )
                    edits.lead(above, indent + text)
                    return True
        return False

    def _append_bases(self, node: ast.ClassDef, bases: str) -> None:
        edits = self._edits
        if not node.bases:
            _, start = edits.find(node.name, edits.span(node)[0] + len("class"))
            edits.rewrite((start, edits.find(":", start)[0]), f"({bases}", ")")
        elif self._means(node.bases[-1]) == "object":
            self._rename(node.bases[-1], bases)
        else:
            self._wrap(node.bases[-1], "", f", {bases}")

    def _super(self, node: ast.Attribute, above: ast.Call) -> None:
        spot = self._code.spots[node]
        if not (spot.owner and spot.functions and spot.functions[-1].args.args):
            return
        given = [ast.unparse(each) for each in above.args]
        is_top_level = self._parent(spot.owner) is self._code.tree
        owner = spot.owner.name if is_top_level else "__class__"
        owner, holder = given or (owner, spot.functions[-1].args.args[0].arg)
        if (spot.owner.name, node.attr) in self._context.sideways and node.attr != "__new__":
            self._rename(
                node, f"{self._helper('after', 'bases')}({owner}, {holder}, {node.attr!r})"
            )
        elif not self._call_of(node) and last_name(spot.parent) not in _ACCESSORS:
            self._wrap(node, f"{self._helper('Accessors', 'properties')}(", f").read({holder})")


def _mirrors(node: ast.ClassDef) -> dict[str, str]:
    """MicroPython never turns `a > b` round. Each lacking method, with the base that has it."""
    if {"total_ordering", "NamedTuple"} & set(map(last_name, [*node.decorator_list, *node.bases])):
        return {}
    defined = _methods(node)
    return {
        lacks: base for (has, lacks), base in _MIRRORS.items() if defined & {has, lacks} == {has}
    }


def _methods(node: ast.ClassDef) -> set[str]:
    return {each.name for each in node.body if isinstance(each, Function)}


def _is_error(name: str) -> bool:
    return name.endswith(("Error", "Exception"))
