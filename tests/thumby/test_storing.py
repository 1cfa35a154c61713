import pytest

from pillbox_emulator.devices.buttons import KEY1
from pillbox_emulator.mailbox import Status
from pillbox_emulator.saves import read_save, save_names, write_save
from pillbox_tools.rom.names import save_name
from tests.support.consoles import shows, tap

SAVE = save_name("Thumby", "Toy")

STORING = """
import json, os, thumby
data = thumby.saveData
data.setName("Toy")
if data.hasItem("best"):
    print(data.getItem("best"), data.getItem("raw"), data.getItem("unsaved"))
    print(open("Games/Toy/log.txt").readlines(), open("unclosed").read(), json.load(open("/a/c")))
    print(os.listdir("/Games/Toy"), os.listdir("/Saves/Toy"))
else:
    data.setItem("best", (1, 2))
    data.setItem("raw", bytearray(b"\\xff"))
    data.save()
    data.save(backup=True)
    data.setItem("unsaved", 1)
    with open("/Games/Toy/log.txt", "a") as file:
        print("é", file=file)
    os.mkdir("a")
    with open("./a/b", "w") as file:
        json.dump([3], file)
    os.rename("a/b", "a/c")
    try:
        with open("a/c", "w") as file:
            file.write("half")
            1 / 0
    except ZeroDivisionError:
        pass
    os.remove("/Games/Toy/gone.txt")
    open("unclosed", "w").write("kept")
"""

CONFINED = """
import os, thumby
def errno(action, *arguments):
    try:
        action(*arguments)
    except OSError as error:
        return error.args[0]
for _ in range(2):
    print(os.listdir("/"), errno(os.listdir, "/sd"), errno(open, "/Games/../../flash/boot.py"))
    thumby.display.update()
big = open("/Games/Toy/big.bin", "b")
big.seek(39_998)
print(big.read(), os.stat("/Games/Toy/Toy.py")[6] > 0, len(open("/lib/font8x8.bin", "rb").read()))
with open("full", "wb") as file:
    file.write(bytes(range(256)) * 156)
    print(errno(file.write, bytes(100)))
print(errno(os.mkdir, "x" * 50))
"""


def run_to_launcher(console):
    for _ in range(100):
        if console.status == Status.GAME:
            console.step()
    assert console.status == Status.LAUNCHER, console.output


def test_what_a_game_stores_is_there_at_its_next_start(start, board):
    console = start(STORING, {"log.txt": "old\n", "gone.txt": ""}, board=board)
    run_to_launcher(console)
    tap(console, 0, KEY1)
    run_to_launcher(console)
    assert console.output.splitlines() == [
        "[1, 2] b'\\xff' None",
        "['old\\n', '\\xe9\\n'] kept [3]",
        "['Toy.py', 'log.txt'] ['backup.json', 'persistent.json']",
    ]


def test_a_game_sees_only_its_own_files_and_has_a_quota(start):
    console = start(CONFINED, {"big.bin": bytes(39_998) + b"ab"})
    run_to_launcher(console)
    listing = "['Games', 'Saves', 'lib', 'thumby.cfg'] 2 2"
    assert console.output.splitlines() == [listing, listing, "b'ab' True 768", "28", "28"]
    assert len(read_save(console.card, SAVE)["files"]["/full"]) == 256 * 156 * 4 // 3


def test_a_save_reaches_the_card_during_play_but_only_once_a_second(start):
    console = start("""
        import thumby
        unfinished = open("half", "w")
        unfinished.write("{")
        for frame in range(1000):
            with open("n", "w") as file:
                file.write(str(frame))
            thumby.display.update()
        """)
    stored = set()
    for _ in range(13):
        console.step(0, 10)
        stored.add(read_save(console.card, SAVE)["files"]["/n"])
    assert len(stored) == 3 and "/half" not in read_save(console.card, SAVE)["files"]


@pytest.mark.parametrize("pieces_left", [2, 5])
def test_a_file_that_found_no_heap_to_be_saved_in_is_saved_later(start, pieces_left):
    console = start(f"""
        import thumby
        with open("big", "wb") as file:
            file.write(bytes(30_000))
        hoard = []
        try:
            while True:
                hoard.append(bytearray(10_000))
        except MemoryError:
            for _ in range({pieces_left}):
                hoard.pop()
        for _ in range(3):
            thumby.display.update()
        hoard.clear()
        """)
    console.step(0, 240)  # long enough for a notice of the first failure to go
    run_to_launcher(console)
    assert len(read_save(console.card, SAVE)["files"]["/big"]) == 40_000


def test_a_save_of_a_later_version_is_left_alone(start, tmp_path):
    card = tmp_path / "card"
    write_save(card, SAVE, {"thumby": 2})
    console = start("open('n', 'w').close()", card=card)
    assert console.status == Status.CRASHED and "Update the firmware" in console.output
    assert SAVE in save_names(card) and read_save(card, SAVE) == {"thumby": 2}


def test_a_card_that_is_pulled_out_and_put_back_gets_the_save_and_stays_hidden(start):
    console = start("""
        import os, thumby, time
        time.sleep(0.1)
        open("first", "w").close()
        while not thumby.buttonA.pressed():
            pass
        print(open("/Games/Toy/data").read(), os.listdir("/"))
        """, {"data": "read"})  # fmt: skip
    storage = console.hardware.card.eject()
    console.step(0, 10)
    assert shows(console, "Cannot save")
    console.hardware.card.insert(storage)
    console.step(KEY1, 3)
    assert console.output.endswith("read ['Games', 'Saves', 'first', 'lib', 'thumby.cfg']\n")
    assert read_save(console.card, SAVE)["files"] == {"/first": ""}
