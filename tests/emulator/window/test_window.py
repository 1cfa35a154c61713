import sys
import threading

import pygame
import pytest
from PIL import Image

from pillbox_emulator.cores.chip import build
from pillbox_emulator.window import overlays
from pillbox_emulator.window.display import Display
from pillbox_tools.rom import load_game
from pillbox_tools.run import console_thread
from tests.emulator.window.driver import Terminal, drive, drop, frames_pass, key, stands_still, tap
from tests.tools.run.games import ENDLESS, WALKER, files_in, pixels, refusal, run


def test_taps_between_two_frames_all_arrive_and_are_recorded(monkeypatch, walker, tmp_path):
    record, live, again = (tmp_path / name for name in ("a.replay", "live.png", "again.png"))

    def script(exchange, terminal):
        yield frames_pass(exchange, 1)
        tap("z", "z", "space", "right", "x")
        yield terminal.shows("tap", 3)
        key("left", True)
        yield frames_pass(exchange, 8)
        tap("r")
        yield frames_pass(exchange, 5)
        tap("escape")
        yield frames_pass(exchange, 4)

    printed = drive(monkeypatch, script, walker, "--record", record, "--screenshot", live)
    assert printed.count("tap") == 3
    assert "menu" in record.read_text()
    run(walker, "--headless", "--input", record, "--screenshot", again)
    assert pixels(again) == pixels(live)


def test_a_bundled_game_is_picked_and_finds_its_save_after_a_restart(
    monkeypatch, bundled, tmp_path
):
    def script(exchange, terminal):
        yield frames_pass(exchange, 3)
        tap("z")
        yield terminal.shows("start")
        yield frames_pass(exchange, 2)
        tap("x")
        yield terminal.shows("saved")

    assert drive(monkeypatch, script) == "start 0\nsaved 1\n"
    (bundled / "main.py").write_text(WALKER.replace('"saved"', '"saved anew"'))
    record = tmp_path / "a.replay"
    assert drive(monkeypatch, script, "--record", record) == "start 1\nsaved anew 2\n"
    ends = lambda exchange, terminal: iter([terminal.shows("saved anew 2")])  # noqa: E731
    drive(monkeypatch, ends, "--input", record)
    assert drive(monkeypatch, script) == "start 2\nsaved anew 3\n"


def test_a_game_that_exits_leads_to_the_launcher(monkeypatch, bundled):
    def script(exchange, terminal):
        yield frames_pass(exchange, 1)
        assert exchange.snapshot.title == "Test"
        tap("down")
        yield lambda: exchange.snapshot.title == ""

    drive(monkeypatch, script, "walker")


def test_frames_ends_a_windowed_run_on_the_same_picture(walker, typed, tmp_path, home, core):
    options = ("--seed", 1, "--frames", 8, "--input", typed("2 right key2"), "--screenshot")
    run(walker, "--core", core, *options, tmp_path / "window.png")
    run(walker, "--headless", *options, tmp_path / "headless.png")
    assert pixels(tmp_path / "window.png") == pixels(tmp_path / "headless.png")
    assert not files_in(home)


def test_an_endless_loop_can_be_restarted_and_closed(monkeypatch, make_project, core):
    def script(exchange, terminal):
        yield terminal.shows("spinning")
        tap("f5")
        yield terminal.shows("spinning", 2)

    assert drive(monkeypatch, script, make_project(ENDLESS), "--core", core) == "spinning\n" * 2


def test_a_game_that_was_stopped_for_a_file_that_will_not_open_starts_again(
    monkeypatch, make_project, tmp_path
):
    def script(exchange, terminal):
        yield terminal.shows("spinning")
        drop(tmp_path / "missing.rom")
        yield terminal.shows("spinning", 2)

    printed = drive(monkeypatch, script, make_project(ENDLESS))
    assert "no such folder" in printed and "console stopped" not in printed


@pytest.fixture
def strangers_card(walker, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "available", lambda: False)
    (tmp_path / "card" / "roms").mkdir(parents=True)
    (tmp_path / "card" / "roms" / "gift.rom").write_bytes(load_game(walker).data)
    return tmp_path / "card"


def test_a_rom_that_is_refused_in_the_launcher_leads_back_there(monkeypatch, strangers_card):
    def script(exchange, terminal):
        yield frames_pass(exchange, 3)
        before = exchange.snapshot.recent[1]
        tap("z")
        yield terminal.shows("--core host")
        yield lambda: any(f.number == 1 and f is not before for f in exchange.snapshot.recent)

    assert len(drive(monkeypatch, script, "--card", strangers_card).splitlines()) == 1


def test_the_window_closes_while_a_question_is_unanswered(monkeypatch, strangers_card, tmp_path):
    monkeypatch.setattr(console_thread, "_GIVE_UP_SECONDS", 0.2)
    monkeypatch.setattr(Terminal, "isatty", lambda _: True)
    monkeypatch.setattr(sys, "stdin", Terminal())
    monkeypatch.setattr("builtins.input", threading.Event().wait)

    def script(exchange, terminal):
        yield frames_pass(exchange, 3)
        tap("z")
        yield lambda: "question" in exchange.notice.text

    drive(monkeypatch, script, "--card", strangers_card, "--record", tmp_path / "a.replay")
    assert "key1" in (tmp_path / "a.replay").read_text()


def test_a_hang_while_starting_is_reported_once(monkeypatch, make_project):
    monkeypatch.setattr("pillbox_emulator.cores.host.core._FRAME_PATIENCE", 0.2)

    def script(exchange, terminal):
        yield lambda: "did not finish a frame" in exchange.snapshot.problem
        yield from [lambda: True] * 5

    printed = drive(monkeypatch, script, make_project("while True: pass"))
    assert printed.count("stopped while starting") == 1


def test_watch_survives_every_kind_of_error(monkeypatch, make_project):
    project = make_project("def update(:\n")
    main = project / "main.py"
    footers = []
    monkeypatch.setattr(overlays, "draw_panel", lambda *parts: footers.append(parts[-1]))

    def script(exchange, terminal):
        yield lambda: "main.py, line 1" in exchange.snapshot.problem
        yield lambda: footers[-1:] == ["Saving a change or F5 starts again."]
        main.write_text(ENDLESS)
        yield terminal.shows("spinning")
        main.write_text(WALKER)
        yield lambda: exchange.snapshot.frame.number > 1 and not exchange.snapshot.problem
        tap("x", "up")
        yield lambda: "fell off" in exchange.snapshot.problem
        yield frames_pass(exchange, 20)
        main.write_text(WALKER + "print('mended')")
        yield terminal.shows("mended")
        assert not exchange.snapshot.problem

    printed = drive(monkeypatch, script, project, "--watch", "--card", project / "card")
    assert "SyntaxError" in printed
    assert "ValueError: fell off" in printed
    assert printed.count("start ") == 2


def test_watch_says_what_each_build_would_cost_once_it_is_playing(monkeypatch, walker):
    def script(exchange, terminal):
        yield frames_pass(exchange, 1)
        assert "On the console" not in terminal.getvalue()
        (walker / "main.py").write_text(
            "def update():\n    for _ in range(20000): pass\ndef draw(): pass"
        )
        yield lambda: "On the console, too slow" in exchange.notice.text
        assert "of 320,000 bytes" in exchange.notice.text
        assert exchange.notice.is_warning

    assert "% of the work" in drive(monkeypatch, script, walker, "--watch")


def test_the_window_says_when_a_breakpoint_holds_the_game(monkeypatch, make_project):
    answered, states = threading.Event(), []
    monkeypatch.setattr(sys, "breakpointhook", lambda: answered.wait(30))
    monkeypatch.setattr(Display, "show", lambda _, snapshot, scene: states.append(scene.state))

    def script(exchange, terminal):
        yield lambda: "breakpoint" in states[-1]
        answered.set()
        yield lambda: not states[-1]

    drive(monkeypatch, script, make_project("def update(): breakpoint()\ndef draw(): pass\n"))


def test_watch_needs_a_game_that_exists():
    assert "needs a game" in refusal("--watch")
    assert "no such folder" in refusal("nowhere", "--watch")


def test_a_dropped_rom_runs_on_the_chip_core_or_not_at_all(monkeypatch, walker, tmp_path):
    (rom := tmp_path / "a gift.rom").write_bytes(load_game(walker).data)
    (junk := tmp_path / "junk.rom").write_text("hello")

    def script(exchange, terminal):
        drop(junk)
        yield lambda: "not a Pillbox ROM" in exchange.notice.text
        with monkeypatch.context() as patch:
            patch.setattr(build, "available", lambda: False)
            drop(rom)
            yield lambda: "--core host" in exchange.notice.text
        yield frames_pass(exchange, 2)
        assert exchange.snapshot.frame.load is None
        drop(rom)
        yield (
            lambda: exchange.snapshot.frame.load is not None and exchange.snapshot.frame.number > 8
        )

    assert drive(monkeypatch, script, walker).count("start 0") == 2


def test_captures_never_replace_earlier_ones(monkeypatch, walker, home):
    folder = home / "pictures" / "Pillbox"
    folder.mkdir(parents=True)
    (folder / "test-001.png").write_text("precious")

    def script(exchange, terminal):
        yield frames_pass(exchange, 6)
        tap("f6", "f6", "f7")
        yield terminal.shows("Saved", 3)

    drive(monkeypatch, script, walker)
    assert (folder / "test-001.png").read_text() == "precious"
    assert [Image.open(folder / f"test-00{n}.png").size for n in (2, 3)] == [(128, 64)] * 2
    assert Image.open(folder / "test-001.gif").n_frames >= 3


def test_keys_and_volume_that_were_chosen_are_kept(monkeypatch, walker):
    def choose(exchange, terminal):
        tap("-", "-", "f2", "j", "l", "i", "i", "k", "q", "e")
        yield terminal.shows("Keys saved")

    def play(exchange, terminal):
        yield frames_pass(exchange, 1)
        tap("z", "q", "-")
        yield frames_pass(exchange, 6)
        assert exchange.notice.text == "Volume 4"

    drive(monkeypatch, choose, walker)
    assert drive(monkeypatch, play, walker).count("tap") == 1


def test_help_pauses_and_every_view_can_be_drawn_at_any_size(monkeypatch, walker):
    from pillbox_emulator.window import display

    def script(exchange, terminal):
        yield frames_pass(exchange, 5)
        tap("f1")
        yield from stands_still(exchange)
        tap("escape", "l", "f11")
        yield frames_pass(exchange, 5)
        tap("f11", "f2")
        yield from stands_still(exchange)

    for size in ((128, 64), (700, 333)):
        monkeypatch.setattr(display, "first_size", lambda *_, size=size: size)
        assert drive(monkeypatch, script, walker, "--core", "chip") == "start 0\n"


def test_with_no_audio_device_the_game_plays_on(monkeypatch, walker):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    printed = drive(monkeypatch, lambda exchange, _: iter([frames_pass(exchange, 2)]), walker)
    assert "Playing without sound" in printed


@pytest.mark.parametrize("driver", ["none-such", None])
def test_with_no_display_the_message_names_headless(monkeypatch, walker, driver):
    if driver:
        monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    else:
        monkeypatch.delenv("SDL_VIDEODRIVER")
        monkeypatch.setattr(pygame.display, "init", lambda: None)
        monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    assert "use --headless" in refusal(walker)
