"""Takes a game's modules from Python as it is written to Python as the console runs it.

`survey` reads one module, `Game` joins the surveys, and `translate` then adapts a module and lists
what it cannot adapt. Every core runs the adapted text, whose lines keep their numbers.
"""

from pillbox_tools.rom.language.game import Context, Game
from pillbox_tools.rom.language.survey import Survey, survey
from pillbox_tools.rom.language.translation import Problem, translate

__all__ = ["Context", "Game", "Problem", "Survey", "survey", "translate"]
