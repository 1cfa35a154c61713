"""Ctrl-C, with which every mpremote command begins, in the middle of a save."""

from itertools import count

import pytest

from pillbox_base.errors import PillboxError
from pillbox_emulator.devices.clock import MILLISECOND
from tests.support import card_images
from tests.support.driver_bench import Bench

# From the card's look at a block to when its bytes are arriving in FatFs's buffer.
DELAY = 7 * MILLISECOND // 10


def interrupt_read(console, storage, number):
    read, numbers = storage.read, count(1)

    def interrupted(block):
        if next(numbers) == number:
            console.hardware.clock.after(DELAY, lambda: console.core.chip.usb.receive(b"\3"))
        return read(block)

    storage.read = interrupted
    return numbers


def test_a_half_read_block_is_never_written_back_as_another(board, tmp_path):
    """FatFs still takes its buffer for the folder's block, and closing the file would write it."""
    card = card_images.make_card(tmp_path, files={"saves/other": b"precious"})
    with Bench("chip", board) as console:
        for number in count(1):
            storage = card_images.copy(card)
            console.hardware.card.insert(storage)
            console.run("card.mount()")
            reads = interrupt_read(console, storage, number)
            try:
                console.run("parts.store('new').write(b'1')")
                assert next(reads) <= number, "the Ctrl-C was lost"
                break
            except PillboxError as error:
                assert "KeyboardInterrupt" in str(error)
            console.run("import gc; gc.collect()")  # a file that would not close complains now
            console.run("parts.store('new').write(b'2')")
            console.hardware.card.insert(storage)
            assert console.value("card.mount() or open('/sd/saves/other').read()") == "precious"
    assert number > 4


def test_a_block_that_has_begun_is_sent_with_its_checksum(tmp_path):
    """Or the card would take the start of the next command for it."""
    with Bench("chip") as console:
        console.hardware.card.insert(card_images.make_card(tmp_path))
        console.run("parts.store('a').write(b'1')")
        card = console.hardware.card_bus.part
        exchange = card.exchange

        def interrupted(data, hz):
            if b"PBS1" in data:
                card.exchange = exchange
                console.core.chip.usb.receive(b"\3")
            return exchange(data, hz)

        card.exchange = interrupted
        with pytest.raises(PillboxError, match="KeyboardInterrupt"):
            console.run("parts.store('a').write(b'2')")
        console.restart()
        assert console.value("parts.store('a').read()") == b"2"
