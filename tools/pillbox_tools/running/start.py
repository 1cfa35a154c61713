"""Chooses how a run goes: headless at full speed, or live."""

from pillbox_emulator.replay import fingerprint
from pillbox_tools.rom import load_game
from pillbox_tools.running.headless import run_headless
from pillbox_tools.running.options import Options
from pillbox_tools.running.terminal import tell
from pillbox_tools.running.trust import Trust


def start(options: Options) -> None:
    trust = Trust(options.core, options.card)
    game = None if options.game is None else load_game(options.game)
    recorded = options.script and options.script.rom
    if recorded and recorded != (game and fingerprint(game)):
        tell("This replay was recorded with another game or version, so it may go differently.")
    run_headless(game, options, trust)
