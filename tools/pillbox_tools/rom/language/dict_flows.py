"""Reads how dicts can move within one module. `dict_order` draws the conclusions."""

import ast
from collections import defaultdict
from collections.abc import Iterable

from pillbox_tools.rom.language.code import Code, Function, last_name, words
from pillbox_tools.rom.language.dict_order import Flows, Place, Site, position

_VIEWS = words("items keys popitem values")
_GIVES_AN_ITEM = words("choice get max min next pop popleft setdefault")
_TAKES_AN_ITEM = words("add append appendleft heappush insert setdefault")
_GIVES_ITS_LIKE = words("chain choices copy cycle deepcopy deque filter islice iter list")
_GIVES_ITS_LIKE |= words("reversed sample sorted tuple")
_GIVES_ROWS = words("combinations enumerate pairwise permutations product zip zip_longest")
_LOOPS = _GIVES_ROWS | words("chain Counter cycle deque extend filter islice iter join list map")
_LOOPS |= words("max min OrderedDict reversed sorted tuple")


def _items(places: Iterable[Place]) -> list[Place]:
    return [
        Place(name, inside, around - 1) if around else Place(name, inside + 1)
        for name, inside, around in places
    ]


def _contained(places: Iterable[Place]) -> list[Place]:
    return [Place(name, inside, around + 1) for name, inside, around in places]


class Tracer:
    """Reads one module's `flows`."""

    def __init__(self, code: Code, module: str) -> None:
        self.flows = Flows()
        self._code, self._module = code, module
        self._locals: dict[Function, set[str]] = defaultdict(set)
        self._known: dict[ast.AST | None, list[Place]] = {}
        for node, spot in code.spots.items():
            match node:
                case ast.arg(name) | ast.Name(name, ast.Store()) if spot.functions:
                    self._locals[spot.functions[-1]].add(name)
        for node, spot in code.spots.items():
            if isinstance(node, ast.Global | ast.Nonlocal) and spot.functions:
                self._locals[spot.functions[-1]] -= set(node.names)
        for node in code.spots:
            self._trace(node)

    def _trace(self, node: ast.AST) -> None:
        places, spot = self._places, self._code.spots[node]
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, places(value))
            case ast.AnnAssign(target, _, value) | ast.AugAssign(target, _, value):
                self._assign(target, places(value))
            case ast.NamedExpr(target, value):
                self._assign(target, places(value))
            case ast.For(target, looped) | ast.comprehension(target, looped):
                self.flows.loops += places(looped)
                self._assign(target, _items(places(looped)))
            case ast.Starred(looped, ast.Load()):
                self.flows.loops += places(looped)
            case ast.Return(value) | ast.YieldFrom(value) if spot.functions:
                self._move([Place(spot.functions[-1].name)], places(value))
            case ast.Yield(value) if spot.functions:
                self._move([Place(spot.functions[-1].name, 1)], places(value))
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                self.flows.comparisons[position(node)] = places(left), places(right)
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
                self.flows.searches[position(node)] = places(left), _items(places(right))
            case ast.BinOp(_, ast.Mod(), values) if not isinstance(values, ast.Tuple):
                self.flows.formats[position(node)] = places(values)
            case ast.alias(name, str(other)):
                self._move([Place(other)], [Place(name)])
            case ast.FunctionDef():
                self._define(node)
            case ast.ClassDef():
                self._define_class(node)
            case ast.Call():
                self._call(node)

    def _define(self, node: ast.FunctionDef) -> None:
        parent = self._code.spots[node].parent
        owner = parent.name if isinstance(parent, ast.ClassDef) else ""
        callers = [node.name, owner] if node.name == "__init__" else [node.name]
        parameters = node.args.args
        if owner and "staticmethod" not in map(last_name, node.decorator_list):
            parameters = parameters[1:]
        for index, parameter in enumerate(parameters + node.args.kwonlyargs):
            given = [Place(f"{name}({key})") for name in callers for key in (index, parameter.arg)]
            self._move([self._named(parameter.arg, parameter)], given)
        for parameter, default in zip(parameters[::-1], node.args.defaults[::-1], strict=False):
            self._move([self._named(parameter.arg, parameter)], self._places(default))

    def _define_class(self, node: ast.ClassDef) -> None:
        """A call of a class fills its annotated fields, or goes on to its base."""
        fields = [last_name(each.target) for each in node.body if isinstance(each, ast.AnnAssign)]
        for index, name in enumerate(fields):
            self._move([Place(name)], [Place(f"{node.name}({key})") for key in (index, name)])
        for base in node.bases:
            for index in range(8):
                self._move([Place(f"{last_name(base)}({index})")], [Place(f"{node.name}({index})")])

    def _call(self, node: ast.Call) -> None:
        called = last_name(node.func)
        holder = self._places(node.func.value) if isinstance(node.func, ast.Attribute) else []
        arguments = [self._places(argument) for argument in node.args]
        for index, places in enumerate(arguments):
            self._move([Place(f"{called}({index})")], places)
            if called in _LOOPS:
                self.flows.loops += places
        for keyword in node.keywords:
            self._move([Place(f"{called}({keyword.arg})")], self._places(keyword.value))
        if called in _VIEWS:
            self.flows.loops += holder
        elif arguments and called in _TAKES_AN_ITEM:
            self._move(_items(holder or arguments[0]), arguments[-1])
        elif arguments and called in ("extend", "update"):
            self._move(holder, arguments[0])
        elif arguments and called in ("count", "index", "remove"):
            self.flows.searches[position(node)] = arguments[0], _items(holder)
        if arguments and called in ("dict", "update"):
            self.flows.merges[position(node)] = arguments[0]

    def _assign(self, target: ast.expr, value: list[Place]) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            for part in target.elts:
                self._assign(part, _items(value))
        else:
            self._move(self._places(target), value)

    def _move(self, targets: list[Place], sources: list[Place]) -> None:
        self.flows.moves += [(to, source) for to in targets if not to.around for source in sources]

    def _named(self, name: str, node: ast.AST) -> Place:
        for function in reversed(self._code.spots[node].functions):
            if name in self._locals[function]:
                return Place(f"{self._module}:{function.lineno}:{name}")
        return Place(name)

    def _site(self, node: ast.expr, kind: str = "dict", nested: bool = False) -> list[Place]:
        if node.lineno in self._code.lines_as_is:
            return []
        name = f"{self._module}:{position(node)}"
        self.flows.sites[name] = Site(self._module, position(node), kind, nested)
        return [Place(name)]

    def _all(self, nodes: Iterable[ast.expr]) -> list[Place]:
        return [place for node in nodes for place in self._places(node)]

    def _places(self, node: ast.AST | None) -> list[Place]:
        """Where a value may come from. A function stands for what it returns."""
        if node not in self._known:
            self._known[node] = list(dict.fromkeys(self._find_places(node)))
        return self._known[node]

    def _find_places(self, node: ast.AST | None) -> list[Place]:
        places = self._places
        match node:
            case ast.Name(name):
                return [self._named(name, node)]
            case ast.Attribute(_, name):
                return [Place(name)]
            case ast.Subscript(value, ast.Slice()) | ast.NamedExpr(_, value) | ast.Lambda(_, value):
                return places(value)
            case ast.Subscript(value) | ast.Starred(value):
                return _items(places(value))
            case ast.List(parts) | ast.Tuple(parts):
                return _contained(self._all(parts))
            case ast.ListComp(value) | ast.GeneratorExp(value):
                return _contained(places(value))
            case ast.DictComp(_, value):
                return self._site(node) + _contained(places(value))
            case ast.Dict(keys, values):
                merged = [value for key, value in zip(keys, values, strict=True) if not key]
                own = self._site(node, "ordered" if merged else "dict")
                return own + self._all(merged) + _contained(self._all(values))
            case ast.BoolOp(_, parts):
                return self._all(parts)
            case ast.IfExp(_, a, b) | ast.BinOp(a, ast.Add() | ast.Mult() | ast.BitOr(), b):
                return places(a) + places(b)
            case ast.Call():
                return self._result(node)
        return []

    def _result(self, node: ast.Call) -> list[Place]:
        called, given = last_name(node.func), self._all(node.args)
        named = self._all(keyword.value for keyword in node.keywords)
        holder = self._places(node.func.value) if isinstance(node.func, ast.Attribute) else []
        match self._code.meaning(node.func):
            case "dict":
                return self._site(node) + given + _contained(named)
            case "dict.fromkeys":
                self.flows.loops += given
                return self._site(node)
            case "json.load" | "json.loads":
                return self._site(node, nested=True)
            case "pillbox.save.load":
                return self._site(node, nested=True) + given + named
            case "dataclasses.field":
                factories = [keyword.value for keyword in node.keywords]
                return [place for factory in factories for place in self._made_by(factory)]
            case "dataclasses.asdict":
                return self._site(node, "ordered", nested=True)
            case "collections.OrderedDict":
                return self._site(node, "OrderedDict") + _contained(_items(given))
            case "collections.Counter" | "collections.defaultdict":
                made = self._made_by(node.args[0]) if node.args and called != "Counter" else []
                return self._site(node, "subclass") + _contained(made)
        own = self._places(node.func)
        if called in _GIVES_AN_ITEM:
            default = self._all(node.args[1:])
            return own + _items(holder + self._all(node.args[:1])) + default
        if called in _GIVES_ROWS or called == "items":
            return own + _contained(_contained(_items(holder + given)))
        if called in _GIVES_ITS_LIKE or called == "values":
            return own + holder + given
        return own

    def _made_by(self, factory: ast.expr) -> list[Place]:
        meaning = self._code.meaning(factory)
        if meaning == "collections.Counter":
            return self._site(factory, "subclass")
        return self._site(factory) if meaning == "dict" else self._places(factory)
