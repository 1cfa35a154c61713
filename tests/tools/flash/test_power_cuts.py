"""Cuts the power after each block that an install writes to a card, on the chip core."""

import pytest

from pillbox_tools.flash import card_roms
from pillbox_tools.flash.card_access import mount_card
from pillbox_tools.flash.release import Choices, release_files
from tests.support import card_images
from tests.support.served import IDLE, DirectLink, Journal, files_on, flash_with, small_rom

OLD, NEW = (small_rom(main=f"{IDLE}print({age!r})", padding=1500) for age in ("old", "newer"))


@pytest.fixture(scope="module")
def install():
    """One board for every card, since starting it is most of the time that this takes."""
    link = DirectLink(flash_with(release_files(Choices("blackpill"))))

    def run(card, rom):
        link.insert(card)
        card_roms.install(mount_card(link), rom)

    return run


@pytest.mark.parametrize("neighbours", [0, 3, 4])  # they move the entries across a block's end
def test_a_cut_spoils_nothing_and_the_next_install_finishes(install, tmp_path, neighbours):
    others = {f"roms/Game number {n}.rom": bytes([n]) * 1500 for n in range(neighbours)}
    card = card_images.make_card(tmp_path, files=others | {"notes.txt": b"Keep me"})
    install(card, OLD)
    before = files_on(card)
    install(card := Journal(card), NEW)
    after = files_on(card)
    assert after == before | {"roms/tiny.rom": NEW.data}
    del before["roms/tiny.rom"]

    for count in range(len(card.writes)):
        files = files_on(cut := card.cut_after(count))
        assert before.items() <= files.items(), count
        shown = {data for path, data in files.items() - before.items() if path.endswith(".rom")}
        assert shown, count
        assert shown <= {OLD.data, NEW.data}, count
        install(cut, NEW)
        assert files_on(cut) == after, count
        install(cut, small_rom("later", padding=9000))  # would take clusters freed by mistake
        assert after.items() <= files_on(cut).items(), count
