"""Plays games that were written for Thumby. `lib` holds what they import; `player` starts them."""
