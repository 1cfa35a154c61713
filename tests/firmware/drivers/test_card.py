"""The SD driver and card.py, on the chip core with real FAT images."""

import random

import pytest

from pillbox_emulator.devices.card import BLOCK, MemoryStorage
from pillbox_emulator.devices.clock import MILLISECOND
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
def console(bench, board, cards):
    console = bench("chip", board)
    console.hardware.card.insert(card_images.copy(cards[0]))
    return console


@pytest.fixture
def spi(bench, cards):
    console = bench("chip")
    console.hardware.card.insert(card_images.copy(cards[0]))
    return console


def partitioned(volume, kind=0x0C, start=2048):
    table = bytearray(BLOCK)
    table[450], table[510:] = kind, b"\x55\xaa"
    table[454:462] = start.to_bytes(4, "little") + volume.blocks.to_bytes(4, "little")
    blocks = {start + number: block for number, block in volume.written.items()}
    return MemoryStorage(start + volume.blocks, blocks | {0: bytes(table)})


@pytest.mark.parametrize(("kind", "start"), [("sdhc", 1 << 25), ("sdsc", 3 << 20), ("v1", 63)])
def test_every_kind_of_card_reads_and_writes(spi, cards, kind, start):
    spi.hardware.card.kind = kind
    spi.hardware.card.insert(partitioned(cards[1], start=start))
    assert spi.value("card.mount()") is None
    spi.run(f"with open('/sd/copy', 'wb') as file: file.write({READ})")
    spi.restart()
    assert spi.value("card.mount() or open('/sd/copy', 'rb').read()") == DATA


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
        problem = console.value("card.store('a').write(b'1') or card.problem")
        assert words in problem
        assert len(problem) <= 60
        assert console.value("'sd' in os.listdir('/')") is False
        slot.insert(card_images.copy(cards[0]))
        assert console.value(f"card.mount() or {READ}") == DATA
    assert slot.writes == 0


def test_slowest_allowed_card_works(spi):
    slot = spi.hardware.card
    assert spi.value("card.store('a').write(b'1')")
    slot.insert(slot.eject())
    slot.start_ns, slot.write_ns = 1000 * MILLISECOND, 500 * MILLISECOND
    assert spi.value("card.store('a').write(b'2')")
    slot.read_ns = 100 * MILLISECOND
    assert spi.value("card.mount()") is None


@pytest.mark.parametrize("delay", ["start_ns", "read_ns", "write_ns"])
def test_card_that_never_answers_runs_into_a_deadline(spi, delay):
    slot = spi.hardware.card
    usual = getattr(slot, delay)
    setattr(slot, delay, 4000 * MILLISECOND)
    start = spi.boot().milliseconds
    assert "Card error" in spi.value("card.store('a').write(b'1') or card.problem")
    assert spi.milliseconds - start < 3500
    setattr(slot, delay, usual)
    spi.wait(4000)
    assert spi.value("card.store('a').write(b'1')")


@pytest.mark.parametrize("fault", ["fail_reads", "fail_writes"])
def test_failing_card_is_reported_and_recovered_from(console, fault):
    assert console.value("card.store('a').write(b'1')")
    setattr(console.hardware.card, fault, True)
    assert "Card error" in console.value("card.store('a').write(b'2') or card.problem")
    setattr(console.hardware.card, fault, False)
    assert console.value("card.store('a').read(), card.problem") == (b"1", None)


def test_noise_on_the_wire_is_caught_and_tried_again(spi):
    slot = spi.hardware.card
    assert spi.value("card.mount()") is None
    slot.garbled_reads = 1
    assert spi.value(READ) == DATA
    slot.garbled_writes = 1
    assert spi.value("card.store('a').write(b'1') and card.store('a').read()") == b"1"
    assert slot.garbled_reads == slot.garbled_writes == 0
    slot.garbled_reads = 1000
    assert "Card error" in spi.value("card.mount()")


def test_card_pulled_in_mid_write_without_a_pull_up_does_not_hang(spi):
    slot = spi.hardware.card
    assert spi.value("card.store('a').write(b'1')")
    spi.hardware.spi[2].miso_pulled_up = False
    slot.after_write = lambda block: slot.eject()
    assert "Card error" in spi.value("card.store('a').write(b'2') or card.problem")


@pytest.mark.parametrize(
    "left_open",
    [
        "sd.command(17, 99); sd.spi.read(100, 0xFF)",
        "sd.command(24, 99)",
        "sd.command(24, 99); sd.spi.write(b'\\xff\\xfe' + bytes(100))",
    ],
)
def test_card_left_in_mid_transfer_by_a_reset(spi, left_open):
    spi.run(f"card.mount(); sd = card.device; {left_open}")
    spi.restart()
    assert spi.value(f"card.mount() or {READ}") == DATA
    assert spi.hardware.card.writes == 0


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
    assert console.value("card.store('a').write(b'1')")
    console.run("""
        free = os.statvfs('/sd')
        with open('/sd/rest', 'wb') as file:
            file.seek(free[0] * (free[3] - 3))
    """)
    assert "full" in console.value("card.store('b').write(b'1') or card.problem")
    assert console.value("card.store('a').write(bytes(4000)), os.listdir('/sd/saves')") == (
        True,
        ["a"],
    )
    assert card_images.fsck(card_images.write_image(storage, tmp_path / "full.img")) == ""


def test_nothing_is_written_on_a_low_battery(console):
    console.hardware.battery.millivolts = 1950
    assert "Battery" in console.value("card.store('a').write(b'1') or card.problem")
    assert console.hardware.card.writes == 0
    console.hardware.battery.millivolts = 2100
    assert console.value("card.store('a').write(b'1')")


def test_the_integer_answers_of_micropython_1_29s_sdcard(bench, cards):
    console = bench("chip", "pyboard")
    console.hardware.card.insert(card_images.copy(cards[0]))
    console.run("""
        kept.slot = card.device
        class Newer:
            def power(self, on): return kept.slot.power(on)
            def readblocks(self, at, data): return 0 if kept.slot.readblocks(at, data) else -5
            def writeblocks(self, at, data): return 0 if kept.slot.writeblocks(at, data) else -5
        card.device = Newer()
    """)
    assert console.value("card.store('a').write(b'1')")
    console.hardware.card.fail_writes = True
    assert console.value("card.store('a').write(b'2'), card.store('a').read()") == (False, b"1")
