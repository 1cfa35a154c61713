"""Plays a game twice with the same buttons, interrupts one of the two, and compares them."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, MENU, RIGHT, UP, Playtest

_BUTTONS = (0, LEFT, RIGHT, UP, DOWN, KEY1, KEY1, KEY1, KEY2)


def mashing(random: Random, frames: int) -> list[int]:
    """The buttons of a player who soon loses, and wanders through every screen."""
    holds: list[int] = []
    while len(holds) < frames:
        holds += [random.choice(_BUTTONS)] * random.randint(1, 20) + [0]
    return holds[:frames]


def quit_game(console: Playtest) -> None:
    console.release()
    for button in (MENU, UP, KEY1):
        console.press(button)
    console.step_until(lambda: console.exited, limit=10)


def reload(console: Playtest) -> None:
    """As a page that is reloaded, or a window that is closed and opened again."""
    console.emulator.keep()
    console.restart()


def check_interruptions(
    calm: Playtest,
    interrupted: Playtest,
    holds: Sequence[int],
    random: Random,
    keeps: int,
    looks: int = 20,
) -> None:
    """Keeping changes nothing that follows, and a reload keeps just what Quit does."""
    frames = range(len(holds))
    drawn = {*random.sample(frames, min(looks, len(holds))), frames[-1]}
    seen = _play(calm, holds, drawn, keeps=())
    shown = _play(interrupted, holds, drawn, set(random.sample(frames, min(keeps, len(holds)))))
    for frame in sorted(drawn):
        assert shown[frame] == seen[frame], f"frame {frame}:\n{shown[frame]}\n\n{seen[frame]}"

    interrupted.step(hold=0)  # the menu, too, opens only after a frame
    score = _score(interrupted)
    quit_game(calm)
    reload(interrupted)
    assert interrupted.save == calm.save, f"{interrupted.save} after a reload, {calm.save} on Quit"
    assert (calm.save or {}).get("best", 0) >= score, f"{score} points are not in {calm.save}"
    check_records_agree(interrupted)


def check_records_agree(console: Playtest) -> None:
    """Starts the game. The launcher shows `best`, and so must the game's title and its tables."""
    save = console.save or {}
    best = save.get("best", 0)
    console.step(2)
    assert getattr(console.scene, "best", best) == best, save
    if "scores" in save:
        assert max([0, *(score for _, score in save["scores"])]) == best, save
    if "records" in save:
        assert max(save["records"]) == best, save


def _play(
    console: Playtest, holds: Sequence[int], drawn: Collection[int], keeps: Collection[int]
) -> dict[int, str]:
    pictures = {}
    for frame, held in enumerate(holds):
        console.draw = frame in drawn
        console.step(hold=held)
        if console.draw:
            pictures[frame] = console.screen.art()
        if frame in keeps:
            console.emulator.keep()
    return pictures


def _score(console: Playtest) -> int:
    """What the scene on top has counted, under any game's name for it."""
    game: Any = getattr(console.scene, "run", None)
    if not hasattr(game, "score"):
        game = getattr(console.scene, "game", console.scene)
    return max(getattr(game, name, 0) for name in ("score", "cleared", "dodges"))
