import textwrap

import pytest

from pillbox_emulator.console import Console
from pillbox_tools.rom import load_game


@pytest.fixture
def make_game(tmp_path):
    """Writes a Thumby game's folder from its script, and from {path: text or bytes}."""

    def make(script, files=None, name="Toy", parent=tmp_path):
        ordinary = {"arcade_description.txt": ""}
        for path, content in {f"{name}.py": script, **ordinary, **(files or {})}.items():
            file = parent / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            text = isinstance(content, str)
            file.write_bytes(textwrap.dedent(content).encode() if text else content)
        return parent / name

    return make


@pytest.fixture
def start(make_game):
    """Gives a chip-core console that is about to run the first line of such a game."""
    consoles = []

    def start(script, files=None, seed=1, **options):
        rom = load_game(make_game(script, files))
        consoles.append(Console(rom, core="chip", seed=seed, **options))
        return consoles[-1].boot()

    yield start
    for console in consoles:
        console.close()


@pytest.fixture(params=["blackpill", pytest.param("h743", marks=pytest.mark.slow)])
def board(request):
    return request.param
