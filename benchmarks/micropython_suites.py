"""MicroPython's own tests, run by its own runner through the serial port of `pillbox serve`."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.report import Row
from pillbox_emulator.cores.chip.prerequisites import micropython_source

# The two builds differ in their floats, and so in the native code that they accept.
RUNS = (
    *(("blackpill", suite) for suite in ("basics", "float", "micropython")),
    *(("h743", suite) for suite in ("float", "micropython")),
)


def rows() -> Iterator[Row]:
    for board, suite in RUNS:
        verdicts = re.findall(r"^(pass|skip|FAIL) +(\S+)", run_suite(board, suite), re.MULTILINE)
        passed, skipped, failed = (
            [test for verdict, test in verdicts if verdict == kind]
            for kind in ("pass", "skip", "FAIL")
        )
        measured = f"{len(passed)} passed, {len(skipped)} skipped, {len(failed)} failed"
        met = bool(passed) and not failed
        name = f"MicroPython's tests/{suite}, on {board}"
        yield Row(name, " ".join([measured, *failed]), "none fail", met)


def run_suite(board: str, suite: str) -> str:
    """What the runner prints. It takes most expected outputs from this CPython."""
    command = [sys.executable, "-m", "pillbox_tools", "serve", "--blank", "--board", board]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as console,
        tempfile.TemporaryDirectory() as results,
    ):
        try:
            assert console.stdout
            port = console.stdout.readline().strip()
            options = ["-t", f"port:{port}", "--result-dir", results, "--test-dirs", suite]
            done = subprocess.run(
                [sys.executable, "-B", "run-tests.py", *options],
                cwd=micropython_source() / "tests",
                env=os.environ | {"MICROPY_CPYTHON3": sys.executable},
                stdout=subprocess.PIPE,
                text=True,
            )
        finally:
            console.terminate()
    if "tests performed" not in done.stdout:
        raise RuntimeError(f"MicroPython's test runner did not finish:\n{done.stdout[-2000:]}")
    return done.stdout
