"""What a game can import, each under the name that the game knows it by.

Games use `from ... import *`, so helpers here have private names.
"""
