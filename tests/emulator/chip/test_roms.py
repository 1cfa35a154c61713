"""What a ROM can and cannot do on the chip core."""

import multiprocessing

import pytest

from pillbox_base.errors import ConsoleHalted, ConsoleHung
from pillbox_emulator.devices.clock import MILLISECOND, SECOND
from pillbox_emulator.mailbox import STATUS, Status
from tests.emulator.bench import Bench

SCENE = "\ndef update(): pass\ndef draw(): pass\n"


def test_800_kb_is_more_than_the_heap_and_300_kb_is_not(play):
    console = play(
        "a = bytearray(300_000)\nprint('ok')\nb = bytearray(800_000)" + SCENE, core="chip"
    )
    assert console.status == Status.CRASHED
    assert console.output.startswith("ok\n")
    assert "MemoryError" in console.output


def test_there_is_no_subprocess_module(core):
    script = "attempt(lambda: __import__('subprocess'))"
    assert Bench(core, "blackpill", script).run() == ["ImportError no module named 'subprocess'"]


@pytest.mark.parametrize(
    ("decorator", "place"), [("", r"main.py, line \d, in spin"), ("@micropython.viper", "in spin")]
)
def test_an_endless_loop_is_reported_with_its_place(play, monkeypatch, decorator, place):
    source = f"""
        import micropython
        {decorator}
        def spin():
            while True:
                pass
        def update():
            spin()
        def draw():
            pass
    """
    console = play(source, core="chip")
    monkeypatch.setattr("pillbox_emulator.cores.chip.core.SECOND", SECOND // 100)
    with pytest.raises(ConsoleHung, match=rf"time.\n  main.py, line 8, in update\n.*{place}$"):
        console.step()


def test_abort_ends_an_endless_loop():
    bench = Bench("chip", "blackpill", "while True: pass")
    bench.hardware.clock.after(SECOND // 20, bench.core.abort)
    with pytest.raises(ConsoleHalted, match="switched off"):
        bench.run()


def test_one_ctrl_c_reaches_the_repl_at_any_moment_of_loading(play):
    """mpremote sends only one, and an import swallows any that strikes in a Python `stat`."""
    files = {"main.py": "import a, b, c" + SCENE, "a.py": "", "b.py": "", "c.py": ""}
    console = play(files, core="chip", boot=False)
    core, clock, received = console.core, console.hardware.clock, bytearray()
    core.chip.usb.terminal = received.extend

    def press_ctrl_c():
        moment = clock.now
        core.chip.usb.receive(b"\r\x03\r\x01")
        core.run_until(moment + 3 * SECOND)
        assert b"raw REPL" in received, f"after {moment} ns: {received}"

    while not console.hardware.mailbox[STATUS]:
        core.run_until(clock.now + 40 * MILLISECOND)
        copy = multiprocessing.get_context("fork").Process(target=press_ctrl_c)  # saves a boot
        copy.start()
        copy.join()
        assert copy.exitcode == 0
