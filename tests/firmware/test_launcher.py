import random

import pytest
from PIL import Image

from pillbox_base.rom import Rom
from pillbox_emulator.devices.buttons import DOWN, KEY1, LEFT, RIGHT, UP
from pillbox_emulator.devices.card import MemoryStorage
from pillbox_emulator.mailbox import Status
from pillbox_tools.rom.convert.encode import encode_sprite
from tests.support.consoles import IDLE, quit_game, shows, source_rom, tap


def announcing(name):
    return source_rom(name, f"print({name!r})\n{IDLE}")


def test_covers_titles_and_best_scores_and_the_last_game_after_a_power_cut(
    power_on, core, tmp_path
):
    main = "from pillbox import save\ndef leave(): save.store({'best': 4711})\n" + IDLE
    cover = {"cover.sprite": encode_sprite([Image.new("LA", (48, 48), (0, 255))])}
    roms = [announcing("a.rom"), source_rom("b.rom", main, cover, title="Moon Hop", save="moon")]
    console = power_on(roms=roms, card=tmp_path, core=core)
    tap(console, RIGHT)
    assert not shows(console, "BEST")
    tap(console, KEY1)
    assert console.status == Status.GAME
    quit_game(console)
    console.close()

    console = power_on(roms=roms, card=tmp_path, core=core)
    console.step()
    assert all(shows(console, text) for text in ("Moon Hop", "4711", "2/2"))
    assert "." not in console.picture().art(5, 12, 48, 48)


def test_each_board_launches_and_quits(power_on, core, board):
    console = power_on(roms=[announcing("pong.rom")], core=core, board=board)
    tap(console, KEY1)
    quit_game(console)
    assert console.output == "pong.rom\n"
    assert shows(console, "pong")


@pytest.mark.parametrize("board", ["blackpill", pytest.param("h743", marks=pytest.mark.slow)])
def test_200_launches_in_a_row(power_on, board):
    main = "from pillbox import saved, scene\nupdate = draw = scene.exit\n"
    main += "saved.record(saved.best() + 1)"
    console = power_on(roms=[source_rom("a.rom", main)], board=board)
    for _ in range(200):
        console.step(KEY1)
        assert console.status == Status.GAME
        console.step(0)
    console.step()
    assert shows(console, "200")


def test_the_game_does_not_see_the_key_that_started_it(power_on, core):
    main = """
from pillbox import buttons
def update():
    if buttons.held(63) or buttons.released(63) or buttons.pressed(63): print("key")
def draw(): pass
"""
    console = power_on(roms=[source_rom("a.rom", main)], core=core)
    console.step(KEY1, 30)
    console.step(0, 2)
    assert (console.status, "key" in console.output) == (Status.GAME, False)
    console.step(KEY1)
    assert "key" in console.output


def test_litter_is_ignored_and_odd_names_play(power_on, tmp_path):
    roms = tmp_path / "ROMS"
    (roms / "folder.rom").mkdir(parents=True)
    (tmp_path / "System Volume Information").mkdir()
    for litter in (
        "._Zoo.ROM",
        "._日本.rom",
        ".DS_Store",
        "Thumbs.db",
        "desktop.ini",
        "a.rom.part",
    ):
        (roms / litter).write_bytes(b"\0\5\26\7".ljust(4096))
    names = ["apple.rom", "Bé %s café.Rom", "l" * 251 + ".rom", "m日本.rom", "Zoo.ROM"]
    for number, name in enumerate(names):
        (roms / name).write_bytes(announcing(f"game{number}.rom").data)
    console = power_on(card=tmp_path, core="chip")
    console.step()
    for number in range(len(names)):
        assert shows(console, f"{number + 1}/{len(names)}"), (
            console.output + console.picture().art()
        )
        tap(console, KEY1)
        assert f"game{number}.rom" in console.output
        quit_game(console)
        tap(console, DOWN)


def test_damaged_roms_are_survived(power_on, core):
    cover = {"cover.sprite": encode_sprite([Image.new("LA", (8, 8))])}
    good = source_rom("good.rom", entries=cover).data
    dice = random.Random(1)
    broken = [b"", b"PK", good[:200], good[40:], bytes(3000)]
    for manifest in (b"[]", b"{", b"\xff", b"[" * 3000, b'{"format":"1"}', b'{"format":1,"sdk":1}'):
        broken.append(source_rom("a.rom", entries={"manifest.json": manifest}).data)
    refused = len(broken)
    for fields in (
        {"title": ""},
        {"title": "\n日本\0" * 200, "author": 5, "best": [], "save": "/"},
    ):
        broken.append(source_rom("a.rom", entries={"cover.sprite": b"junk"}, **fields).data)
    for _ in range(40):
        at = dice.randrange(len(good))
        broken.append(good[:at] + dice.randbytes(2) + good[at + 2 :])
    console = power_on(roms=[Rom(f"{n:02}.rom", data) for n, data in enumerate(broken)], core=core)
    console.step()
    for number in range(len(broken)):
        if number < refused:
            assert shows(console, "damaged"), number
            tap(console, KEY1)
        assert console.status == Status.LAUNCHER, console.output
        tap(console, RIGHT)
    assert console.output == ""
    assert shows(console, f"1/{len(broken)}")


def test_200_roms_are_in_order_in_both_directions(power_on):
    names = [f"{'gG'[n % 2]}ame{n:03}" for n in range(200)]
    console = power_on(roms=[source_rom(f"{n}.rom") for n in random.Random(1).sample(names, 200)])
    position = 0
    for button, step, presses in ((LEFT, -1, 60), (RIGHT, 1, 130)):
        for _ in range(presses):
            tap(console, button)
            position = (position + step) % 200
            assert console.core.evaluate(
                "from pillbox import _runtime; print(_runtime.current_scene()._page._title)"
            ).split() == [names[position]]
    assert shows(console, "71/200")
    console.step(RIGHT, 150)
    console.step(0, 2)
    assert shows(console, "158/200")
    assert shows(console, "Game157")


def test_200_roms_open_within_a_second(power_on, board):
    roms = [source_rom(f"the game number {n:03}.rom") for n in range(200)]
    console = power_on(roms=roms, core="chip", board=board, seed=False)
    console.hardware.card.write_ns = 2_000_000  # as long as a real card takes
    console.step()
    assert shows(console, "1/200")
    assert console.hardware.clock.now < 1e9


def _boot_sector(start, partition_type=0):
    return {0: start.ljust(450, b"\0") + bytes([partition_type]) + bytes(59) + b"\x55\xaa"}


@pytest.mark.parametrize(
    ("blocks", "text"),
    [
        (None, "No card"),
        ({}, "formatted"),
        (_boot_sector(b"\xeb\x76\x90EXFAT   "), "exFAT"),
        (_boot_sector(b"", 0xEE), "GPT"),
    ],
)
def test_a_wrong_card_is_named_and_a_good_one_is_then_taken(power_on, core, blocks, text):
    console = power_on(roms=[announcing("pong.rom")], core=core)
    card = console.hardware.card
    good = card.eject()
    if blocks is not None:
        card.insert(MemoryStorage(1 << 21, blocks))
    tap(console, KEY1, RIGHT)
    assert shows(console, text)
    assert card.writes == 0
    card.insert(good)
    console.step(0, 60)
    assert shows(console, "pong")


def test_pulled_failing_and_swapped_cards(power_on, core, board):
    console = power_on(roms=[announcing("one.rom"), announcing("two.rom")], core=core, board=board)
    other = power_on(roms=[announcing("other.rom")], core=core).hardware.card.eject()
    card = console.hardware.card
    console.step()
    first = card.eject()
    tap(console, RIGHT)
    assert shows(console, "No card")
    card.insert(first)
    card.fail_reads = True
    console.step(0, 60)
    assert shows(console, "Card error")
    card.fail_reads = False
    console.step(0, 60)
    assert shows(console, "1/2")
    card.insert(other, serial=2)
    console.step(0, 60)
    assert shows(console, "other")


def test_an_empty_card_says_what_to_do(power_on):
    console = power_on()
    tap(console, KEY1)
    assert shows(console, "No games yet")


def test_very_many_games_have_an_index_with_thumbys_last(power_on):
    names = ["zebra.rom", *(f"a{number:03}.thumby.rom" for number in range(170))]
    console = power_on(roms=[announcing(name) for name in names])
    tap(console, 0)
    assert shows(console, "1/171") and shows(console, "zebra")
    tap(console, DOWN)
    assert shows(console, "Pillbox") and shows(console, "A168")
    tap(console, LEFT, DOWN, KEY1, DOWN)
    assert shows(console, "Thumby") and shows(console, "147/171") and shows(console, "A145")
    tap(console, KEY1, KEY1)
    assert console.output == "a145.thumby.rom\n"


def test_many_games_have_a_list_that_leaps_by_letter(power_on, core):
    names = [f"{letter}_game_{number}" for letter in "abc" for number in range(4)]
    roms = [source_rom(f"{name}.rom", f"print({name!r})\n{IDLE}") for name in names]
    console = power_on(roms=roms, core=core)
    tap(console, 0, DOWN)
    assert shows(console, "B game 1") and not shows(console, "C game 0")
    tap(console, RIGHT, RIGHT, DOWN, DOWN, LEFT, UP)
    assert shows(console, "8/12")
    tap(console, KEY1, KEY1)
    assert console.output == "b_game_3\n"
