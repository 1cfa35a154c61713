import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pillbox_base.errors import PillboxError
from pillbox_emulator import replay as replay_module
from pillbox_emulator.console import MENU
from pillbox_emulator.devices.buttons import KEY1, LEFT
from pillbox_emulator.replay import Replay
from pillbox_tools.rom import load_game


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    "data",
    [
        b"2 left key1\n4\n5 menu\n",
        b"\xef\xbb\xbf# caf\xc3\xa9\r\n\r\n 2\tLEFT, Key1  # jump\r\n4,,\r\n05 Menu",
        b"2 left+key1\r4\r5 menu\r",
    ],
)
def test_a_typed_file_needs_no_header_however_it_was_saved(tmp_path, data):
    (path := tmp_path / "input.txt").write_bytes(data)
    replay = Replay.load(path)
    both = LEFT | KEY1
    assert [replay.buttons_at(n) for n in range(7)] == [0, 0, both, both, 0, MENU, MENU]
    assert (replay.seed, replay.saves, replay.length) == (None, None, 6)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("9 jump", "no button 'jump'"),
        ("left 9", "starts with a frame number"),
        ("-9 left", "starts with a frame number"),
        ("9.5 left", "starts with a frame number"),
        ("1,000 left", "comes after frame 5"),
        ("5 right", "comes after frame 5"),
        ("9" * 5000, "not a whole number"),
        ("format 2", "reads format 1"),
        ("seed 4294967296", "not a whole number"),
        ("seed", "not a whole number"),
        ("frames 8", "given twice"),
        (f"save ../../escape {packed(b'x')}", "not the name"),
        ("save best AAAA", "damaged"),
        (f"save best {packed(bytes(range(200)))[:40]}", "cut short"),
        (f"save best {packed(bytes(1_000_000))}", "over 139,264 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_file_and_line(typed, line, cause):
    path = typed(f"frames 7\n5 left\n{line}\n")
    with pytest.raises(PillboxError) as error:
        Replay.load(path)
    assert str(error.value).startswith(f"{path}:3: ")
    assert cause in str(error.value)


def test_files_that_cannot_be_input_are_refused(tmp_path, typed, monkeypatch):
    with pytest.raises(PillboxError, match=r"missing\.txt: cannot be read"):
        Replay.load(tmp_path / "missing.txt")
    (wide := tmp_path / "wide.txt").write_text("5 left", encoding="utf-16")
    with pytest.raises(PillboxError, match="UTF-8"):
        Replay.load(wide)
    monkeypatch.setattr(replay_module, "MAX_LENGTH", 10)
    with pytest.raises(PillboxError, match="limit of 10"):
        Replay.load(typed("5 left right up"))


@given(st.lists(st.sampled_from([0, 1, 17, 127])), st.binary(), st.data())
def test_a_recording_comes_back_from_its_text(frames, save, data):
    replay = Replay(seed=0, saves={"settings": save}, frames=0, rom="ab", bundled=True)
    for held in frames:
        replay.append(held)
    kept = data.draw(st.integers(0, len(frames)))
    replay.truncate(kept)
    replay.append(2)
    loaded = Replay.parse(replay.text())
    assert loaded == replay
    assert [loaded.buttons_at(n) for n in range(kept + 2)] == [*frames[:kept], 2, 0]


def test_a_replay_boots_and_steps_a_console(walker):
    replay = Replay.parse("seed 3\n2 key1\n3\n6 key1")
    with replay.console(load_game(walker)) as console:
        assert list(replay.play(console)) == list(range(7))
        assert (console.seed, console.output) == (3, "start 0\ntap 2\ntap 6\n")
