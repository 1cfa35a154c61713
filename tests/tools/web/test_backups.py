"""A page's buttons that download and load saves, in Chromium."""

import codecs
import json

import pytest

from pillbox_emulator import saves
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, UP
from pillbox_tools.cli import make_app
from pillbox_tools.flash.backup import read_backup, write_backup
from tests.support.browser import replay, stored, taps, wait_until
from tests.support.consoles import source_rom

GAME = """
from pillbox import buttons, save
count = save.load(0)
print("count", count)
def update():
    global count
    count += buttons.pressed(buttons.UP)
def draw(): pass
def keep(): save.store(count)
"""
ROM = source_rom("counter.rom", GAME)
COUNTS_ASKING = "globalThis.asked = 0; navigator.storage.persist = async () => asked++;"


@pytest.fixture
def tab(open_tab, publish):
    tab = open_tab(publish(ROM), COUNTS_ASKING)
    tab.page.click("#saves summary")
    return tab


def pillbox(*arguments):
    make_app()(list(map(str, arguments)), result_action="return_value", exit_on_error=False)


def download(page, file):
    with page.expect_download() as started:
        page.click("#download")
    started.value.save_as(file)
    return file


def load(page, file):
    page.evaluate("document.getElementById('outcome').textContent = ''")
    with page.expect_file_chooser() as chooser:
        page.click("#load")
    chooser.value.set_files(file)
    wait_until(page, "document.getElementById('outcome').textContent")
    return page.inner_text("#outcome")


def test_saves_go_from_a_card_to_the_page_and_back(tab, tmp_path):
    page, card, file = tab.page, tmp_path / "card", tmp_path / "card.json"
    for name, value in {"test": 40, "erased1-test": 30, "other": 1, "settings": 2}.items():
        saves.write_save(card, name, value)
    pillbox("saves", "backup", file, "--card", card)
    file.write_bytes(codecs.BOM_UTF8 + file.read_bytes().replace(b"\n", b"\r\n"))
    page.evaluate("localStorage['pillbox/1/settings'] = '00'")
    replay(page, taps(UP, UP))
    assert page.evaluate("asked") == 0

    assert "erased2-test" in load(page, file)
    assert tab.said("count") == ["0", "40"]
    assert page.evaluate("[asked, localStorage['pillbox/1/settings']]") == [1, "00"]

    replay(page, taps(UP))
    (new := tmp_path / "new").mkdir()
    pillbox("saves", "restore", download(page, tmp_path / "page.json"), "--card", new)
    restored = {name: saves.read_save(new, name) for name in saves.save_names(new)}
    assert restored == {"test": 41, "erased1-test": 30, "erased2-test": 2}

    assert load(page, tmp_path / "page.json") == "Loaded the save of counter."
    again = download(page, tmp_path / "again.json")
    assert read_backup(again) == read_backup(tmp_path / "page.json")


def test_a_file_that_is_bad_or_does_not_fit_changes_nothing(tab, tmp_path):
    page, file = tab.page, tmp_path / "<i>backup.json"
    write_backup(file, {"test": b"5", "other": b"6"})
    sound = file.read_text()
    replay(page, taps(UP))
    for text, words in [
        (sound[:-20], "or is damaged"),
        ("[" * 100_000 + sound, "or is damaged"),
        (json.dumps("x" * 4_190_000), "not a backup made by"),
        ("x" * 4_200_000, "larger than 4 MB"),
        (json.dumps({"best": 1}), "not a backup made by"),
        (sound.replace('"version": 1', '"version": 2'), "has version 2"),
        (sound.replace("other", "<b>x</b>"), "'<b>x</b>' is not the name of a save"),
        (sound.replace("Ng==", "Nw=="), "the save other in it is damaged"),
    ]:
        file.write_text(text)
        outcome = load(page, file)
        assert outcome.startswith("Nothing was loaded from <i>backup.json") and words in outcome
    write_backup(file, {"other": b"6"})
    assert "no save for this game" in load(page, file)
    assert stored(page, ROM) == b""

    write_backup(file, {"test": b"5", "erased1-test": b"6" * 4000})
    fill = """() => {
        localStorage.filler = "";
        for (let size = 1 << 23; size > 1000; size >>= 1) {
            try { localStorage.filler += "x".repeat(size); } catch {}
        }
        localStorage.filler = localStorage.filler.slice(1000);
    }"""
    page.evaluate(fill)
    assert "storage is full" in load(page, file)
    replay(page, taps(UP))
    assert tab.said("count") == ["0"]  # it has played on
    kept = read_backup(download(page, tmp_path / "page.json"))
    assert {name: saves.contents(data) for name, data in kept.items()} == {"test": 2}


def test_the_largest_save_outlasts_a_reload_an_erasing_and_a_download(open_tab, publish, tmp_path):
    value = "0123456789" * 6399 + "ünïcod"  # 64,000 bytes with its quotes
    game = f"""
from pillbox import save
value = "0123456789" * 6399 + {value[-6:]!r}
if save.load(None) == value: raise ValueError("found whole")
print("stored", save.store(value))
def update(): pass
def draw(): pass
"""
    tab = open_tab(publish(source_rom("large.rom", game)))
    assert tab.last("stored") == "True"
    tab.page.reload()
    tab.run_frames()
    assert "ValueError: found whole" in tab.printed
    replay(tab.page, taps(KEY2, frames=40) + taps(DOWN, KEY1))  # Erase save, and Yes
    tab.page.click("#saves summary")
    file = download(tab.page, tmp_path / "page.json")
    (card := tmp_path / "card").mkdir()
    pillbox("saves", "restore", file, "--card", card)
    assert [saves.read_save(card, name) for name in ("test", "erased1-test")] == [value] * 2
    assert load(tab.page, file) == "Loaded the save of large."
