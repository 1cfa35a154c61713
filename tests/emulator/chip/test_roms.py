"""What a ROM can and cannot do on the chip core."""

import pytest

from pillbox_base.errors import ConsoleHalted, ConsoleHung
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.mailbox import Status

SCENE = "\ndef update(): pass\ndef draw(): pass\n"


def test_800_kb_is_more_than_the_heap_and_300_kb_is_not(play):
    console = play(
        "a = bytearray(300_000)\nprint('ok')\nb = bytearray(800_000)" + SCENE, core="chip"
    )
    assert console.status == Status.CRASHED
    assert console.output.startswith("ok\n")
    assert "MemoryError" in console.output


def test_there_is_no_subprocess_module(play, core):
    console = play("__import__('subprocess')" + SCENE, core=core)
    assert console.status == Status.CRASHED
    assert "ImportError: no module named 'subprocess'" in console.output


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
    monkeypatch.setattr("pillbox_emulator.cores.chip.core.HANG_SECONDS", 1)
    with pytest.raises(ConsoleHung, match=rf"time.\n  main.py, line 8, in update\n.*{place}$"):
        console.step()


def test_abort_ends_an_endless_loop(play):
    console = play("def update():\n    while True: pass\ndef draw(): pass", core="chip")
    console.hardware.clock.after(1_000_000, console.core.abort)
    with pytest.raises(ConsoleHalted, match="switched off"):
        console.step()


def test_one_ctrl_c_reaches_the_repl_at_any_moment_of_loading(play):
    """mpremote sends only one, and an import swallows any that strikes in a Python `stat`."""
    files = {"main.py": "import a, b, c" + SCENE, "a.py": "", "b.py": "", "c.py": ""}
    boot_ns = play(files, core="chip").hardware.clock.now
    for step in range(1, 13):
        with play(files, core="chip", boot=False) as console:
            received, moment = bytearray(), boot_ns * step // 12
            console.core.chip.usb.terminal = received.extend
            console.core.run_until(moment)
            console.core.chip.usb.receive(b"\r\x03\r\x01")
            console.core.run_until(moment + 3 * SECOND)
            assert b"raw REPL" in received, f"after {moment} ns: {received}"
