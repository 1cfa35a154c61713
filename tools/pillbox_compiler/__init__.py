"""Turns `@compiled` Python into Thumb code. docs/internals/compiler.md describes its stages.

It knows nothing of the emulator or the tools, which both use it: see `build.py` and `checks.py`.
"""
