"""Cuts the power in the middle of a save on the chip core, and judges the card that is left."""

import random
from collections.abc import Callable
from pathlib import Path

from pillbox_base.errors import PowerCut
from pillbox_emulator.saves import BLANK_CRASH_LOG, CRASH_LOG
from tests.support import card_images
from tests.support.driver_bench import Bench

Tear = Callable[[bytes, bytes], bytes]

GAME = "game-0123456789abcdef"
NEIGHBOUR = "other-fedcba9876543210"
_SLOT_BLOCKS = {b"PBS1": 8, b"PBL1": 136}  # by the tag that a slot starts with
_dice = random.Random(5)
FILES = {
    # The file that is deleted leaves stale entries where the first save's will go.
    "saves/a-deleted-0000000000000000": _dice.randbytes(8192),
    **{f"roms/Game number {n}.rom": _dice.randbytes(3000) for n in range(3)},
    "notes.txt": b"Keep me",
}

# name: (save, values stored earlier, the value being stored), as expressions
SCENARIOS = {
    "first save": (GAME, [], "{'best': 1}"),
    "first save with no saves folder": (GAME, [], "{'best': 1}"),
    "later save": (GAME, ["{'best': 1}", "{'best': 2}"], "{'best': 3}"),
    "growing save": (GAME, ["{'best': 1}"], "{'best': 2, 'map': 'abc' * 1300}"),
    "first large save": (GAME, ["{'best': 1}"], "{'best': 2, 'map': 'abc' * 1500}"),
    "growing to 64,000": (GAME, ["'abc' * 1500", "{'best': 1}"], "'abc' * 21332"),
    "later save of 64,000": (GAME, ["'abc' * 1500", "'cba' * 21332"], "'abc' * 21332"),
    "shrinking save": (GAME, ["'abc' * 1500"], "{'best': 1}"),
    "first settings change": ("settings", [], "{'volume': 2}"),
    "settings change": ("settings", ["{'volume': 2}"], "{'volume': 3}"),
}


def changed(old: bytes, new: bytes) -> list[int]:
    return [at for at in range(len(old)) if old[at] != new[at]]


def split_at(at: int) -> Tear:
    """The block is new up to that byte, and old after it."""
    return lambda old, new: new[:at] + old[at:]


def split_midway(old, new):
    places = changed(old, new) or [0]
    return split_at(places[len(places) // 2])(old, new)


def erased(old, new):
    return b"\xff" * len(new)


def noise(old, new):
    return random.Random(new).randbytes(len(new))


class Scenario:
    def __init__(self, name: str, kind: str, folder: Path, board: str = "blackpill") -> None:
        self.board = board
        self.save, earlier, self.new = SCENARIOS[name]
        self.old = earlier[-1] if earlier else "None"
        self.folder = folder
        bare = "no saves folder" in name
        files = {path: data for path, data in FILES.items() if not (bare and "saves/" in path)}
        self.card = card_images.make_card(folder, kind, files)
        with self._console(self.card) as console:
            if not bare:
                console.run(f"parts.store({NEIGHBOUR!r}).write(b'7')")
                console.run(f"os.remove('/sd/{next(iter(FILES))}')")
                # Another file takes the clusters that the stale entries still name.
                console.restart()
                console.attach(self.save)
                console.run("with open('/sd/late', 'wb') as file: file.write(b'late' * 2048)")
            for value in earlier:
                console.run(f"assert save.store({value})")
        self.others = self._others(self.card)
        assert self.others["notes.txt"] == FILES["notes.txt"]
        self.writes = self._record_writes(f"assert save.store({self.new})", _SLOT_BLOCKS)

    def cut(self, after: int, tear: Tear | None = None) -> str:
        """Returns what went wrong, or "" if nothing did."""
        card = card_images.copy(self.card)
        if problem := self._cut(card, f"save.store({self.new})", after, tear):
            return problem
        creates_a_file = any(shared for _, _, shared in self.writes)
        if not creates_a_file and (findings := card_images.fsck(self.folder / "card.img")):
            return findings
        with self._console(card) as console:
            if not console.value(f"save.load(None) in ({self.old}, {self.new})"):
                return "neither the old nor the new value loads"
            if not console.value(f"save.store('again') and save.store({self.new})"):
                return f"the next save fails: {console.value('kept.told')}"
            console.restart()
            console.attach(self.save)
            if not console.value(f"save.load(None) == {self.new}"):
                return "the next save does not load"
        return "" if self._others(card) == self.others else "the next save damaged another file"

    def _cut(self, card, code, after, tear):
        with self._console(card) as console:
            console.hardware.card.cut_power(after, tear)
            try:
                console.run(code)
            except PowerCut:
                pass
            else:
                return "the power was not cut"
        return "" if self._others(card) == self.others else "the cut damaged another file"

    def _record_writes(self, code, slot_blocks):
        """(old bytes, new bytes, whether other files depend on the block) for each write."""
        card, writes = card_images.copy(self.card), []
        before = card_images.copy(card)

        def note(block):
            writes.append((block, before.read(block), card.read(block)))
            before.write(block, card.read(block))

        with self._console(card) as console:
            console.hardware.card.after_write = note
            console.run(code)
        assert not card_images.fsck(card_images.write_image(card, self.folder / "card.img"))
        own = {
            block + at
            for block, _, new in writes
            for mark, count in slot_blocks.items()
            if mark in new[:8]
            for at in range(count)
        }
        return [(old, new, block not in own) for block, old, new in writes]

    def _console(self, card):
        console = Bench("chip", self.board)
        console.hardware.card.insert(card)
        console.attach(self.save)
        return console

    def _others(self, card):
        image = card_images.write_image(card, self.folder / "card.img")
        known = (*FILES, "late", f"saves/{NEIGHBOUR}")
        return card_images.extract(image, known, self.folder / "files")


class LogScenario(Scenario):
    """The same for an entry of crash.log, which `pillbox install` may have made beforehand."""

    def __init__(self, reserved: bool, kind: str, folder: Path, board: str = "blackpill") -> None:
        self.board, self.folder, self.save, self.reserved = board, folder, GAME, reserved
        self.card = card_images.make_card(
            folder, kind, FILES | ({CRASH_LOG: BLANK_CRASH_LOG} if reserved else {})
        )
        with self._console(self.card) as console:
            console.run(f"parts.store({NEIGHBOUR!r}).write(b'7')")
            if reserved:
                console.run(_logging("earlier"))
        self.others = self._others(self.card)
        self.writes = self._record_writes(_logging("cut short"), {b"Crash ": 3})

    def cut(self, after: int, tear: Tear | None = None) -> str:
        card = card_images.copy(self.card)
        if problem := self._cut(card, _logging("cut short"), after, tear):
            return problem
        if self.reserved and (findings := card_images.fsck(self.folder / "card.img")):
            return findings
        with self._console(card) as console:
            console.run(_logging("later"))
        if self._others(card) != self.others:
            return "the next entry damaged another file"
        files = card_images.extract(self.folder / "card.img", [CRASH_LOG], self.folder / "files")
        wanted = [b"earlier\n" * 150] * self.reserved + [b"later\n" * 150]
        return "" if all(text in (files[CRASH_LOG] or b"") for text in wanted) else "a lost entry"


def _logging(line: str) -> str:
    return f"from firmware.storage import crash_log; crash_log.add(card, '{line}\\n' * 150)"
