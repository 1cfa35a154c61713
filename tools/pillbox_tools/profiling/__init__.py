"""What a game costs on the console, measured on the chip core with its ROM unchanged."""

from pillbox_tools.profiling.measure import profile_game
from pillbox_tools.profiling.results import Cost, FrameCost, Profile

__all__ = ["Cost", "FrameCost", "Profile", "profile_game"]
