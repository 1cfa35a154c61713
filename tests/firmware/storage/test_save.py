"""`pillbox.save` on both cores, and the PC's view of the same files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pillbox._savedata import decode, encode
from pillbox_emulator import saves
from pillbox_emulator.errors import PillboxError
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
    console.run(f"assert save.store({NESTED}) and save.store('x' * 3998) and save.store(1)")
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
        ("'x' * 3999", "4000 bytes"),
        ("'é' * 2000", "4000 bytes"),
        ("[[[0] * 99] * 99] * 99", "4000 bytes"),
    ]:
        said = console.run(f"try: save.store({bad})\nexcept ValueError as error: print(error)")
        assert words in said, bad
    assert console.value("save.load(0)") == 1


def test_save_written_on_the_pc_loads(bench, core, tmp_path):
    saves.write_save(tmp_path, NAME, {"best": 1})
    saves.write_save(tmp_path, NAME, {"best": (2, "é")})
    saves.reserve_save(tmp_path, NAME)
    saves.reserve_save(tmp_path, "empty")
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


@pytest.mark.parametrize("where", [("host", "blackpill"), ("chip", "blackpill"), ("chip", "h743")])
def test_the_limit_falls_on_the_same_byte_whatever_the_floats(power_on, where):
    console = power_on(source_rom("a.rom", float_saves.GAME), core=where[0], board=where[1])
    assert console.boot().output.splitlines() == float_saves.PRINTED


@given(st.floats(width=32, allow_nan=False, allow_infinity=False, allow_subnormal=False))
def test_a_float_counts_for_no_more_than_its_seven_digits(number):
    """That is the least that it took on the first console."""
    text = f"{number:.7g}"
    room = 4000 - len('[,""]') - len(text) - 2 * text.strip("-").isdigit()
    assert decode(encode([number, "x" * room]))[0] == pytest.approx(number, rel=6e-6, abs=0)
