"""The stages that need no chip."""

import ast
import hashlib
import itertools
import operator
import textwrap

import pytest

from pillbox_base import paths
from pillbox_compiler import backend, build, dialect, layout, linker, values
from pillbox_compiler.checks import with_checks
from pillbox_compiler.liveness import Liveness
from pillbox_compiler.lowering.integers import result_range
from pillbox_compiler.obstacles import obstacle
from pillbox_compiler.program import Assigned, Outside, Program, Source
from pillbox_compiler.values import Int

HEAD = "from pillbox import compiled\n"


def program_of(**texts):
    return Program({name: Source(f"{name}.py", textwrap.dedent(t)) for name, t in texts.items()})


def test_the_version_changes_with_what_roms_depend_on():
    """If this fails, raise `layout.VERSION`, here and in `_machine.py`, unless it is unreleased."""
    runtime = dialect.runtime("single")
    helpers = [runtime.signatures.get(name, (name,))[:3] for name in runtime.exports]
    facts = ascii((helpers, sorted(layout.constants("single").items())))
    assert (layout.VERSION, hashlib.sha256(facts.encode()).hexdigest()[:12]) == (1, "84896a0ab5c1")
    assert f'"machine-code/{layout.VERSION}-"' in (paths.SDK / "_machine.py").read_text("utf-8")


def test_only_a_name_that_is_bound_once_is_fixed():
    program = program_of(
        main="""
        import other
        from other import SIZE
        once = 2 * SIZE
        twice = 1
        twice = 2
        shared = 1
        for turn in (): pass
        other.patched = 2
        def f():
            global shared
        """,
        other="SIZE = 4\npatched = 1",
    )
    main, other = program.modules.values()
    assert program.number(main, ast.Name("once")) == 8
    assert isinstance(program.lookup(main, "SIZE"), Assigned)
    assert program.lookup(main, "len") == Outside("len")
    assert [program.lookup(main, name) for name in ("twice", "shared", "turn")] == [None] * 3
    assert program.lookup(other, "patched") is None


@pytest.mark.parametrize(
    ("more", "is_final"),
    [("", True), ("class B(A): pass", False), ("C = A\nclass B(C): pass", False)],
)
def test_a_class_is_final_unless_another_may_be_made_from_it(more, is_final):
    program = program_of(main=f"{HEAD}@compiled\nclass A: pass\n{more}")
    assert program.is_final(program.lookup(program.modules["main"], "A")) == is_final


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("yield 1", "it is a generator"),
        ("for n in (): print(lambda: n)", "uses `n`, which changes later"),
        ("n = 1; n = lambda: n", "uses `n`, which changes later"),
        ("return [lambda: n for n in ()]", "uses `n`, which changes later"),
        ("min((), key=lambda m: n); n = 1", "uses `n`, which may not be set yet"),
        ("return [n for n in () if (lambda: m) for m in ()]", "uses `m`, which may not be set"),
        ("return (x for x in ())", "not used up at once"),
        ("return globals()", "it uses `globals`"),
        ("return " + "-" * 70 + "1", "nested over 60 deep"),
    ],
)
def test_an_obstacle_is_named(statement, reason):
    program = program_of(main=f"{HEAD}@compiled\ndef f():\n    {statement}")
    [function] = program.modules["main"].functions.values()
    assert reason in obstacle(program, function).reason


def test_a_variable_is_live_only_if_a_later_turn_may_read_it():
    text = "def f():\n while a:\n  b = c\n  if b: continue\n  c = d = b\n return e"
    [function] = ast.parse(text).body
    assert Liveness(function).at_head[function.body[0]] == {"a", "c", "e"}


@pytest.mark.parametrize(
    "name", ["add", "sub", "mul", "floordiv", "mod", "and_", "or_", "xor", "lshift", "rshift"]
)
def test_a_results_range_holds_every_result(name):
    names = {"mul": "Mult", "floordiv": "FloorDiv", "lshift": "LShift", "rshift": "RShift"}
    names |= {"and_": "BitAnd", "or_": "BitOr", "xor": "BitXor"}
    node = getattr(ast, names.get(name, name.title()))
    spans = list(itertools.combinations_with_replacement((-9, -4, -1, 0, 1, 3, 8), 2))
    for (a, b), (c, d) in itertools.product(spans, spans):
        if "shift" not in name or c >= 0:
            ends = result_range(node, Int("", a, b), Int("", c, d))
            for x, y in itertools.product(range(a, b + 1), range(c, d + 1)):
                if y or name not in ("floordiv", "mod"):
                    assert min(ends) <= getattr(operator, name)(x, y) <= max(ends)


def test_a_growing_range_is_widened_to_any_int_in_a_few_steps():
    shape = Int("", 0, 0)
    for _ in range(5):
        shape = values.widened(shape, Int("", 0, shape.high + 1))
    assert shape == values.BIG


def test_checks_leave_every_statement_on_its_line():
    text = HEAD + textwrap.dedent('''
        @compiled
        class A:
            def f(self, n: int) -> float:
                for _ in range(n):
                    total: float = n
                return total

            def g(self,
                  n: int):
                if n:
                    return """

                    """
        ''')

    def lines(source):
        nodes = ast.walk(ast.parse(source))
        return [n.lineno for n in nodes if isinstance(n, ast.For | ast.If | ast.Return)]

    assert with_checks(text).count("_checks_.check(") == 4
    assert lines(with_checks(text)) == lines(text)


def test_an_enum_is_not_checked_for():
    text = f"{HEAD}@compiled\nclass Way(Enum):\n    def turn(self, to: Way): pass\n"
    assert "_checks_" not in with_checks(text)


def test_viper_gets_no_checks():
    text = f"{HEAD}@compiled\n@micropython.viper\ndef f(n: int) -> int:\n    return n\n"
    assert with_checks(text) == text.replace("@compiled", "")


def test_without_llvmlite_everything_stays_as_bytecode(monkeypatch):
    monkeypatch.setattr(backend, "version", lambda: None)
    built, [outcome] = build.module(
        program_of(main=f"{HEAD}@compiled\ndef f(): pass"), "main", "single"
    )
    assert built is None
    assert outcome.complaint() == "main.py:3: f stays as bytecode: llvmlite is not installed"


def test_a_call_of_a_library_that_the_console_lacks_is_not_linked():
    text = "define i64 @f(i64 %a, i64 %b) {\n%c = sdiv i64 %a, %b\nret i64 %c\n}"
    with pytest.raises(linker.LinkError, match="which the console lacks"):
        linker.link(backend.object_file(text, "single"), [], {})


def test_only_a_librarys_private_class_is_safe_from_a_games_setattr():
    program = Program({"m": Source("m.py", "class Public: pass\nclass _Own: pass")}, True)
    classes = program.modules["m"].classes.values()
    assert [program.may_be_bypassed(each) for each in classes] == [True, False]
