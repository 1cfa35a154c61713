"""Scare the Crow: hangman at Halloween."""

import play  # noqa: F401  (it stays loaded, so it goes first, while the heap is in one piece)
import screens

screens.show("Title")
