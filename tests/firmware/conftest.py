import pytest

from pillbox_emulator.console import Console


@pytest.fixture
def power_on():
    """Makes consoles that have yet to boot, and closes them."""
    consoles = []

    def make(game=None, *, seed=1, **options):
        consoles.append(Console(game, seed=seed, **options))
        return consoles[-1]

    yield make
    for console in consoles:
        console.close()
