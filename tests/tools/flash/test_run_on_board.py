import pytest

from pillbox_base.errors import PillboxError
from pillbox_emulator.mailbox import Status
from pillbox_tools.flash import playing
from tests.support.served import IDLE, rom_file

COUNTING = """
from pillbox import scene
def update():
    print('frame', scene.frame(), '\\x04é')
    if scene.frame() == 3:
        {}
def draw(): pass
"""
RESTARTING = """
import firmware
from pillbox import save
def update():
    starts = save.load(0) + 1
    save.store(starts)
    print('start', starts)
    if starts < 2:
        firmware.choose('tiny.rom')
    raise SystemExit
def draw(): pass
"""


def test_output_tracebacks_restarts_and_ctrl_c(serve, pillbox, tmp_path, capsys, monkeypatch):
    board = serve()

    def run(main, *options):
        rom = rom_file(tmp_path, main=main, small_save=True)
        return pillbox("run", rom, "--port", board.port, *options)

    assert run(COUNTING.format("scene.exit()")).endswith("frame 2 \x04é\nframe 3 \x04é\n")
    assert run(COUNTING.format("pass"), "--frames", 2).endswith("frame 1 \x04é\n")
    assert run(RESTARTING).endswith("start 1\nstart 2\n")

    with pytest.raises(PillboxError, match="stopped with an error"):
        run(COUNTING.format("1 // 0"))
    output = capsys.readouterr().out
    assert 'main.py", line 6, in update' in output
    assert "ZeroDivisionError" in output

    def press_ctrl_c(text):
        raise KeyboardInterrupt

    monkeypatch.setattr(playing, "show_output", press_ctrl_c)
    with pytest.raises((KeyboardInterrupt, SystemExit)):
        run(f"{IDLE}print('hello')")
    status = "from firmware import mailbox; print(mailbox.read(mailbox.STATUS))"
    assert int(board.mpremote("sleep", 1, "exec", status)) == Status.LAUNCHER


def test_the_emulators_options_are_refused(refusal, tmp_path):
    port = "--port", tmp_path / "port"
    assert "--seed is for the emulator" in refusal("run", "stay_in", "--seed", 0, *port)
    assert "Name the game" in refusal("run", *port)
