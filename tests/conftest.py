import gc
import itertools
import os
import signal
import textwrap

import pytest
from hypothesis import HealthCheck, settings

from pillbox_base.board import board_names
from pillbox_emulator.console import Console, run_script
from pillbox_emulator.devices import card

# These judge what reaches the card, and not how long that takes.
WITH_A_QUICK_CARD = (
    "tests/emulator/chip/test_card.py",
    "tests/firmware/storage/",
    "tests/firmware/test_crash.py",
    "tests/firmware/test_keeping.py",
    "tests/firmware/test_launcher.py",
    "tests/firmware/test_loader.py",
    "tests/firmware/test_menu.py",
    "tests/firmware/test_new_build.py",
    "tests/games/",
    "tests/released/",
    "tests/sdk/helpers/",
    "tests/tools/flash/",
    "tests/tools/run/",
    "tests/tools/testing/",
)

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit it.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One to spare, since many tests wait for a window, a browser or a serial port."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Or each full collection would go through all the tests and libraries again."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def private_user_folders(tmp_path_factory):
    """Keeps the tests away from the developer's own card, key map and crash replays."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path_factory.mktemp("windows")))
        yield


@pytest.fixture(autouse=True)
def quick_card(request, monkeypatch):
    """The firmware polls a busy card, and emulating that is most of the cost of a save."""
    if request.node.nodeid.startswith(WITH_A_QUICK_CARD):
        monkeypatch.setattr(card, "WRITE_NS", 50_000)


@pytest.fixture(params=["host", "chip"])
def core(request):
    return request.param


@pytest.fixture(params=board_names())
def board(request):
    return request.param


@pytest.fixture
def make_project(tmp_path):
    """Writes a ROM project from main.py's text, or from {path: text or bytes}."""
    numbers = itertools.count()

    def make(files):
        folder = tmp_path / f"project{next(numbers)}"
        files = {"main.py": files} if isinstance(files, str) else files
        for name, content in {"rom.toml": 'title = "Test"\n', **files}.items():
            file = folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(
                textwrap.dedent(content).encode() if isinstance(content, str) else content
            )
        return folder

    return make


@pytest.fixture
def play(make_project):
    """Builds a throw-away ROM and gives a Console running it. `boot=False` leaves it off."""
    from pillbox_tools.rom import load_game

    consoles = []

    def start(files, boot=True, seed=1, **options):
        consoles.append(Console(load_game(make_project(files)), seed=seed, **options))
        return consoles[-1].boot() if boot else consoles[-1]

    yield start
    for console in consoles:
        console.close()


@pytest.fixture
def run_code():
    """Runs a script beside the SDK, with no firmware, and gives what it printed."""

    def run(script, core="host", **options):
        return run_script(textwrap.dedent(script), core, **options)[0]

    return run
