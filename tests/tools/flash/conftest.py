import pytest
from serial.tools import list_ports

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_tools.cli import make_app
from tests.emulator.chip.serving import serve  # noqa: F401


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch):
    """The ports that the PC appears to have. Its real ones are never listed."""
    ports = []
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    return ports


@pytest.fixture(autouse=True)
def backups(monkeypatch, tmp_path):
    monkeypatch.setattr(paths, "data_folder", lambda: tmp_path / "data")
    return tmp_path / "data" / "backups"


@pytest.fixture
def card(tmp_path):
    folder = tmp_path / "the cárd"
    folder.mkdir()
    return folder


@pytest.fixture
def pillbox(capsys):
    """Runs a command in this process, and gives all that it printed."""

    def run(*arguments):
        capsys.readouterr()
        make_app()(list(map(str, arguments)), result_action="return_value", exit_on_error=False)
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def refusal(pillbox):
    def run(*arguments):
        with pytest.raises(PillboxError) as caught:
            pillbox(*arguments)
        return str(caught.value)

    return run
