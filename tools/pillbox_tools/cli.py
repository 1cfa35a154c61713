"""The `pillbox` command. Each subcommand is loaded only when it is called."""

import importlib
import io
import os
import pkgutil
import sys
import warnings

from cyclopts import App

from pillbox_base.errors import PillboxError
from pillbox_tools import commands
from pillbox_tools.ending import as_ctrl_c, on_ending
from pillbox_tools.terminal import printable, tell

_INTERRUPTED = 130


def make_app(called: str = "") -> App:
    """If `called` names a command, the others are left out, for a quick start."""
    app = App(
        name="pillbox",
        help="Make, play and flash games for the Pillbox handheld console.",
        version=_version,
    )
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [called] if called in names else names:
        app.command(getattr(importlib.import_module(f"{commands.__name__}.{name}"), name))
    return app


def _version() -> str:
    from importlib.metadata import version

    return version("pillbox")


def main() -> None:
    # On Windows a pipe or a file gets the local code page, which lacks most letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    words = sys.argv[1:]
    if sys.platform == "win32":  # whose shells leave ~ alone, so a folder would get that name
        words = [os.path.expanduser(w) if w.startswith(("~/", "~\\")) else w for w in words]
    try:
        with on_ending(as_ctrl_c), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: tell(printable(f"warning: {message}"))
            make_app(*words[:1])(words)
    except PillboxError as error:
        sys.exit(f"pillbox: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"pillbox: {place}{error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
