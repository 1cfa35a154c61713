# ruff: noqa: F811
import random
import re

import pytest
import serial

from pillbox_base.errors import PillboxError
from pillbox_emulator.cores.chip.flash_volume import flash_in_file
from tests.emulator.chip.serving import PATIENCE, serve  # noqa: F401

GAME = """
    from pillbox import scene
    def update():
        if scene.frame() % 10 == 0:
            print("playing")
    def draw():
        pass
"""


def wait_for(port, text):
    with serial.serial_for_url(port, timeout=PATIENCE) as line:
        assert line.read_until(text).endswith(text)


@pytest.mark.parametrize("options", [(), ("--socket",)], ids=["terminal", "socket"])
def test_mpremote_interrupts_a_game_evaluates_and_copies_each_way(
    serve, make_project, tmp_path, options
):
    console = serve(make_project(GAME), *options)
    sent, returned = tmp_path / "sent.bin", tmp_path / "returned.bin"
    sent.write_bytes(bytes(range(256)) + random.Random(1).randbytes(700))
    wait_for(console.port, b"playing")

    there_and_back = ("cp", sent, ":/flash/x.bin", "+", "cp", ":/flash/x.bin", returned)
    printed = console.mpremote("eval", "6 * 7", "+", *there_and_back)

    assert printed.startswith("42\n")
    assert returned.read_bytes() == sent.read_bytes()


def test_a_blank_board_keeps_its_flash_and_runs_main_after_a_reset(serve, tmp_path):
    flash, script = tmp_path / "flash.img", tmp_path / "main.py"
    script.write_text(
        "import machine, time\n"
        "while True:\n"
        "    print('cause', machine.reset_cause())\n"
        "    time.sleep_ms(50)\n"
    )
    console = serve("--blank", "--flash", flash)
    listing = console.mpremote("ls", "+", "cp", script, ":main.py", "+", "reset")
    assert "pybcdc.inf" in listing
    assert "firmware" not in listing
    wait_for(console.port, b"cause 2")
    console.stop()

    wait_for(serve("--blank", "--flash", flash).port, b"cause 1")


def test_a_blank_h743_mounts_its_card_and_writes_reach_the_folder(serve, tmp_path):
    console = serve("--blank", "--board", "h743", "--card", tmp_path)
    console.mpremote("exec", "f = open('note.txt', 'w'); f.write('hello'); f.close()")
    console.stop()
    assert (tmp_path / "note.txt").read_text() == "hello"


@pytest.mark.parametrize("size", [100, 1 << 20])
def test_a_file_that_is_no_flash_image_is_refused_and_kept(tmp_path, size):
    precious = tmp_path / "thesis.doc"
    precious.write_bytes(b"x" * size)
    with pytest.raises(PillboxError, match=f"^{re.escape(str(precious))}: "):
        flash_in_file(precious, 2048, {})
    assert precious.read_bytes() == b"x" * size
