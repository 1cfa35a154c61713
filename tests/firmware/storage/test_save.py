"""`pillbox.save` on both cores, and the PC's view of the same files."""

import random

import pytest

from pillbox._savedata import VALUE, SaveData
from pillbox_base.errors import PillboxError
from pillbox_emulator import saves
from tests.support import float_saves
from tests.support.consoles import source_rom

NAME = "game-0123456789abcdef"
NESTED = "[" * 16 + "]" * 16


@pytest.fixture
def console(bench, core, tmp_path):
    console = bench(core, card=tmp_path)
    console.attach(NAME)
    return console


def test_values_come_back_equal_after_a_restart(console, tmp_path):
    exact = {
        "plain": [None, True, False, 0, -7, 2**80, "", [], {}],
        "tuples": ((1, 2), [(), ("a",)]),
        'é "\\\n\0': "Größe 日本 🎮 \x7f",
        "floats": [0.5, -2.0, 1024.25],
    }
    floats = "[n / 7 * 10.0 ** (n % 60 - 30) for n in range(90)]"
    assert console.value(f"save.store([{exact!r}, {floats}])") is True
    console.restart()
    console.attach(NAME)
    assert console.value(f"save.load(None) == [{exact!r}, {floats}]")
    console.core.sync_card()
    assert repr(sorted(saves.read_save(tmp_path, NAME)[0].items())) == repr(sorted(exact.items()))


def test_defaults(console):
    assert console.value("save.load({'a': 1})") == {"a": 1}
    assert console.value("save.store({'a': 0, 'b': 2}) and save.load({'a': 1, 'c': 3})") == {
        "a": 0,
        "b": 2,
        "c": 3,
    }
    for value in (None, 0, [], ""):
        assert console.value(f"save.store({value!r}), save.load({{'a': 1}})") == (True, value)


def test_what_cannot_come_back_is_refused_and_the_old_save_kept(console):
    console.run(f"assert save.store({NESTED}) and save.store('x' * 63998) and save.store(1)")
    for bad, words in [
        ("{1: 2}", "key 1"),
        ("{'a': {(): 2}}", "key ()"),
        ("{'()': []}", "key '()'"),
        ("[float('nan')]", "nan"),
        ("float('inf')", "inf"),
        ("b'bytes'", "bytes"),
        ("{1}", "set"),
        (f"[{NESTED}]", "16 deep"),
        ("(lambda loop: loop.append(loop) or loop)([])", "16 deep"),
        ("'x' * 63999", "has 64001 bytes, but 64000 is the limit"),
        ("'é' * 32000", "has 64002 bytes"),
        (
            "{'a': 1, 'map': ['x' * 700] * 99}",
            'has 69612 bytes, but 64000 is the limit. Largest is "map": 69598',
        ),
        ("[[['x' * 99] * 99] * 99] * 99", "has over 256000 bytes"),
    ]:
        said = console.run(f"try: save.store({bad})\nexcept ValueError as error: print(error)")
        assert words in said, bad
    assert console.value("save.load(0)") == 1


def test_save_written_on_the_pc_loads(bench, core, tmp_path):
    saves.write_save(tmp_path, NAME, {"best": 1})
    saves.write_save(tmp_path, NAME, {"best": (2, "é")})
    saves.write_data(tmp_path, "empty", b"")
    console = bench(core, card=tmp_path)
    console.attach(NAME)
    assert console.value("save.load({})") == {"best": (2, "é")}
    console.attach("empty")
    assert console.value("save.load(5), save.store(6), save.load(5)") == (5, True, 6)


def test_game_that_never_loads_can_store(bench, core, tmp_path):
    saves.write_save(tmp_path, NAME, 1)
    console = bench(core, card=tmp_path)
    console.attach(NAME)
    assert console.value("save.store(2), save.store(3), save.load(0)") == (True, True, 3)


def test_without_a_card_the_game_goes_on(bench, core):
    console = bench(core)
    console.attach(NAME)
    assert console.value("save.load(1), save.store(2), kept.told") == (1, False, "No card")


def test_damage_to_either_slot_falls_back_to_the_other(tmp_path):
    for value in ("first", "older", "newer"):
        saves.write_save(tmp_path, NAME, value)
    file = tmp_path / "saves" / NAME
    sound = file.read_bytes()
    for lost, kept in ((b'"newer"', "older"), (b'"older"', "newer")):
        end = sound.index(lost) + len(lost)
        for at in range(end // 4096 * 4096, end):
            file.write_bytes(sound[:at] + bytes([sound[at] ^ 0x10]) + sound[at + 1 :])
            assert saves.read_save(tmp_path, NAME) == kept
    file.write_bytes(sound[:4100])
    assert saves.read_save(tmp_path, NAME) == "older"
    saves.write_save(tmp_path, NAME, "mended")
    assert saves.read_save(tmp_path, NAME) == "mended"


def test_file_that_is_no_save_of_ours_is_set_aside(tmp_path):
    saves.write_save(tmp_path, "other", 1)
    foreign = (tmp_path / "saves/other").read_bytes()
    (tmp_path / "saves" / NAME).write_bytes(foreign)
    assert saves.read_save(tmp_path, NAME) is None
    saves.write_save(tmp_path, NAME, 2)
    assert (tmp_path / "saves" / f"{NAME}~").read_bytes() == foreign
    assert saves.save_names(tmp_path) == [NAME, "other"]


@pytest.mark.parametrize(("name", "value"), [("../escape", 1), (NAME, {1: 2})])
def test_pc_refuses_bad_names_and_values(tmp_path, name, value):
    with pytest.raises(PillboxError):
        saves.write_save(tmp_path, name, value)
    assert not list(tmp_path.iterdir())


def test_the_limit_is_on_the_value_and_the_fields_together(console):
    console.run("assert save.store('x' * 30000) and saved.put(a=1, run='y' * 33000)")
    said = console.run("try: saved.put(b='z' * 999)\nexcept ValueError as error: print(error)")
    assert said == 'save has 64023 bytes, but 64000 is the limit. Largest is "run": 33002\n'
    assert console.value("saved.get('b', None), saved.put(b='z' * 976)") == (None, True)


def test_a_save_moves_to_its_large_file_and_back(console, tmp_path):
    for length in (10, 4071, 4072, 63998, 5000, 3, 9000):
        assert console.value(f"save.store('x' * {length})")
        console.attach(NAME)
        assert console.value("len(save.load(''))") == length
        console.core.sync_card()
        assert saves.read_save(tmp_path, NAME) == "x" * length
        assert (tmp_path / "saves" / f"{NAME}-large").exists() or length <= 4071
    assert saves.save_names(tmp_path) == [NAME]


def test_fields_load_wherever_the_chunks_of_a_save_end():
    save = SaveData()
    save.store({"a": [1, "\t\n"], "bé": {"c": (2,)}, VALUE: 3})
    data = b"".join(save.chunks())
    for size in range(1, 12):
        again = SaveData(*(data[at : at + size] for at in range(0, len(data), size)))
        fields = [again.field(name, None) for name in ("a", "bé")]
        assert (fields, again.value(0)) == ([[1, "\t\n"], {"c": (2,)}], 3)


def test_a_game_on_the_smaller_board_goes_on_from_64000_bytes(play, tmp_path):
    game = """
        from pillbox import saved
        levels = saved.get("levels", ["0" * 1000] * 63)
        levels = [str(int(level[0]) + 1) * 1000 for level in levels]
        print(saved.put(levels=levels), saved.record(5), saved.get("levels", 0)[62][999])
        def update(): pass
        def draw(): pass
    """
    (card := tmp_path / "card").mkdir()
    for printed in ("True 0 1\n", "True 5 2\n"):
        with play(game, core="chip", board="h743", card=card) as console:
            assert console.output == printed


def test_a_save_of_a_later_version_is_left_alone(bench, core, tmp_path):
    saves.write_data(tmp_path, NAME, b"@3\nvalue\t1")
    console = bench(core, card=tmp_path)
    console.attach(NAME)
    assert console.value("save.load(0)") == 0
    assert "Update the firmware" in console.value("save.store(2) or kept.told")
    console.core.sync_card()
    assert saves.read_data(tmp_path, NAME) == b"@3\nvalue\t1"


CONSOLES = [("host", "blackpill"), ("chip", "blackpill"), ("chip", "h743")]


@pytest.mark.parametrize("where", CONSOLES)
def test_floats_come_back_exact_or_are_refused(power_on, where):
    console = power_on(source_rom("a.rom", float_saves.GAME), core=where[0], board=where[1])
    assert console.boot().output.splitlines() == float_saves.PRINTED


def test_doubles_pass_exactly_between_the_pc_and_the_h743(bench, tmp_path):
    dice = random.Random(1)
    floats = [dice.uniform(-1, 1) * 10.0 ** dice.randint(-300, 300) for _ in range(100)]
    floats += [round(dice.uniform(-1000, 1000), dice.randint(0, 5)) for _ in range(300)]
    saves.write_save(tmp_path, NAME, floats)
    console = bench("chip", "h743", card=tmp_path)
    console.attach(NAME)
    assert console.value("save.store([-number for number in save.load(0)])")
    console.core.sync_card()
    assert saves.read_save(tmp_path, NAME) == [-number for number in floats]
