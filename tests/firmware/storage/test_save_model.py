"""Random games, built as any other, are held to a plain model of what the manual says."""

import copy
import tempfile
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from pillbox_emulator import saves
from pillbox_emulator.console import Console
from pillbox_tools.rom import load_game, read_manifest

# Looping over what was loaded has the builder rewrite the calls, and order the dicts.
PRELUDE = """
from pillbox import leaderboard, save, saved, sound
held = [None, None]
def plain(value):
    if isinstance(value, dict):
        return {key: plain(value[key]) for key in value}
    return type(value)(map(plain, value)) if type(value) in (list, tuple) else value
def text(value):
    if isinstance(value, dict):
        return "{%s}" % "".join(repr(key) + ":" + text(value[key]) + "," for key in sorted(value))
    if type(value) in (list, tuple):
        return type(value).__name__ + "([%s])" % ",".join(map(text, value))
    return "'x' * %d" % len(value) if type(value) is str and len(value) > 99 else repr(value)
def attempt(action):
    try:
        print("=", text(action()))
    except ValueError:
        print("= 'refused'")
def change(value, key, item):
    if isinstance(value, dict):
        value[key] = item
    elif isinstance(value, list):
        value.append(item)
def draw(): pass
"""
TOO_LARGE, UNFIT = "'x' * 70000", "{1}"
NAMES = ["level", "bag", "value", "sound", "é"]

names = st.sampled_from(NAMES)
leaves = st.none() | st.booleans() | st.integers(-9, 2**40) | st.sampled_from([0.5, -1024.25])
nested = st.recursive(
    leaves | st.text('a"\\\n\té', max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.tuples(inner) | st.dictionaries(names, inner),
    max_leaves=4,
)
dicts = st.dictionaries(names, nested, max_size=3)
values = (nested | dicts).map(repr) | st.sampled_from(["'x' * 4500", TOO_LARGE, UNFIT])
places = st.integers(0, 1)
calls = st.one_of(
    st.tuples(st.just("load"), places, (dicts | nested).map(repr)),
    st.tuples(st.just("get"), places, names),
    st.tuples(st.just("change"), places, names, nested.map(repr)),
    st.tuples(st.just("store_held"), places),
    st.tuples(st.just("store"), values),
    st.tuples(st.just("put"), names, values),
    st.tuples(st.just("record"), st.integers(0, 9)),
    st.tuples(st.just("add"), st.integers(0, 9)),
    st.tuples(st.just("mute"), st.booleans(), st.booleans()),
)
runs = st.lists(st.lists(calls, min_size=3, max_size=12), min_size=2, max_size=3)
CODE = {
    "load": "held[{0}] = save.load({1}); attempt(lambda: plain(held[{0}]))",
    "get": "held[{0}] = saved.get({1!r}, 'none'); attempt(lambda: held[{0}])",
    "change": "change(held[{0}], {1!r}, {2})",
    "store_held": "attempt(lambda: save.store(held[{0}]))",
    "store": "attempt(lambda: save.store({0}))",
    "put": "attempt(lambda: saved.put(**{{{0!r}: {1}}}))",
    "record": "attempt(lambda: (saved.record({0}), saved.best()))",
    "add": "attempt(lambda: leaderboard.Leaderboard(2).add('A', {0}))",
    "mute": "sound.music_muted, sound.effects_muted = {0}, {1}",
}


class Model:
    """Each call gives what the game should print, or None."""

    def __init__(self, initial):
        self.value = [] if initial is None else [initial]
        self.fields = dict(initial) if isinstance(initial, dict) else {}
        self.switches = (False, False)

    def start(self):
        self.held = [None, None]
        return [self.switches]

    def load(self, place, default):
        default = eval(default)
        value = copy.deepcopy(self.value[0]) if self.value else default
        if isinstance(value, dict) and isinstance(default, dict):
            value = default | value
        self.held[place] = value
        return [copy.deepcopy(value)]

    def get(self, place, name):
        self.held[place] = copy.deepcopy(self.fields.get(name, "none"))
        return [copy.deepcopy(self.held[place])]

    def change(self, place, key, item):
        if isinstance(self.held[place], dict):
            self.held[place][key] = eval(item)
        elif isinstance(self.held[place], list):
            self.held[place].append(eval(item))

    def store_held(self, place):
        return self.store(repr(self.held[place]))

    def store(self, value):
        if value in (TOO_LARGE, UNFIT):
            return ["refused"]
        self.value = [eval(value)]
        return [True]

    def put(self, name, value):
        if value in (TOO_LARGE, UNFIT):
            return ["refused"]
        self.fields[name] = eval(value)
        return [True]

    def record(self, score):
        earlier = self.fields.get("best", 0)
        self.fields["best"] = max(earlier, score)
        return [(earlier, self.fields["best"])]

    def add(self, score):
        scores = self.fields.get("scores", [])
        place = sum(other >= score for _, other in scores)
        if place == 2:
            return [-1]
        self.fields["scores"] = [*scores[:place], ("A", score), *scores[place:]][:2]
        self.record(score)
        return [place]

    def mute(self, music, effects):
        self.switches = (music, effects)


def game_of(runs):
    """One ROM for all the runs. The button that is held picks one."""
    lines = [PRELUDE, "from pillbox import buttons", "def update():"]
    lines.append("    attempt(lambda: (sound.music_muted, sound.effects_muted))")
    for number, run in enumerate(runs):
        lines.append(f"    if buttons.held({1 << number}):")
        lines += ("        " + CODE[name].format(*arguments) for name, *arguments in run)
    return "\n".join(lines)


def assert_as_modelled(runs, initial, core, board):
    ending = [("load", 0, "None"), ("record", 0), *(("get", 0, name) for name in NAMES)]
    runs, model = [*runs, ending], Model(initial)
    with tempfile.TemporaryDirectory() as folder:
        project, card = Path(folder, "game"), Path(folder, "card")
        project.mkdir(), card.mkdir()
        (project / "rom.toml").write_text('title = "Model"')
        (project / "main.py").write_text(game_of(runs), encoding="utf-8")
        rom = load_game(project)
        if initial is not None:  # as an earlier release left it
            saves.write_save(card, read_manifest(rom.data)["save"], initial)
        for number, run in enumerate(runs):
            expected = model.start()
            for name, *arguments in run:
                expected += getattr(model, name)(*arguments) or []
            with Console(rom, core=core, board=board, card=card, seed=1) as console:
                console.step(1 << number)
                console.keep()
                lines = console.output.splitlines()
            assert all(line.startswith("= ") for line in lines), console.output
            assert [eval(line[2:]) for line in lines] == expected


TWO_DICTS = [
    [
        ("load", 0, "{'level': 1}"),
        ("load", 1, "{'bag': {}}"),
        ("put", "level", "5"),
        ("change", 0, "level", "2"),
        ("store_held", 0),
        ("store_held", 1),
    ],
    [("load", 0, "{'level': 1}"), ("store", "{'level': 1}"), ("get", 1, "level")],
]


@settings(max_examples=25)
@given(runs, st.none() | dicts | nested)
@example(TWO_DICTS, None)
def test_on_the_host_core(runs, initial):
    assert_as_modelled(runs, initial, "host", "blackpill")


@settings(max_examples=2)
@given(runs, dicts)
@example(TWO_DICTS, {"level": 3, "bag": [1]})
def test_on_the_chip_core(board, runs, initial):
    assert_as_modelled(runs, initial, "chip", board)
