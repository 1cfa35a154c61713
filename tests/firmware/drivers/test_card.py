"""The SD driver under storage/card.py, on the chip core with real FAT images."""

import random

import pytest

from pillbox_base.board import board_names
from pillbox_emulator.devices.card import BLOCK, MemoryStorage
from tests.firmware.drivers.bare import poll_slowly
from tests.support import card_images

DATA = random.Random(2).randbytes(3000)
READ = "open('/sd/data.bin', 'rb').read()"


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    return [
        card_images.make_card(folder, kind, {"data.bin": DATA}, serial)
        for serial, kind in enumerate(card_images.KINDS, 1)
    ]


@pytest.fixture
def board():
    """What lies above the driver is the same on both, so most of these take one."""
    return "blackpill"


@pytest.fixture
def console(bench, board, cards):
    console = bench("chip", board)
    console.hardware.card.insert(card_images.copy(cards[0]))
    return console


def save(console, name, data):
    """Gives what went wrong, or None."""
    return console.value(f"problem(parts.store({name!r}).write, {data!r})")


def partitioned(volume, kind=0x0C, start=2048):
    table = bytearray(BLOCK)
    table[450], table[510:] = kind, b"\x55\xaa"
    table[454:462] = start.to_bytes(4, "little") + volume.blocks.to_bytes(4, "little")
    blocks = {start + number: block for number, block in volume.written.items()}
    return MemoryStorage(start + volume.blocks, blocks | {0: bytes(table)})


@pytest.mark.parametrize("board", board_names())
@pytest.mark.parametrize(("kind", "start"), [("sdhc", 1 << 25), ("sdsc", 3 << 20), ("v1", 63)])
def test_every_kind_of_card_reads_and_writes(console, cards, kind, start):
    console.hardware.card.kind = kind
    console.hardware.card.insert(partitioned(cards[1], start=start))
    assert console.value("card.mount()") is None
    console.run(f"with open('/sd/copy', 'wb') as file: file.write({READ})")
    console.restart()
    assert console.value("card.mount() or open('/sd/copy', 'rb').read()") == DATA


def test_unusable_cards_are_named_left_alone_and_recovered_from(console, cards):
    exfat = MemoryStorage(9999, {0: b"\xeb\x76\x90EXFAT   ".ljust(510, b"\0") + b"\x55\xaa"})
    slot = console.hardware.card
    for storage, words in [
        (None, "No card"),
        (MemoryStorage(9999), "not formatted"),
        (exfat, "exFAT"),
        (partitioned(exfat, 0x07), "exFAT"),
        (partitioned(MemoryStorage(9999), 0xEE, 1), "GPT"),
    ]:
        slot.insert(storage) if storage else slot.eject()
        problem = save(console, "a", b"1")
        assert words in problem
        assert len(problem) <= 60
        assert console.value("'sd' in os.listdir('/')") is False
        slot.insert(card_images.copy(cards[0]))
        assert console.value(f"card.mount() or {READ}") == DATA
    assert slot.writes == 0


@pytest.mark.parametrize("fault", ["fail_reads", "fail_writes"])
def test_failing_card_is_reported_and_recovered_from(console, fault):
    assert save(console, "a", b"1") is None
    setattr(console.hardware.card, fault, True)
    assert "Card error" in save(console, "a", b"2")
    setattr(console.hardware.card, fault, False)
    assert console.value("parts.store('a').read()") == b"1"


def test_card_pulled_in_mid_write_without_a_pull_up_does_not_hang(console):
    slot = console.hardware.card
    assert save(console, "a", b"1") is None
    console.hardware.card_bus.miso_pulled_up = False
    poll_slowly(console.hardware)
    slot.after_write = lambda block: slot.eject()
    assert "Card error" in save(console, "a", b"2")


@pytest.mark.parametrize("board", board_names())
def test_a_soft_reset_does_not_start_the_card_again(console):
    console.run("card.mount()")
    console.hardware.card.start_ns *= 1000
    console.restart()
    assert console.value(f"card.mount() or {READ}") == DATA


def test_swapped_card_is_never_written_with_the_old_layout(console, cards):
    slot = console.hardware.card
    console.run("card.mount(); kept.file = open('/sd/log', 'wb'); kept.file.write(b'unsent')")
    other = card_images.copy(cards[1])
    slot.insert(other)
    for _ in ("before the new card is mounted", "and after"):
        console.run("""
            try:
                kept.file.close()
            except OSError:
                pass
        """)
        assert console.value(f"card.mount() or {READ}") == DATA
    assert other.written == cards[1].written


def test_full_card_keeps_saves_that_exist_and_refuses_new_ones(console, tmp_path):
    storage = card_images.make_card(tmp_path, files={"big": bytes(8100 * 1024)})
    console.hardware.card.insert(storage)
    assert save(console, "a", b"1") is None
    console.run("""
        free = os.statvfs('/sd')
        with open('/sd/rest', 'wb') as file:
            file.seek(free[0] * (free[3] - 3))
    """)
    assert "full" in save(console, "b", b"1")
    console.run("parts.store('a').write(bytes(4000))")
    assert console.value("os.listdir('/sd/saves')") == ["a"]
    assert card_images.fsck(card_images.write_image(storage, tmp_path / "full.img")) == ""


@pytest.mark.parametrize("board", board_names())
def test_nothing_is_written_on_a_low_battery(console):
    console.hardware.battery.millivolts = 1950
    assert "Battery" in save(console, "a", b"1")
    assert console.hardware.card.writes == 0
    console.hardware.battery.millivolts = 2100
    assert save(console, "a", b"1") is None
