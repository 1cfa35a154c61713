"""Has a game make the dicts of sdk/stdlib/_dicts.py and the sets of _sets.py.

Every display and comprehension makes one, and `dict`, `set`, `frozenset` and `hash` stand for those
modules' own. Only `isinstance` and `issubclass` keep the built-in types, which are the bases.
"""

import ast
import re

from pillbox_tools.rom.language.code import last_name, words
from pillbox_tools.rom.language.rules import Reasons, Rules
from pillbox_tools.rom.language.survey import last_name_meant

_MODULES = {"dict": "_dicts", "set": "_sets", "frozenset": "_sets"}
_MOST_ARGUMENTS = 28  # of a call in compiled code
_NAMED_FIELD = re.compile(r"(?<!%)(?:%%)*%\(\w+\)[-+ #0-9.]*[a-zA-Z]")
_TAKE_ITEMS_AS_KEYWORDS = words("""
    Counter OrderedDict defaultdict dict
    collections.Counter collections.OrderedDict collections.defaultdict
""")
_METHODS = words("""
    __contains__ __delitem__ __getitem__ __iter__ __len__ __repr__ __setitem__
    clear copy get items keys pop popitem setdefault update values
""")


class Dicts(Rules):
    topic = "dicts"

    def rewrite(self, node: ast.AST) -> None:
        match node:
            case ast.Dict() | ast.DictComp():
                self._make_dict(node)
            case ast.Set() | ast.SetComp():
                self._make_set(node)
            case ast.Name(_, ast.Load()) | ast.Attribute(_, _, ast.Load()):
                self._redirect(node)
            case ast.Call(called, _, [_, *_]) if self._means(called) in _TAKE_ITEMS_AS_KEYWORDS:
                self._keep_keywords_in_order(node)
        if isinstance(node, ast.expr):
            self._meet_built_in_dicts(node)

    def reasons(self, node: ast.stmt | ast.expr) -> Reasons:
        match node:
            case ast.ClassDef(_, bases) if _has_missing(node):
                if not {"dict", "defaultdict", "Counter"} & set(map(self._base_name, bases)):
                    yield (
                        "the console calls `__missing__` only in a class whose own base is "
                        "`dict`, `defaultdict` or `Counter`. Define `__getitem__`."
                    )

    def _make_dict(self, node: ast.Dict | ast.DictComp) -> None:
        edits = self._edits
        if isinstance(node, ast.DictComp):
            self._collect(node, self._helper("new", "_dicts"))
            edits.wrap((edits.span(node.key)[0], edits.span(node.value)[1]), "(", ")")
            edits.replace(edits.find(":", edits.span(node.key)[1]), ",")
            return
        maker = self._helper("merged") if None in node.keys else self._helper("of", "_dicts")
        if 2 * len(node.keys) > _MOST_ARGUMENTS:
            self._rebracket(node, f"{maker}(*(", "))")
        else:
            self._rebracket(node, f"{maker}(", ")")
        after = edits.span(node)[0]
        for key, value in zip(node.keys, node.values, strict=True):
            if key:
                edits.replace(edits.find(":", edits.span(key)[1]), ",")
            else:
                edits.replace(edits.find("**", after), f"{self._helper('ALL_OF')}, ")
            after = edits.span(value)[1]

    def _make_set(self, node: ast.Set | ast.SetComp) -> None:
        if isinstance(node, ast.SetComp):
            self._collect(node, self._helper("set", "_sets"))
        elif any(isinstance(item, ast.Starred) for item in node.elts):
            self._rebracket(node, f"{self._helper('of', '_sets')}(", ")")
        elif not _is_only_searched(node, self._parent(node)):
            self._rebracket(node, f"{self._helper('set', '_sets')}([", "])")

    def _keep_keywords_in_order(self, call: ast.Call) -> None:
        """A function that is written in Python would get them in any order."""
        start, end = self._edits.span(call.keywords[0])[0], self._edits.span(call.keywords[-1])[1]
        if all(self._edits.span(each)[0] < start for each in call.args):
            if call.args or self._means(call.func).endswith("defaultdict"):
                self._pass_through("with_keywords", call.func)
            self._edits.wrap((start, end), f"{self._helper('Keywords')}(", ")")

    def _collect(self, node: ast.expr, maker: str) -> None:
        """A generator needs no room for the items, but the compiler does not take one."""
        opening, closing = ("([", "])") if self._stands_under(node, "compiled") else ("(", ")")
        self._rebracket(node, maker + opening, closing)

    def _redirect(self, node: ast.Name | ast.Attribute) -> None:
        match meaning := self._means(node):
            case "dict" | "set" | "frozenset":
                self._redirect_type(node, meaning)
            case "hash":
                self._rename(node, self._helper("hash", "_dicts"))
            case "dataclasses.asdict" | "dataclasses.astuple" | "asdict" | "astuple":
                self._pass_through("with_own_dicts", node)  # a bare name has come by `import *`
            case "pillbox.save.load" | "pillbox.saved.get":
                self._wrap(node, f"{self._helper('in_order', '_saved_dicts')}(", ")")

    def _redirect_type(self, node: ast.expr, name: str) -> None:
        module, whole = _MODULES[name], self._parent(node)
        if not (isinstance(whole, ast.Subscript) and whole.value is node):  # `dict[str, int]`
            whole = node
        match self._parent(whole):
            case _ if self._is_tested_for(whole):
                return
            case ast.Attribute(_, "__init__"):  # classes.py has that
                return
            case ast.Attribute(_, method) as unbound if name == "dict" and method in _METHODS:
                self._rename(unbound, f"{self._helper('unbound', '_dict_bases')}({method!r})")
                return
            case ast.ClassDef(_, bases) as definition if name == "dict" and whole in bases:
                module, name = "_dict_bases", "WithMissing" if _has_missing(definition) else "Base"
            case ast.Call(called, arguments) if whole is called or self._means(called) == "map":
                if name == "dict" and whole in (called, *arguments[:1]):
                    name = "new"
                source = arguments[0] if arguments else None
                if isinstance(source, ast.GeneratorExp) and self._stands_under(node, "compiled"):
                    self._rebracket(source, "([", "])")
        self._rename(node, self._helper(name, module))

    def _is_tested_for(self, node: ast.AST) -> bool:
        match parent := self._parent(node):
            case ast.Tuple() | ast.BinOp(_, ast.BitOr()):
                return self._is_tested_for(parent)
            case ast.Call(called, [_, kinds]):
                return node is kinds and self._means(called) in ("isinstance", "issubclass")
        return isinstance(parent, ast.MatchClass)

    def _meet_built_in_dicts(self, node: ast.expr) -> None:
        """MicroPython still makes some dicts itself, and in a few places it takes no other."""
        match node:
            case ast.Constant(str(text)) if _NAMED_FIELD.search(text):
                match self._parent(node):
                    case ast.BinOp(template, ast.Mod(), values) if template is node:
                        self._pass_through("plain", values)
                    case ast.Assign() | ast.AnnAssign() | ast.Dict() | ast.List() | ast.Tuple():
                        self._pass_through("Template", node)
            case ast.Call(called, [_, _, *_]) if self._means(called) in ("eval", "exec"):
                self._pass_through("with_plain_scopes", called)
            case ast.Call(called, [_, _, body]) if self._means(called) == "type":
                self._pass_through("plain", body)
            case ast.Call(ast.Attribute(holder, "update"), [source]):
                if self._is_built_in(holder):
                    self._pass_through("plain", source)
            case ast.Call(ast.Attribute(holder, "items" | "keys" | "values")):
                is_looped_over = isinstance(self._parent(node), ast.For | ast.comprehension)
                if self._is_built_in(holder) and not is_looped_over:
                    self._pass_through("own", holder)
            case ast.BinOp(left, ast.BitOr(), right):
                if self._is_built_in(left) or isinstance(right, ast.Dict | ast.DictComp):
                    self._pass_through("own", left)
            case ast.Compare(ast.Call(ast.Name("type")) | ast.Attribute(_, "__class__") as kind):
                names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
                if "dict" in map(self._means, names):
                    self._pass_through("own_type", kind)

    def _is_built_in(self, node: ast.expr) -> bool:
        """Such as a function's `**keywords`."""
        match node:
            case ast.Name(name):
                headings = [function.args for function in self._code.spots[node].functions]
                return any(each.kwarg and each.kwarg.arg == name for each in headings)
            case ast.Call(called):
                return self._means(called) in ("globals", "locals", "vars")
        return last_name(node) == "__dict__"

    def _base_name(self, base: ast.expr) -> str:
        return last_name_meant(self._code, base.value if isinstance(base, ast.Subscript) else base)


def _has_missing(definition: ast.ClassDef) -> bool:
    return any(getattr(each, "name", "") == "__missing__" for each in definition.body)


def _is_only_searched(node: ast.Set, parent: ast.AST) -> bool:
    """As in `key in {LEFT, RIGHT}`, for which MicroPython's own will do."""
    match parent:
        case ast.Compare(_, [ast.In() | ast.NotIn()], [searched]):
            return searched is node
    return False
