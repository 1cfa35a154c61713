"""The SD driver by the block. test_card.py has it under a file system."""

import random

import pytest

from pillbox_emulator.devices.card import BLOCK, MemoryStorage
from pillbox_emulator.devices.clock import MILLISECOND
from tests.firmware.drivers.bare import Bare

DATA = random.Random(2).randbytes(3 * BLOCK)
BLOCKS = {100 + n: DATA[n * BLOCK : (n + 1) * BLOCK] for n in range(3)}
HELPERS = """
def read(index, count):
    buffer = bytearray(512 * count)
    card.readblocks(index, buffer)
    return bytes(buffer)

def fails(function, *arguments):
    try:
        function(*arguments)
    except OSError as error:
        return error.errno == 5
    return False
"""


class Slot(Bare):
    def __init__(self, core, board="blackpill", **settings):
        super().__init__(core, board)
        self.card = self.hardware.card
        self.card.insert(MemoryStorage(1 << 22, BLOCKS))
        vars(self.card).update(settings)

    def run(self, script):
        began = self.hardware.clock.now
        told = super().run(HELPERS + script)
        self.milliseconds = (self.hardware.clock.now - began) / MILLISECOND
        return told


@pytest.mark.parametrize("kind", ["sdhc", "sdsc", "v1"])
def test_every_kind_of_card_starts_resumes_reads_and_writes(core, board, kind):
    slot = Slot(core, board, kind=kind)
    last = (1 << 22) - 3  # in bytes, too large an address for a small int
    assert slot.run(f"tell(card.start(True)); card.writeblocks({last}, read(100, 3))") == [True]
    slot.card.start_ns = 10_000 * MILLISECOND  # so it must not be started again
    told = slot.run(f"tell(card.start(True)); tell(read({last}, 3)); tell(read({last + 2}, 1))")
    assert told == [True, DATA, DATA[-BLOCK:]]


def test_a_card_that_needs_five_resets_and_answers_in_the_100th_byte_works(core):
    slot = Slot(core, resets_ignored=4, reply_delay=99)
    script = "tell(card.start(True)); card.writeblocks(7, read(100, 3)); tell(read(7, 3))"
    assert slot.run(script) == [True, DATA]


def test_such_a_card_is_found_at_once_in_a_slot_that_was_empty():
    slot = Slot("host", resets_ignored=4, reply_delay=99)
    storage = slot.card.eject()
    slot.hardware.clock.after(500 * MILLISECOND, lambda: slot.card.insert(storage))
    script = "import time; tell(card.start(False)); time.sleep(1); tell(card.start(False))"
    assert slot.run(script) == [False, True]


def test_polling_an_empty_slot_sends_little_but_the_five_resets_and_their_waits():
    slot = Slot("host")
    slot.card.eject()
    sent = []
    for polls in (1, 2):
        before = slot.hardware.card_bus.bytes_sent
        assert slot.run("tell(card.start(False))\n" * polls) == [False] * polls
        sent.append(slot.hardware.card_bus.bytes_sent - before)
    assert sent[1] - sent[0] < 5 * 100 + 64


def test_a_block_costs_little_more_than_its_bytes(board):
    slot = Slot("chip", board, read_ns=0)
    slot.run(
        "card.start(False); one, many = bytearray(512), bytearray(4096)\n"
        "mark(); card.readblocks(0, one); mark(); card.readblocks(0, many); mark()"
    )
    start, one, many = (mark.instructions for mark in slot.core.marks)
    on_the_wire = BLOCK * slot.hardware.mcu.SOFT_SPI_INSTRUCTIONS
    assert one - start < 1.35 * on_the_wire
    assert (many - one) / 8 < 1.25 * on_the_wire


def test_the_slowest_allowed_card_works():
    delays = {"start_ns": 1000, "read_ns": 100, "write_ns": 500}
    slot = Slot("host", **{name: ms * MILLISECOND for name, ms in delays.items()})
    script = "card.start(False); card.writeblocks(7, read(100, 1)); tell(read(7, 1))"
    assert slot.run(script) == [BLOCKS[100]]


@pytest.mark.parametrize(
    ("delay", "script"),
    [
        ("start_ns", "tell(fails(card.start, False))"),
        ("read_ns", "card.start(False); tell(fails(read, 100, 2))"),
        ("write_ns", "card.start(False); tell(fails(card.writeblocks, 7, bytes(512)))"),
    ],
)
def test_a_card_that_never_answers_runs_into_a_deadline(delay, script):
    slot = Slot("host", **{delay: 60_000 * MILLISECOND})
    assert slot.run(script) == [True]
    assert slot.milliseconds < 2200


def test_noise_on_the_wire_is_caught_and_tried_again(core):
    slot = Slot(core, garbled_reads=1, garbled_writes=1)
    script = "card.start(False); card.writeblocks(7, read(100, 3)); tell(read(7, 3))"
    assert slot.run(script) == [DATA]
    assert slot.card.garbled_reads == slot.card.garbled_writes == 0
    slot.card.garbled_reads = slot.card.garbled_writes = 1000
    calls = ("read, 7, 1", "read, 7, 3", "card.writeblocks, 7, bytes(512)")
    script = "card.start(True)\n" + "".join(f"tell(fails({call}))\n" for call in calls)
    assert slot.run(script) == [True] * 3
    assert slot.card.storage.read(7) == BLOCKS[100]


def test_a_bad_block_among_many_and_a_write_that_fails_late_are_errors(core):
    slot = Slot(core, unreadable={101}, fail_writes=True)
    assert slot.run(
        "card.start(False); tell(fails(read, 100, 3)); tell(read(102, 1))\n"
        "tell(fails(card.writeblocks, 7, bytes(512)))"
    ) == [True, BLOCKS[102], True]


@pytest.mark.parametrize("resume", [False, True])
@pytest.mark.parametrize(
    "left_open",
    [
        "card._command(17, 100); card_spi.read(100, 0xFF)",
        "card._command(18, 100); card_spi.read(700, 0xFF)",
        "card._command(24, 100)",
        r"card._command(24, 100); card_spi.write(b'\xff\xfe' + bytes(100))",
    ],
)
def test_a_card_left_in_mid_transfer_by_a_reset(left_open, resume):
    slot = Slot("host")
    slot.run(f"card.start(False); {left_open}")
    assert slot.run(f"tell(card.start({resume})); tell(read(100, 3))") == [True, DATA]
    assert slot.card.writes == 0


LEFT_PROGRAMMING = r"""
card.start(False)
card._command(24, 100)
card_spi.write(b"\xff\xfe" + bytes(514))
card_spi.read(1, 0xFF)
"""


def test_a_reset_of_the_card_waits_for_the_block_that_it_is_programming():
    slot = Slot("host", write_ns=500 * MILLISECOND)
    slot.run(LEFT_PROGRAMMING)
    assert slot.run("card.start(False); tell(read(100, 1))") == [bytes(BLOCK)]
    slot.run(LEFT_PROGRAMMING + "card._send(0, 0)")
    assert slot.card.storage.read(100) != bytes(BLOCK), "the model lets a hasty reset off"


def test_a_card_that_overran_a_write_is_not_reset_until_it_has_finished():
    slot = Slot("host", write_ns=3500 * MILLISECOND)
    assert slot.run(
        "card.start(False); tell(fails(card.writeblocks, 100, bytes(512)))\n"
        "tell(fails(card.start, False)); tell(card.start(False)); tell(read(100, 1))"
    ) == [True, True, True, bytes(BLOCK)]


@pytest.mark.parametrize(
    "moment", [b"\x58\0\0\0\x07", b"\xff\xfe", BLOCKS[100]], ids=["command", "token", "data"]
)
def test_ctrl_c_never_leaves_the_card_waiting_for_a_block(moment):
    slot = Slot("chip")
    part = slot.hardware.card_bus.part
    exchange = part.exchange

    def interrupted(data, hz):
        if data.startswith(moment):
            part.exchange = exchange
            slot.core.chip.usb.receive(b"\3")
        return exchange(data, hz)

    part.exchange = interrupted
    script = (
        "card.start(False)\n"
        "try:\n    card.writeblocks(7, read(100, 3))\n"
        "except KeyboardInterrupt:\n    tell(read(7, 2))"
    )
    assert slot.run(script) == [BLOCKS[100] + bytes(BLOCK)]
