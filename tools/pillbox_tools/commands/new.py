"""`pillbox new`"""

from pathlib import Path


def new(folder: Path, /, *, example: str = "starter") -> None:
    """Start a project: a small playable game with a test.

    Parameters
    ----------
    folder
        Where to put it. Its name becomes the game's title. No file is ever overwritten.
    example
        The game to start from: starter, platformer, shooter, raycaster, wireframe or adventure.
    """
    from pillbox_tools.rom.new_project import start_project
    from pillbox_tools.terminal import command_line, show_output

    title = start_project(folder, example)
    name = command_line([f"./{folder}" if str(folder).startswith("-") else str(folder)])
    show_output(
        f'Made "{title}" in {folder}. Next:\n'
        f"  pillbox run {name} --watch    plays it while you edit main.py\n"
        f"  pytest {name}                 runs its tests\n"
        f"  pillbox check {name}          says whether it is fit for the console\n"
    )
