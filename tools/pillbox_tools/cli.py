"""The `pillbox` command. Each subcommand is loaded only when it is called."""

import pkgutil
import sys

from cyclopts import App

from pillbox_emulator.errors import PillboxError

from . import commands

_INTERRUPTED = 130


def make_app() -> App:
    app = App(name="pillbox", help="Make, play and flash games for the Pillbox handheld console.")
    for module in pkgutil.iter_modules(commands.__path__):
        app.command(f"{commands.__name__}.{module.name}:{module.name}", name=module.name)
    return app


def main() -> None:
    try:
        make_app()()
    except PillboxError as error:
        sys.exit(f"pillbox: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"pillbox: {place}{error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
