"""Plays a game on the chip core, and costs each of its frames."""

from collections.abc import Callable

from pillbox_base.board import DEFAULT_BOARD
from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator import mailbox
from pillbox_emulator.console import Console, Draw
from pillbox_emulator.cores.chip import ChipCore
from pillbox_emulator.mailbox import Status
from pillbox_emulator.replay import Replay
from pillbox_tools.game_code import GameCode
from pillbox_tools.profiling.results import COLLECTING, FrameCost, HeapUse, Profile
from pillbox_tools.profiling.sampler import Sampler
from pillbox_tools.tracebacks import Printed

DEFAULT_FRAMES = 600
DEFAULT_SEED = 1  # so that two profiles can be compared

_WEIGH_EVERY = 30  # frames; each weighing takes a collection
_MUCH_ALLOCATED = 32 * 1024


class OutOfMemory(PillboxError):
    def __init__(self, message: str, heap: HeapUse) -> None:
        super().__init__(message)
        self.heap = heap


class GameExited(Exception):
    pass


def stop_at_exit(console: Console) -> None:
    """Have it raise GameExited in place of loading the launcher, which is slow to emulate."""

    def after_reset() -> None:
        if not console.hardware.mailbox[mailbox.LAUNCH]:
            raise GameExited

    console.hardware.after_reset = after_reset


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
    seed = replay.choose_seed(seed, DEFAULT_SEED)
    printed, code = Printed(game, output), GameCode(game)
    with replay.console(game, core="chip", board=board, seed=seed, output=printed.add) as console:
        core = console.core
        assert isinstance(core, ChipCore)
        sampler = None if totals_only else Sampler(core, code)
        _refuse_crash(console.boot(), "while starting", printed, sampler)
        fps = console.hardware.mailbox[mailbox.GAME_FPS]
        profile = Profile(console.hardware.board.title, seed, core.heap_free_at_start or 0, fps)
        profile.code = code
        if console.status == Status.LAUNCHER:
            frames = 0
        stop_at_exit(console)
        worst_ns = 0
        for number in range(frames):
            if sampler:
                sampler.start_frame(number)
            try:
                frame = play_frame(console, core, replay.buttons_at(number))
            except GameExited:
                break
            _refuse_crash(console, f"on frame {number}", printed, sampler)
            profile.frames.append(frame)
            if sampler:
                stacks = sampler.end_frame()
                for stack, cost in stacks.items():
                    profile.stacks[stack].add(cost)
                profile.causes.update(sampler.causes())
                if collection := stacks.get((COLLECTING,)):
                    profile.collections[number] = collection
                if frame.ns > worst_ns:
                    worst_ns, profile.worst_stacks = frame.ns, stacks
                if is_worth_weighing(frame) or number == frames - 1:
                    sampler.ledger.weigh()
                profile.heap = sampler.ledger.fullest
    if not profile.frames:
        raise PillboxError("The game exited before it had run a frame.")
    return profile


def play_frame(console: Console, core: ChipCore, held: int, draw: Draw = "always") -> FrameCost:
    card, clock = console.hardware.card, console.hardware.clock
    before, transfers, began, fps = core.usage(), card.reads + card.writes, clock.now, console.fps
    console.step(held, draw=draw)
    after = core.usage()
    return FrameCost(
        number=console.frame - 1,
        instructions=after.instructions - before.instructions,
        ns=after.busy_ns - before.busy_ns,
        allocated_bytes=after.allocated_bytes - before.allocated_bytes,
        used_card=card.reads + card.writes != transfers,
        fps=fps,
        elapsed_ns=clock.now - began,
        dropped_draw=console.dropped_draw,
    )


def is_worth_weighing(frame: FrameCost) -> bool:
    """Whether to see, after this frame, how much of the heap is alive."""
    return frame.number % _WEIGH_EVERY == 0 or frame.allocated_bytes >= _MUCH_ALLOCATED


def _refuse_crash(console: Console, moment: str, printed: Printed, sampler: Sampler | None) -> None:
    if console.status != Status.CRASHED:
        return
    if printed.ran_out_of_memory:
        heap = sampler.ledger.fullest if sampler else HeapUse()
        raise OutOfMemory(f"The game ran out of memory {moment}.", heap)
    raise PillboxError(f"The game crashed {moment}.")
