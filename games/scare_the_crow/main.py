"""Scare the Crow: hangman at Halloween."""

import art  # noqa: F401  (what is imported here stays loaded)
import screens
from pillbox import lazy, ui  # noqa: F401

lazy.switch(screens.title)
