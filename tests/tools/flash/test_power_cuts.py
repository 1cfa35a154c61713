"""Cuts the power after each block that an install writes to a card, on the chip core."""

from pillbox_tools.flash import card_roms
from pillbox_tools.flash.card_access import mount_card
from pillbox_tools.flash.release import Choices, release_files
from tests.support import card_images
from tests.support.served import IDLE, DirectLink, Journal, files_on, flash_with, small_rom

OLD, NEW = (
    small_rom("a long name", f"{IDLE}# {age}", padding=700, small_save=True)
    for age in ("old", "newer")
)
LATER = small_rom("later", padding=3000, small_save=True)
PATH = f"roms/{NEW.file_name}"


def test_a_cut_spoils_nothing_and_the_next_install_finishes(tmp_path):
    link = DirectLink(flash_with(release_files(Choices("blackpill"))))

    def install(card, rom):
        link.insert(card)
        card_roms.install(mount_card(link), rom)

    # With this many before it, the ROM's name lies across two of the folder's blocks.
    others = {f"roms/GAME{n}.ROM": bytes([n]) * 600 for n in range(12)}
    card = card_images.make_card(tmp_path, files=others | {"notes.txt": b"Keep me"})
    install(card, OLD)
    before = files_on(card)
    install(card := Journal(card), NEW)
    after = files_on(card)
    assert after == before | {PATH: NEW.data}
    del before[PATH]

    seen = []
    for count in range(len(card.writes)):
        files = files_on(cut := card.cut_after(count))
        assert before.items() <= files.items(), count
        shown = {data for path, data in files.items() - before.items() if path.endswith(".rom")}
        assert shown, count
        assert shown <= {OLD.data, NEW.data}, count
        if files in seen:
            continue
        seen.append(files)
        install(cut, NEW)
        assert files_on(cut) == after, count
        install(cut, LATER)  # would take clusters freed by mistake
        assert after.items() <= files_on(cut).items(), count
