"""Scare the Crow: hangman at Halloween."""

import play  # noqa: F401  (imported here so that it stays loaded, with all that it uses)
import screens
from pillbox import lazy

lazy.switch(screens.title)
