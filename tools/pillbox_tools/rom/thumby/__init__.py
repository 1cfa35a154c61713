"""Makes a ROM from the folder of a game that was written for Thumby. None of it is run here."""

from pillbox_tools.rom.thumby.builder import build_game, is_thumby_rom
from pillbox_tools.rom.thumby.folder import games_in, is_game

__all__ = ["build_game", "games_in", "is_game", "is_thumby_rom"]
