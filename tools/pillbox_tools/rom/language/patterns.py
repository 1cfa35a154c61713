"""Writes `match` as `if` and `elif`.

A variable is bound within a test by `(name := value) is None or True`, which takes no memory.
"""

import ast
from itertools import count

from pillbox_tools.rom.language.code import Code, words
from pillbox_tools.rom.language.edits import Edits

# One set of names serves nested statements too: once a case is chosen, they are done with.
_SUBJECT, _LENGTH = "_subject_", "_length_"
_MATCH_THEMSELVES = words("bool bytearray bytes dict float frozenset int list set str tuple")

# A variable's name, or several for a subject such as `x, y`, of which no tuple need be made.
Subject = str | tuple[str, ...]


def without_match(code: Code, edits: Edits) -> None:
    statements = [node for node in code.spots if isinstance(node, ast.Match)]
    if statements:  # only compiling finds such mistakes as a bare name before other cases
        compile(code.tree, "", "exec", dont_inherit=True)
    for statement in statements:
        _rewrite(statement, code, edits)


def _rewrite(statement: ast.Match, code: Code, edits: Edits) -> None:
    subject, bindings = _subject(statement)
    colon, _ = edits.find(":", edits.span(statement.subject)[1])
    edits.rewrite((edits.span(statement)[0], colon), f"if ({' and '.join(bindings)}", ")")
    after = colon
    for index, case in enumerate(statement.cases):
        tests = _Pattern(code).whole(case.pattern, subject)
        if case.guard:
            tests.append(f"({ast.unparse(case.guard)})")
        start, _ = edits.find("case", after)
        colon, _ = edits.find(":", edits.span(case.guard or case.pattern)[1])
        edits.rewrite((start, colon), f"{'elif' if index else 'if'} ({_all(tests)}", ")")
        after = edits.span(case.body[-1])[1]


def _subject(statement: ast.Match) -> tuple[Subject, list[str]]:
    match statement.subject:
        case ast.Tuple(parts) if parts and not any(isinstance(p, ast.Starred) for p in parts):
            names = tuple(f"_subject{index}_" for index in range(len(parts)))
            return names, list(map(_binding, names, map(ast.unparse, parts)))
    bindings = [_binding(_SUBJECT, ast.unparse(statement.subject))]
    patterns = (each for case in statement.cases for each in ast.walk(case.pattern))
    if any(isinstance(each, ast.MatchSequence) for each in patterns):
        bindings.append(_binding(_LENGTH, f"_py_match.length({_SUBJECT})"))
    return _SUBJECT, bindings


class _Pattern:
    """Makes the tests of one case."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._numbers = count()
        self._captures: list[str] = []

    def whole(self, pattern: ast.pattern, subject: Subject) -> list[str]:
        """Nothing is captured until all has matched."""
        outer, self._captures = self._captures, []
        tests = self._tests(pattern, subject) + self._captures
        self._captures = outer
        return tests

    def _tests(self, pattern: ast.pattern, subject: Subject) -> list[str]:
        value = subject if isinstance(subject, str) else _tuple(subject)
        match pattern:
            case ast.MatchValue(wanted):
                return [f"{value} == {ast.unparse(wanted)}"]
            case ast.MatchSingleton(wanted):
                return [f"{value} is {wanted}"]
            case ast.MatchAs(inner, name):
                self._capture(name, value)
                return self._tests(inner, subject) if inner else []
            case ast.MatchOr(choices):
                return [f"({' or '.join(_all(self.whole(each, subject)) for each in choices)})"]
            case ast.MatchSequence(parts) if isinstance(subject, tuple):
                return self._evident_sequence(parts, subject)
            case ast.MatchSequence(parts):
                return self._sequence(parts, value)
            case ast.MatchMapping():
                return self._mapping(pattern, value)
        assert isinstance(pattern, ast.MatchClass)
        return self._instance(pattern, value)

    def _evident_sequence(self, parts: list[ast.pattern], names: tuple[str, ...]) -> list[str]:
        if any(isinstance(part, ast.MatchStar) for part in parts):
            return self._sequence(parts, _tuple(names))
        if len(parts) != len(names):
            return ["False"]
        return [test for pair in zip(parts, names, strict=True) for test in self._tests(*pair)]

    def _sequence(self, parts: list[ast.pattern], value: str) -> list[str]:
        length = _LENGTH if value == _SUBJECT else f"_py_match.length({value})"
        has_star = any(isinstance(part, ast.MatchStar) for part in parts)
        tests = [f"{length} >= {len(parts) - 1}" if has_star else f"{length} == {len(parts)}"]
        index = 0
        for part in parts:
            if isinstance(part, ast.MatchStar):
                index, start = index + 1 - len(parts), index  # the rest count from the end
                self._capture(part.name, f"_py_match.between({value}, {start}, {index})")
            else:
                tests += self._part(part, f"{value}[{index}]")
                index += 1
        return tests

    def _mapping(self, pattern: ast.MatchMapping, value: str) -> list[str]:
        keys = tuple(map(ast.unparse, pattern.keys))
        tests = [f"isinstance({value}, dict)", *(f"{key} in {value}" for key in keys)]
        for key, part in zip(keys, pattern.patterns, strict=True):
            tests += self._part(part, f"{value}[{key}]")
        rest = f"{{_k_: _v_ for _k_, _v_ in {value}.items() if _k_ not in {_tuple(keys)}}}"
        self._capture(pattern.rest, rest)
        return tests

    def _instance(self, pattern: ast.MatchClass, value: str) -> list[str]:
        kind = ast.unparse(pattern.cls)
        tests = [f"isinstance({value}, {kind})"]
        names = [*map(repr, pattern.kwd_attrs)]
        parts = [*pattern.kwd_patterns]
        match pattern.patterns:
            case [part] if self._code.meaning(pattern.cls) in _MATCH_THEMSELVES:
                tests += self._tests(part, value)
            case [part]:
                tests += self._attribute(part, f"_py_match.first({value}, {kind})")
            case several:
                names[:0] = [f"{kind}.__match_args__[{index}]" for index in range(len(several))]
                parts[:0] = several
        for name, part in zip(names, parts, strict=True):
            tests += self._attribute(part, f"getattr({value}, {name}, _py_match.ABSENT)")
        return tests

    def _attribute(self, pattern: ast.pattern, value: str) -> list[str]:
        name = self._new_name()
        return [f"({name} := {value}) is not _py_match.ABSENT", *self._tests(pattern, name)]

    def _part(self, pattern: ast.pattern, value: str) -> list[str]:
        match pattern:
            case ast.MatchValue() | ast.MatchSingleton() | ast.MatchAs(None):  # it is read once
                return self._tests(pattern, value)
        name = self._new_name()
        return [_binding(name, value), *self._tests(pattern, name)]

    def _new_name(self) -> str:
        return f"_part{next(self._numbers)}_"

    def _capture(self, name: str | None, value: str) -> None:
        if name:
            self._captures.append(_binding(name, value))


def _binding(name: str, value: str) -> str:
    return f"(({name} := ({value})) is None or True)"


def _all(tests: list[str]) -> str:
    return " and ".join(tests) or "True"


def _tuple(items: tuple[str, ...]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"
