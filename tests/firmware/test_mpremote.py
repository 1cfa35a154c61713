"""The two lines that docs/build/flashing.md gives for starting a game from a PC."""

# ruff: noqa: F811
import serial

from tests.emulator.chip.serving import PATIENCE, serve  # noqa: F401
from tests.support.consoles import source_rom

GAME = """
from pillbox import scene
def update():
    if scene.frame() % 10 == 0: print("playing")
    if scene.frame() == END: scene.exit()
def draw(): pass
"""


def test_a_game_is_followed_to_its_end_or_left_running(serve, tmp_path):
    (tmp_path / "roms").mkdir()
    for name, end in (("Short one.rom", 15), ("long.rom", -1)):
        (tmp_path / "roms" / name).write_bytes(source_rom(name, f"END = {end}{GAME}").data)
    console = serve("--card", tmp_path)
    printed = console.mpremote(
        "exec", "import firmware; firmware.choose('Short one.rom'); firmware.run()"
    )
    assert printed.split() == ["playing"] * 2

    console.mpremote("exec", "import firmware; firmware.choose('long.rom')", "reset")
    with serial.serial_for_url(console.port, timeout=PATIENCE) as line:
        assert line.read_until(b"playing").endswith(b"playing")
