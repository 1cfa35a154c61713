"""Makes a ROM from the folder of a game that was written for Thumby. None of it is run here."""

from pillbox_tools.rom.thumby.builder import SUFFIX, build_game, is_thumby_rom
from pillbox_tools.rom.thumby.folder import games_in, is_game

NEEDS_A_CHIP = "is a Thumby game, which plays only on the console and on the chip core."

__all__ = ["NEEDS_A_CHIP", "SUFFIX", "build_game", "games_in", "is_game", "is_thumby_rom"]
