import pytest

from pillbox_emulator.devices.buttons import DOWN
from pillbox_emulator.picture import BLANK
from tests.sdk.helpers.scripts import tap, values

MENU = """
    from pillbox import menu, screen
    choices = menu.Menu(["Item %d" % n for n in range(8)], rows=3)
    def update():
        if choices.update():
            print(choices.index)
    def draw():
        screen.clear()
        choices.draw(20, 10, 80)
"""

NAME = """
    from pillbox import name_entry
    entry = name_entry.NameEntry(length=3, name=%r)
    def update():
        if entry.update():
            print(repr(entry.name))
        if entry.cancelled:
            print(None)
    def draw():
        entry.draw()
"""

PAUSE = """
    from pillbox import pause, scene, screen, sound
    sound.play_music(sound.tune("a4/1"))
    def update():
        if pause.check(%r):
            return
        print((scene.frame(), sound.music_muted, sound.effects_muted))
    def draw():
        screen.clear()
"""


def ink(console):
    picture = console.picture()
    return [(x, y) for y in range(64) for x in range(128) if picture.ink(x, y)]


def test_a_menu_wraps_repeats_and_chooses(play, core):
    console = play(MENU, core=core)
    tap(console, "1^1vv1")
    console.step(DOWN, frames=26)
    tap(console, "1")
    assert values(console.output) == [0, 7, 1, 4]


def test_a_long_menu_scrolls_to_keep_its_bar_in_view(play):
    console = play(MENU)
    rows = []
    for _ in range(8):
        console.step()
        rows += [row for row in range(3) if console.picture().ink(21, 14 + 10 * row)]
        assert all(20 <= x < 100 and 10 <= y < 40 for x, y in ink(console))
        tap(console, "v")
    assert rows == [0, 1, 1, 1, 1, 1, 1, 2]


@pytest.mark.parametrize(
    ("given", "keys", "expected"),
    [
        ("", "1>1v11", ["ABL"]),  # when the name is full, the bar jumps to OK
        ("", "1>12<<^1", ["A"]),
        ("", "^<1<<1>>1", []),  # neither nothing nor a space is a name
        ("", "^<<<1v1^>>1", ["H"]),
        ("ZOË", "1", ["ZOË"]),
        ("TOO LONG", "<1>1", ["TO"]),
        ("A", "22", [None]),
    ],
)
def test_name_entry(play, given, keys, expected):
    console = play(NAME % given)
    tap(console, keys)
    assert values(console.output) == expected


def test_name_entry_erases_whole_letters_and_types_on_the_chip(play):
    console = play(NAME % "ÉOË", core="chip")
    tap(console, "2>11")
    assert values(console.output) == ["ÉOU"]


def test_pause_holds_the_game_and_its_music_and_has_switches(play, core):
    console = play(PAUSE % True, core=core)
    console.step()
    assert console.hardware.buzzer.tone.hz == pytest.approx(440, abs=1)
    tap(console, "2")
    assert console.hardware.buzzer.tone.hz == 0
    before = console.picture()
    tap(console, "v")
    assert BLANK != before != console.picture()
    tap(console, "^^2")
    assert values(console.output) == [(0, False, False), (2, False, True)]
    assert console.hardware.buzzer.tone.hz == pytest.approx(440, abs=1)


def test_pause_without_switches_ignores_the_arrows(play):
    console = play(PAUSE % False)
    tap(console, "2^v1")
    assert values(console.output) == [(1, False, False)]


def drawing(play, call, core="host", start="", update="pass"):
    return play(
        "from pillbox import particles, screen, shake, ui\nfrom pillbox.buttons import *\n"
        f"{start}\ndef update(): {update}\ndef draw():\n screen.clear()\n {call}\n",
        core=core,
    )


def test_a_message_is_centred_and_hides_what_is_behind_it(play):
    call = 'ui.message("Title", ("one", "a much longer line"))'
    plain, covering = drawing(play, call), drawing(play, "screen.clear(1); " + call)
    plain.step()
    covering.step()
    (left, top), (right, bottom) = min(ink(plain)), max(ink(plain))
    assert (left + right, top + bottom) == pytest.approx((128, 64), abs=1)
    box = (left, top, right - left + 1, bottom - top + 1)
    assert plain.picture().art(*box) == covering.picture().art(*box)


def test_a_prompt_is_centred_and_blinks(play):
    console = drawing(play, 'ui.prompt(KEY1 | KEY2, "GO", 20)')
    console.step()
    assert min(ink(console))[0] + max(ink(console))[0] == pytest.approx(127, abs=1)
    shown = 0
    for _ in range(60):
        console.step()
        shown += console.picture() != BLANK
    assert shown == 40


@pytest.mark.parametrize(("value", "filled"), [(-1, 0), (0, 0), (1, 1), (50, 10), (500, 20)])
def test_a_meter_shows_any_value_above_nothing(play, value, filled):
    console = drawing(play, f"ui.meter(0, 0, 24, {value}, 100)")
    console.step()
    assert console.picture().art(1, 2, 22, 1).count("#") == filled


def test_a_shake_moves_the_picture_and_dies_away(play, core):
    console = drawing(
        play,
        "shake.camera(-9, -9); screen.pixel(0, 0)",
        core,
        "shake.start(12, 3)",
        "shake.update()",
    )
    places = []
    for _ in range(13):
        console.step()
        places += ink(console)
    assert (min(places)[0], max(places)[0]) == (6, 12)
    assert places[-2:] == [(9, 9)] * 2


def test_a_particle_flies_falls_and_dies_and_the_oldest_gives_way(play, core):
    start = (
        "p = particles.Particles(2, gravity=0.5, life=5)\nfor y in 0, 20, 40: p.emit(10, y, 1.5)"
    )
    console = drawing(play, "p.draw()", core, start, "p.update()")
    console.step(frames=4)
    assert ink(console) == [(16, 23), (16, 43)]
    console.step()
    assert ink(console) == []


def test_a_burst_is_the_same_on_both_cores(play):
    start = "p = particles.Particles(30, speed=1.3, gravity=0.07, size=2); p.burst(64.4, 30, 30)"
    host, chip = (drawing(play, "p.draw()", core, start, "p.update()") for core in ("host", "chip"))
    host.step(frames=9)
    chip.step(frames=9)
    assert len(ink(host)) > 30
    assert host.picture() == chip.picture()
