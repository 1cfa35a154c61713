"""`pillbox edit`"""

from pathlib import Path


def edit(game: Path = Path("."), /) -> None:
    """Draw sprites, paint maps and compose, with the game running beside you.

    The game runs as with `pillbox run --watch`: like any Python program, it can reach your files.

    Parameters
    ----------
    game
        A project folder.
    """
    import os

    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads slow the start
    from pillbox_tools.edit.editor import run_editor

    run_editor(game)
