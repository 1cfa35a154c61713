"""Runs the `pillbox` command in this process."""

import io
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from pillbox_tools.cli import main


def pillbox(*arguments):
    """Gives the exit status, and all that was printed."""
    output, status = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline=""), 0
    with (
        mock.patch.object(sys, "argv", ["pillbox", *map(str, arguments)]),
        redirect_stdout(output),
        redirect_stderr(output),
        warnings.catch_warnings(action="ignore", category=UserWarning),  # cyclopts sees pytest
    ):
        try:
            main()
        except SystemExit as stop:
            if isinstance(stop.code, str):
                print(stop.code)
            status = 1 if isinstance(stop.code, str) else stop.code or 0
    output.seek(0)
    return status, output.read()
