"""A good save is never replaced by a game that did not load it."""

import pytest

from tests.support import card_images


@pytest.fixture(scope="module")
def blank_cards(tmp_path_factory):
    return [
        card_images.make_card(tmp_path_factory.mktemp("card"), serial=serial) for serial in (1, 2)
    ]


@pytest.fixture
def console(bench, board, blank_cards):
    console = bench("chip", board)
    console.hardware.card.insert(card_images.copy(blank_cards[0]))
    console.attach("game")
    assert console.value("save.store('older') and save.store('good')")
    return console


def block_of(console, text):
    return max(n for n, block in console.hardware.card.storage.written.items() if text in block)


def loaded(console):
    """What the game finds at its next start."""
    console.attach("game")
    return console.value("save.load(0)")


def test_defaults_after_a_read_error_do_not_replace_the_save(console):
    console.hardware.card.fail_reads = True
    assert loaded(console) == 0
    console.hardware.card.fail_reads = False
    assert "not loaded" in console.value("save.store('default') or kept.told")
    assert console.value("saved.get('level', 1), saved.put(level=2)") == (1, False)
    assert (loaded(console), console.value("save.store('better')")) == ("good", True)


def test_unreadable_slot_falls_back_and_is_mended(console):
    slot = console.hardware.card
    slot.unreadable.add(block_of(console, b"good"))
    assert loaded(console) == "older"
    assert (console.value("save.store('next')"), loaded(console)) == (True, "next")
    assert not slot.unreadable


def test_save_with_both_slots_unreadable_is_left_alone(console):
    slot = console.hardware.card
    slot.unreadable |= {block_of(console, b"good"), block_of(console, b"older")}
    assert (loaded(console), console.value("save.store(0)")) == (0, False)
    slot.unreadable.clear()
    assert loaded(console) == "good"


def test_slot_that_was_unreadable_only_at_load_is_kept(console):
    console.hardware.card.unreadable.add(block_of(console, b"good"))
    assert loaded(console) == "older"
    console.hardware.card.unreadable.clear()
    assert (console.value("save.store('next')"), loaded(console)) == (False, "good")


def test_swapped_card_is_refused_until_the_first_is_back(console, blank_cards):
    slot = console.hardware.card
    first, second = slot.eject(), card_images.copy(blank_cards[1])
    assert console.value("save.store('new') or kept.told") == "No card"
    slot.insert(second)
    assert "swapped" in console.value("save.store('new') or kept.told")
    assert second.written == blank_cards[1].written
    slot.insert(first)
    assert (console.value("save.store('new')"), loaded(console)) == (True, "new")


def test_cloned_card_keeps_its_own_save(console):
    slot = console.hardware.card
    clone = card_images.copy(slot.storage)
    assert console.value("save.store('mine') and save.store('mine, later')")
    slot.insert(clone)
    assert (console.value("save.store('new')"), loaded(console)) == (False, "good")


def test_write_that_landed_unconfirmed_does_not_block_the_next(console):
    slot = console.hardware.card
    storage = slot.storage
    slot.after_write = lambda block: slot.eject()
    console.run("save.store('unsure')")
    slot.after_write = None
    slot.insert(storage)
    assert (console.value("save.store('sure')"), loaded(console)) == (True, "sure")


def test_later_saves_write_only_their_own_blocks(console, tmp_path):
    slot = console.hardware.card
    before = slot.writes
    assert console.value("save.store('new') and save.store('new')")
    assert slot.writes == before + 1
    assert console.value("save.store('x' * 3998)")
    assert slot.writes == before + 1 + 8
    assert console.value("save.store('x' * 5000)")  # which creates the large file
    before = slot.writes
    assert console.value("save.store('x' * 63998)")
    assert slot.writes == before + 126
    assert card_images.fsck(card_images.write_image(slot.storage, tmp_path / "card.img")) == ""
