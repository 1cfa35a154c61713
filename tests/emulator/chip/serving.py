"""`pillbox serve` in a process of its own. Import `serve` into a test module to use the fixture."""

import subprocess
import sys

import pytest

PATIENCE = 120  # seconds; only a hang should reach it


class Served:
    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "pillbox_tools", "serve", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.port = self.process.stdout.readline().strip()
        assert self.port, self.process.communicate()[1]

    def mpremote(self, *arguments):
        """Runs the unmodified mpremote, which must succeed, and gives what it printed."""
        done = subprocess.run(
            [sys.executable, "-m", "mpremote", "connect", self.port, *map(str, arguments)],
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def stop(self):
        """The card and the flash file are complete after this."""
        if self.process.returncode is None:
            self.process.terminate()
            _, errors = self.process.communicate(timeout=PATIENCE)
            assert not errors


@pytest.fixture
def serve():
    """`serve("--blank", "--card", folder)` starts a console, which ends with the test."""
    consoles = []

    def start(*arguments):
        consoles.append(Served(*arguments))
        return consoles[-1]

    yield start
    for console in consoles:
        console.stop()
