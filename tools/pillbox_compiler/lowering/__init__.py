"""Turns a function's syntax tree into IR, working out its types on the way.

Each module here is a set of functions that take the `Emitter`. They call each other as Python's
grammar does, so they import one another whole.
"""
