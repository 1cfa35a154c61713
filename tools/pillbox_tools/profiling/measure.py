"""Plays a game on the chip core, and costs each of its frames."""

from collections.abc import Callable

from pillbox_emulator.console import Console
from pillbox_emulator.cores.chip import ChipCore
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.mailbox import Status
from pillbox_emulator.replay import Replay
from pillbox_emulator.rom import Rom
from pillbox_emulator.system.board import DEFAULT_BOARD
from pillbox_tools.profiling.results import FrameCost, Profile
from pillbox_tools.profiling.sampler import Sampler

DEFAULT_FRAMES = 600
DEFAULT_SEED = 1  # so that two profiles can be compared


def profile_game(
    game: Rom,
    frames: int | None = None,
    *,
    replay: Replay | None = None,
    seed: int | None = None,
    board: str = DEFAULT_BOARD,
    totals_only: bool = False,
    output: Callable[[str], None] = lambda text: None,
) -> Profile:
    """Every frame is drawn. It ends early if the game exits, and raises if the game crashes.

    `totals_only` is several times as fast, and gives the same totals.
    """
    replay = replay or Replay()
    frames = frames or replay.frames or max(replay.length, DEFAULT_FRAMES)
    seed = next(choice for choice in (seed, replay.seed, DEFAULT_SEED) if choice is not None)
    with replay.console(game, core="chip", board=board, seed=seed, output=output) as console:
        core = console.boot().core
        assert isinstance(core, ChipCore)
        _refuse_crash(console, "while starting")
        profile = Profile(console.hardware.board.title, seed, core.heap_free_at_start or 0)
        sampler = None if totals_only else Sampler(core.chip)
        worst_ns = 0
        for number in range(frames):
            frame = play_frame(console, core, replay.buttons_at(number))
            _refuse_crash(console, f"on frame {number}")
            if console.status == Status.LAUNCHER:  # that frame took in a reset
                break
            profile.frames.append(frame)
            if sampler:
                stacks = sampler.take_frame()
                for stack, cost in stacks.items():
                    profile.stacks[stack].add(cost)
                if frame.ns > worst_ns:
                    worst_ns, profile.worst_stacks = frame.ns, stacks
    if not profile.frames:
        raise PillboxError("The game exited before it had run a frame.")
    return profile


def play_frame(console: Console, core: ChipCore, held: int) -> FrameCost:
    card = console.hardware.card
    before, transfers = core.usage(), card.reads + card.writes
    console.step(held)
    after = core.usage()
    return FrameCost(
        number=console.frame - 1,
        instructions=after.instructions - before.instructions,
        ns=after.busy_ns - before.busy_ns,
        allocated_bytes=after.allocated_bytes - before.allocated_bytes,
        used_card=card.reads + card.writes != transfers,
    )


def _refuse_crash(console: Console, moment: str) -> None:
    if console.status == Status.CRASHED:
        raise PillboxError(f"The game crashed {moment}.")
